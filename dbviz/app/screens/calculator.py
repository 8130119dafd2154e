"""Calculator: a worked solution for typed points, the current scene, or the figures of an exam question."""

import streamlit as st

from dbviz.app import components, details, homework, more, pictures, prose, session
from dbviz.app.widgets import action
from dbviz.calculator import exam, solution, typed
from dbviz.calculator.markdown import literal
from dbviz.errors import InputError
from dbviz.figures.map.layout import MapOptions
from dbviz.scene import colours
from dbviz.scene.clustering import METHOD_TITLES
from dbviz.scene.scored import Scored, score

scene = session.current().scene


def typed_partitions() -> dict[str, Scored]:
    dataset = homework.points()
    return {name: score(dataset, colours.given(dataset, name), scene.p, scene.q) for name in dataset.partitions}


def scene_partitions() -> dict[str, Scored]:
    scored = scene.scored()
    prose.say(scene.description)
    others = [scene.but(method="given", partition=name) for name in scene.dataset.partitions]
    others += [scene.but(method=method) for method in METHOD_TITLES]
    by_title = {other.title: other for other in others if other.title != scene.title}
    second = st.selectbox("Compare with", by_title, None, placeholder="Another partition")
    if scored.dataset.points.size <= homework.MOST_COPIED_CELLS:
        st.button("Copy these points to edit them", on_click=action(homework.copy_scene, scored))
    return {scene.title: scored} | ({second: by_title[second].scored()} if second else {})


def exam_solution(mode: str) -> str:
    if mode == "summary":
        scatter = homework.field(st.text_input, "Scatters, one for each cluster", "scatter")
        centroids = homework.field(st.text_area, "Centroids, one a line", "centroids")
        separation = homework.field(
            st.text_area, "Or the distances between them: a table, or one triangle", "separation"
        )
        return solution.solve_summary(*exam.parse_summary(scatter, centroids, separation), p=scene.p)
    labels = {
        "n": "Points, n",
        "k": "Clusters, k",
        "between": "Between-cluster squares, B",
        "within": "Within-cluster squares, W",
    }
    texts = [homework.field(st.text_input, label, name) for name, label in labels.items()]
    return solution.solve_calinski_harabasz(*map(typed.parse_number, texts))


def offer(markdown: str) -> None:
    st.download_button(
        "Download as Markdown", markdown, "dbviz-solution.md", icon=":material/download:", on_click="ignore"
    )


def show_partitions(partitions: dict[str, Scored]) -> None:
    options = MapOptions(pictures.map_size((680, 300) if len(partitions) == 1 else (370, 300), (500, 280)))
    cards = [
        {
            "name": f"map {number}",
            "title": name if len(partitions) > 1 else "",
            "drawing": pictures.still(scored, options),
        }
        for number, (name, scored) in enumerate(partitions.items(), start=1)
    ]
    components.gallery("calculator-maps", cards)
    solutions = [homework.worked(scored) for scored in partitions.values()]
    places, comparison = [st.container()], []
    if len(partitions) == 2:
        first, second = partitions.values()
        comparison = [homework.comparison(first, second, tuple(partitions))]
        st.markdown(comparison[0], anchors=False)
        places = list(st.tabs([literal(name) for name in partitions]))
        solutions = [f"### {literal(name)}\n\n{text}" for name, text in zip(partitions, solutions, strict=True)]
    for place, scored, working in zip(places, partitions.values(), solutions, strict=True):
        with place:
            details.show_cross_check(scored)
            st.markdown(working, anchors=False)
    with inputs:
        offer("\n".join(comparison + solutions))


mode = homework.mode()
inputs, results = st.columns([1, 2], gap="large")
try:
    if mode in ("points", "scene"):
        with inputs:
            more.convention()
            partitions = typed_partitions() if mode == "points" else scene_partitions()
        with results:
            show_partitions(partitions)
    else:
        with inputs:
            if mode == "summary":
                more.convention()
            answer = exam_solution(mode)
            offer(answer)
        results.markdown(answer, anchors=False)
except InputError as error:
    with results:
        prose.notices([str(error)], style="error")
