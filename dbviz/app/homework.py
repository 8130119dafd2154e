"""The calculator's inputs. What is typed lives in the session, so it survives errors and page switches."""

import secrets
from typing import Any

import streamlit as st

from dbviz.app import prose, session
from dbviz.app.widgets import action, bound, kept
from dbviz.cache import remembered
from dbviz.calculator import solution, typed_points
from dbviz.calculator.examples import EXAMPLES, Example
from dbviz.datasets.dataset import Dataset
from dbviz.export.results import labelled_points
from dbviz.scene.scored import Scored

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


def mode() -> str:
    with st.container(horizontal=True, horizontal_alignment="distribute"):
        chosen = kept(
            st.segmented_control,
            "Input",
            "calculator",
            "points",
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
            on_click=action(lambda: _load(by_title[session.held("example")])),
        )
    return chosen


def uses_scene() -> bool:
    return session.current().kept.get("calculator") == "scene"


def _load(example: Example) -> None:
    inputs = dict.fromkeys(_FIELDS.get(example.kind, ()), "") | example.inputs
    values = session.current().kept
    values.update({f"typed-{name}": text for name, text in inputs.items()}, calculator=example.kind)
    values.pop("grid-start", None)


def copy_scene(scored: Scored) -> None:
    text = labelled_points(scored.dataset, scored.partition).to_csv(index=False)
    _load(Example("", "points", {"points": text}))


def field(widget: Any, label: str, name: str, **options: Any) -> str:
    return kept(widget, label, f"typed-{name}", _OPENING[name], **options)


def _grid() -> str:
    """Edits are relative to the table that the grid opened on, so that stays fixed while it shows."""
    values = session.current().kept
    text = values.get("typed-points", _OPENING["points"])
    if "grid-start" not in values or values["grid-start"][0] not in st.session_state:
        values["grid-start"] = f"grid-{secrets.token_hex(4)}", typed_points.read(text).cells().astype(str)
    key, start = values["grid-start"]
    edited = st.data_editor(start, key=key, num_rows="dynamic", hide_index=True, alt="Points and their labels")
    if any(st.session_state[key].values()):
        has_commas = any("," in str(cell) for cell in edited.to_numpy().ravel())
        text = values["typed-points"] = edited.to_csv(index=False, sep=";" if has_commas else ",")
    return text


def points() -> Dataset:
    """The typed points, with one or two partitions. Raises InputError."""
    if kept(st.toggle, "Edit in a grid", "in-grid", False):
        text = _grid()
    else:
        text = field(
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
def comparison(first: Scored, second: Scored, names: tuple[str, ...]) -> str:
    labelings = first.partition.codes, second.partition.codes
    return solution.compare_partitions(first.dataset.points, *labelings, names, first.result.p, first.result.q)
