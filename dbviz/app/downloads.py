"""What can be taken away from the scene on screen."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import streamlit as st

from dbviz.app import prose
from dbviz.app.visit import Visit
from dbviz.errors import InputError
from dbviz.export import preset_file, profile_table, results, snippet
from dbviz.export.animation import BuildUp
from dbviz.export.handout import handout
from dbviz.export.spreadsheet import safe_csv
from dbviz.figures.map.layout import MapOptions
from dbviz.scene.scene import Scene
from dbviz.scene.scored import Scored


def offer(label: str, name: str, make: Callable[[], str | bytes]) -> None:
    """The file is made only when it is asked for."""
    st.download_button(label, make, name, icon=":material/download:", on_click="ignore")


def show(visit: Visit, scored: Scored) -> None:
    scene, view = visit.state.scene, visit.state.view
    own = None if scene.preset else visit.state.tables.loaded
    focus, against = view.chosen(scored.partition.k)
    options = MapOptions(axes=view.axes(scene.unscaled), all_pairs=view.all_pairs, focus=focus, against=against)
    steps = BuildUp(scene, options, scene.description)
    stem = "-".join(re.findall(r"\w+", f"dbviz {scene.description[-80:]}".lower()))
    with st.container(horizontal=True):
        offer(
            "Handout (HTML)",
            f"{stem}-handout.html",
            partial(handout, scene, options, visit.state.identify, view.resample),
        )
        offer("Build-up (GIF)", f"{stem}-build-up.gif", steps.to_gif)
        offer("Build-up (stills)", f"{stem}-build-up.zip", lambda: steps.to_zip(stem))
        _of_the_clusters(visit)
        offer("Per-cluster table", "dbviz-clusters.csv", lambda: safe_csv(results.per_cluster(scene)))
        offer("R matrix", "dbviz-ratios.csv", lambda: safe_csv(results.ratio_matrix(scored)))
        as_preset(scene)
    prose.say(
        "The handout works without a network. To save a figure as SVG or PNG, point at it or reach it with Tab.",
        "aside",
    )
    prose.say("This Python reproduces the result:", "aside")
    st.code(snippet.snippet(scene, own))


def beside_profiles(visit: Visit, _scored: Scored) -> None:
    with st.container(horizontal=True):
        _of_the_clusters(visit)


def _of_the_clusters(visit: Visit) -> None:
    scene = visit.state.scene
    own = None if scene.preset else visit.state.tables.loaded
    offer("Rows with clusters", snippet.ROWS_FILE, lambda: safe_csv(results.labelled_rows(scene, own, judged=True)))
    offer("Cluster profiles", "dbviz-profiles.csv", lambda: safe_csv(profile_table.scene_profiles(scene)))


def edited(scene: Scene) -> None:
    def points() -> bytes:
        try:
            return safe_csv(results.labelled_rows(scene))
        except InputError:  # the method finds no clusters, and the edits are still worth keeping
            return safe_csv(results.labelled_rows(scene.with_edits(scene.edits)))

    offer("Edited scene as CSV", "dbviz-edited.csv", points)


def as_preset(scene: Scene) -> None:
    if not preset_file.fits(scene):
        prose.say(f"A preset holds up to {preset_file.MOST_CELLS:,} numbers, and this scene has more.", "small")
        return
    with suppress(InputError):  # the page says why there are no clusters to save
        scene.scored()
        offer("Save as preset", preset_file.file_name(scene), lambda: preset_file.preset_file(scene))
