"""Calculator: a worked solution for typed points, the current scene, or the figures of an exam question."""

import secrets
from typing import Any

import streamlit as st

from dbviz.app import cross_check, more, pictures, prose, sidebar, views
from dbviz.app.page import Page
from dbviz.app.visit import Visit
from dbviz.app.widgets import action, bound, field
from dbviz.app.workarounds import held
from dbviz.cache import remembered
from dbviz.calculator import exam, solution, typed, typed_points
from dbviz.calculator.examples import EXAMPLES, Example
from dbviz.calculator.markdown import literal
from dbviz.datasets.dataset import Dataset
from dbviz.errors import InputError
from dbviz.export.results import labelled_points
from dbviz.figures.map.layout import MapOptions
from dbviz.scene import colours
from dbviz.scene.scored import Scored, score
from dbviz.web.payloads import Card

MODES = {
    "points": "Points",
    "scene": "Current scene",
    "summary": "Scatters and distances",
    "calinski_harabasz": "CH from sums",
}
MOST_CHARACTERS = 200_000
MOST_COPIED_CELLS = 5000
_FIELDS = {"summary": ("scatter", "centroids", "separation")}
_OPENING = {name: text for example in reversed(EXAMPLES) for name, text in example.inputs.items()}
_OPENING["centroids"] = ""  # the opening summary gives a distance instead


def choose_mode(visit: Visit) -> str:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        chosen = field(
            visit,
            st.segmented_control,
            "Input",
            visit.homework,
            "mode",
            options=MODES,
            required=True,
            wrap=True,
            label_visibility="collapsed",
        )
        by_title = {example.title: example for example in EXAMPLES}
        st.menu_button(
            "Load an example",
            list(by_title),
            key="example",
            on_click=action(visit, lambda: _load(visit, by_title[held("example")])),
        )
    return chosen


def _load(visit: Visit, example: Example) -> None:
    inputs = dict.fromkeys(_FIELDS.get(example.kind, ()), "") | example.inputs
    visit.homework.texts |= inputs
    visit.homework.mode = example.kind
    st.session_state.pop("grid-start", None)


def copy_scene(visit: Visit, scored: Scored) -> None:
    text = labelled_points(scored.dataset, scored.partition).to_csv(index=False)
    _load(visit, Example("", "points", {"points": text}))


def typed_text(visit: Visit, widget: Any, label: str, name: str, **options: Any) -> str:
    texts = visit.homework.texts
    text = texts.get(name, _OPENING[name])
    bound(visit, widget, label, f"typed-{name}", text, lambda new: texts.update({name: new}), **options)
    return text


def _grid(visit: Visit) -> str:
    """Edits are relative to the table that the grid opened on, so that stays fixed while it shows."""
    texts = visit.homework.texts
    text = texts.get("points", _OPENING["points"])
    if "grid-start" not in st.session_state or st.session_state["grid-start"][0] not in st.session_state:
        st.session_state["grid-start"] = f"grid-{secrets.token_hex(4)}", typed_points.read(text).cells().astype(str)
    key, start = st.session_state["grid-start"]
    edited = st.data_editor(start, key=key, num_rows="dynamic", hide_index=True, alt="Points and their labels")
    if any(st.session_state[key].values()):
        has_commas = any("," in str(cell) for cell in edited.to_numpy().ravel())
        text = texts["points"] = edited.to_csv(index=False, sep=";" if has_commas else ",")
    return text


def points(visit: Visit) -> Dataset:
    """The typed points, with one or two partitions. Raises InputError."""
    if field(visit, st.toggle, "Edit in a grid", visit.homework, "in_grid"):
        text = _grid(visit)
    else:
        text = typed_text(
            visit,
            st.text_area,
            "One point a line, with its label. A second label column compares two partitions.",
            "points",
            height=230,
            max_chars=MOST_CHARACTERS,
        )
    table = typed_points.read(text)
    # Choices are kept for as long as the columns stay the same.
    choices = st.session_state.setdefault("columns", {}).setdefault((tuple(table.names), tuple(table.numeric)), {})
    labels = choices.get("labels", typed_points.likely_labels(table))
    bound(
        visit,
        st.multiselect,
        "Labels",
        "label-columns",
        labels,
        lambda names: choices.update(labels=names),
        options=table.names,
        max_selections=2,
    )
    usable = [name for name in table.numeric if name not in labels]
    features = [name for name in choices.get("features", table.default_features) if name in usable] or usable
    bound(
        visit,
        st.multiselect,
        "Coordinates",
        "feature-columns",
        features,
        lambda names: choices.update(features=names),
        options=usable,
    )
    selection = typed_points.choose(text, table, features, labels)
    prose.notices(selection.notices)
    return selection.dataset


