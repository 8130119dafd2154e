"""Below the fold on Explore: the numbers, why a pair is worst, and what can be taken away."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from dbviz.app import components, pictures, prose, session
from dbviz.app.widgets import acted
from dbviz.cache import remembered
from dbviz.errors import InputError
from dbviz.explain import pair
from dbviz.explain.cross_check import CrossCheck, cross_check
from dbviz.export import results, snippet
from dbviz.export.handout import handout
from dbviz.export.tables import labelled_rows, safe_csv
from dbviz.figures import tables
from dbviz.figures.map.layout import MapOptions
from dbviz.scene.scene import Scene
from dbviz.scene.scored import Scored
from dbviz.wording import number


def show(scene: Scene, scored: Scored) -> None:
    sections = {"The numbers": _numbers, "Why this pair?": _why, "Take it away": _downloads}
    tabs = st.tabs(list(sections), key="details", on_change=acted)
    for tab, section in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab:
                section(scene, scored)


def _numbers(_scene: Scene, scored: Scored) -> None:
    for place, table in zip(
        st.columns(2, gap="large") if scored.partition.k <= 8 else (st.container(), st.container()),
        (tables.cluster_table, tables.ratio_matrix),
        strict=True,
    ):
        place.html(table(scored))
    show_cross_check(scored)


@remembered
def checked(scored: Scored) -> CrossCheck:
    return cross_check(scored.dataset.points, scored.partition.codes, scored.result.p, scored.result.q)


def show_cross_check(scored: Scored) -> None:
    check = checked(scored)
    values = [
        "not run" if value is None else number(value, 12) for value in (check.ours, check.reference, check.scikit_learn)
    ]
    st.html(
        tables.table(
            "Cross-check", ("Computed by", "dbviz", "A plain reference pass", "scikit-learn"), [("DBI", *values)]
        )
    )
    prose.bullets(check.reasons)


def _why(_scene: Scene, scored: Scored) -> None:
    names, (first, second) = scored.names, scored.result.worst_pair
    text, charts = st.columns([2, 3], gap="large")
    with text:
        # Keyed on the scene, so that a new one starts on its own worst pair.
        with st.container(horizontal=True):
            key = f"pair-{scored.partition.digest}-{first}-{second}"
            first = st.selectbox("Cluster", range(len(names)), int(first), names.__getitem__, key=key)
            others = [code for code in range(len(names)) if code != first]
            rival = others.index(scored.result.rivals[first])
            second = st.selectbox("Against", others, rival, names.__getitem__, key=f"{key}-{first}")
        prose.bullets(pair.explain(scored, first, second).sentences)
    with charts:
        components.gallery("pair-charts", pictures.pair_charts(scored, first, second))

    st.subheader("Point by point", anchor=False)
    cards = [{"name": "silhouettes", "plot": pictures.silhouette_profile(scored)}]
    try:
        pair.shares(scored)
    except InputError as error:
        prose.notices([str(error)])
    else:
        options = replace(pictures.map_options(scored), size=pictures.map_size((560, 360)), shares=True, focus=None)
        cards.insert(0, {"name": "shares", "drawing": pictures.still(scored, options)})
        prose.say(
            "A point with a large share lies far from its centroid. That does not make it misassigned; "
            "a silhouette below 0 is the sign of that.",
            "aside",
        )
    components.gallery("point-charts", cards, "tall")


def _downloads(scene: Scene, scored: Scored) -> None:
    visit = session.current()
    own = visit.own if visit.own and visit.own.dataset is scene.unscaled else None
    options = MapOptions(axes=visit.view.axes(scored.dataset), all_pairs=visit.view.all_pairs)

    def rows() -> bytes:
        frame = (
            labelled_rows(own, scored.partition) if own else results.labelled_points(scene.unscaled, scored.partition)
        )
        return safe_csv(frame)

    files: list[tuple[str, str, Callable[[], str | bytes]]] = [
        ("Handout (HTML)", "dbviz-handout.html", lambda: handout(scene, options)),
        ("Rows with clusters", snippet.ROWS_FILE, rows),
        ("Per-cluster table", "dbviz-clusters.csv", lambda: safe_csv(results.per_cluster(scored))),
        ("R matrix", "dbviz-ratios.csv", lambda: safe_csv(results.ratio_matrix(scored))),
    ]
    with st.container(horizontal=True):
        for label, name, make in files:
            st.download_button(label, make, name, icon=":material/download:", on_click="ignore")
    prose.say(
        "The handout plays the build-up with no network. To save a figure as SVG or PNG, point at it or Tab to it.",
        "aside",
    )
    prose.say("This Python reproduces the result:", "aside")
    st.code(snippet.snippet(scene, own))
