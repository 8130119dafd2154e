"""Below the fold on Explore: the numbers, why a pair is worst, and what can be taken away."""

import streamlit as st

from dbviz.app import cross_check, downloads, pictures, prose, views
from dbviz.app.visit import Visit
from dbviz.app.widgets import action
from dbviz.cache import remembered
from dbviz.explain import pair
from dbviz.figures import tables
from dbviz.figures.charts import profiles
from dbviz.scene.scored import Scored
from dbviz.web.payloads import Card


def show(visit: Visit, scored: Scored) -> None:
    sections = {"The numbers": _numbers, "Why this pair?": _why, "Take it away": downloads.show}
    tabs = st.tabs(list(sections), key="details", on_change=action(visit))
    for tab, section in zip(tabs, sections.values(), strict=True):
        if tab.open:
            with tab:
                section(visit, scored)


def _numbers(_visit: Visit, scored: Scored) -> None:
    for place, table in zip(
        st.columns(2, gap="large") if scored.partition.k <= 8 else (st.container(), st.container()),
        (tables.cluster_table, tables.ratio_matrix),
        strict=True,
    ):
        place.html(table(scored))
    cross_check.show(scored)


def _why(visit: Visit, scored: Scored) -> None:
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
        views.gallery(visit, "pair-charts", _pair_charts(scored, first, second))

    st.subheader("Point by point", anchor=False)
    cards: list[Card] = [{"name": "silhouettes", "plot": _silhouettes(scored)}]
    if pair.shares(scored) is None:
        prose.notices([pair.NO_SHARES])
    else:
        options = pictures.map_options(visit, (560, 360))
        cards.insert(0, {"name": "shares", "drawing": pictures.still(scored, options, True)})
        prose.say(
            "A point with a large share lies far from its centroid. That does not make it misassigned; "
            "a silhouette below 0 is the sign of that.",
            "aside",
        )
    views.gallery(visit, "point-charts", cards, "tall")


@remembered
def _pair_charts(scored: Scored, first: int, second: int) -> list[Card]:
    story = pair.explain(scored, first, second)
    if not len(story.feature_shares):
        return []
    return [
        {"name": "scatter parts", "plot": profiles.scatter_parts(scored, (first, second), story).to_json()},
        {"name": "feature shares", "plot": profiles.separating_features(scored, story).to_json()},
    ]


@remembered
def _silhouettes(scored: Scored) -> str:
    return profiles.silhouette_profile(scored, pair.point_silhouettes(scored)).to_json()