worked = remembered(solution.solve_scored)


@remembered
def compared(first: Scored, second: Scored, names: tuple[str, ...]) -> str:
    labelings = first.partition.codes, second.partition.codes
    return solution.compare_partitions(first.dataset.points, *labelings, names, first.result.p, first.result.q)


def typed_partitions(visit: Visit) -> dict[str, Scored]:
    dataset = points(visit)
    return {
        name: score(dataset, colours.given(dataset, name), visit.scene.p, visit.scene.q) for name in dataset.partitions
    }


def scene_partitions(visit: Visit) -> dict[str, Scored]:
    scored = visit.scene.scored()
    prose.say(visit.scene.description)
    others = visit.scene.alternatives
    by_title = {other.title: other for other in others if other.title != visit.scene.title}
    second = st.selectbox("Compare with", by_title, None, placeholder="Another partition")
    if scored.dataset.points.size <= MOST_COPIED_CELLS:
        st.button("Copy these points to edit them", on_click=action(visit, copy_scene, visit, scored))
    return {visit.scene.title: scored} | ({second: by_title[second].scored()} if second else {})


def exam_solution(visit: Visit, mode: str) -> str:
    if mode == "summary":
        scatter = typed_text(visit, st.text_input, "Scatters, one for each cluster", "scatter")
        centroids = typed_text(visit, st.text_area, "Centroids, one a line", "centroids")
        separation = typed_text(
            visit, st.text_area, "Or the distances between them: a table, or one triangle", "separation"
        )
        return solution.solve_summary(*exam.parse_summary(scatter, centroids, separation), p=visit.scene.p)
    labels = {
        "n": "Points, n",
        "k": "Clusters, k",
        "between": "Between-cluster squares, B",
        "within": "Within-cluster squares, W",
    }
    texts = [typed_text(visit, st.text_input, label, name) for name, label in labels.items()]
    return solution.solve_calinski_harabasz(*map(typed.parse_number, texts))


def offer(markdown: str) -> None:
    st.download_button(
        "Download as Markdown", markdown, "dbviz-solution.md", icon=":material/download:", on_click="ignore"
    )


def show_partitions(visit: Visit, partitions: dict[str, Scored]) -> str:
    options = MapOptions(pictures.map_size(visit, (680, 300) if len(partitions) == 1 else (370, 300), (500, 280)))
    cards: list[Card] = [
        {
            "name": f"map {number}",
            "title": name if len(partitions) > 1 else "",
            "drawing": pictures.still(scored, options),
        }
        for number, (name, scored) in enumerate(partitions.items(), start=1)
    ]
    views.gallery(visit, "calculator-maps", cards)
    solutions = [worked(scored) for scored in partitions.values()]
    places, comparison = [st.container()], []
    if len(partitions) == 2:
        first, second = partitions.values()
        comparison = [compared(first, second, tuple(partitions))]
        st.markdown(comparison[0], anchors=False)
        places = list(st.tabs([literal(name) for name in partitions]))
        solutions = [f"### {literal(name)}\n\n{text}" for name, text in zip(partitions, solutions, strict=True)]
    for place, scored, working in zip(places, partitions.values(), solutions, strict=True):
        with place:
            cross_check.show(scored)
            st.markdown(working, anchors=False)
    return "\n".join(comparison + solutions)


def _sidebar(visit: Visit) -> None:
    if visit.homework.mode == "scene":
        sidebar.scene(visit)
        more.panel(visit, with_convention=False)
    else:
        prose.say(f"Choose “Current scene” to work through “{visit.scene.unscaled.title}” instead.", "aside")


def _show(visit: Visit) -> None:
    mode = choose_mode(visit)
    inputs, results = st.columns([1, 2], gap="large")
    try:
        with inputs:
            if mode != "calinski_harabasz":
                more.convention(visit)
        if mode in ("points", "scene"):
            with inputs:
                partitions = typed_partitions(visit) if mode == "points" else scene_partitions(visit)
            with results:
                answer = show_partitions(visit, partitions)
        else:
            with inputs:
                answer = exam_solution(visit, mode)
            results.markdown(answer, anchors=False)
        with inputs:
            offer(answer)
    except InputError as error:
        with results:
            prose.notices([str(error)], style="error")


PAGE = Page("Calculator", "calculator", _sidebar, _show)
