"""Bringing in a table: upload or paste, preview, choose columns. The scene changes only on the last click."""

from typing import Any

import streamlit as st

from dbviz.app import prose
from dbviz.app.visit import Visit
from dbviz.app.widgets import bound
from dbviz.app.workarounds import held
from dbviz.datasets.units import dominant_feature
from dbviz.errors import InputError
from dbviz.figures.tables import table as html_table
from dbviz.reader import Table
from dbviz.reader.draft import Draft
from dbviz.scene.scene import Scene
from dbviz.wording import counted

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 4, 20
_DECIMALS = {"": "Automatic", ".": "Point: 1.5", ",": "Comma: 1,5"}
_HEADERS = {"": "Automatic", "names": "Column names", "data": "Data"}


@st.dialog("Your own data", width="large")
def dialog(visit: Visit) -> None:
    draft = visit.draft

    def uploaded() -> None:
        if file := held("upload"):
            draft.revise(content=file.getvalue(), title=file.name, sheet="", decimal="", header="")

    left, right = st.columns(2)
    left.file_uploader("Upload CSV, TSV, text or xlsx", key="upload", on_change=uploaded)
    with right:
        bound(
            visit,
            st.text_area,
            "Or paste a table",
            "paste",
            draft.pasted,
            lambda text: draft.revise(content=text, pasted=text, title="Pasted data", sheet=""),
            placeholder="x, y, group\n0, 1, a\n2, 1, a",
        )
        st.button(
            "Read pasted text", on_click=lambda: draft.revise(content=draft.pasted, title="Pasted data", sheet="")
        )
    if not (draft.content or draft.table):
        prose.say(
            "Your data stays in the memory of the computer that runs dbviz. It is not saved, or put in links.", "small"
        )
        return
    try:
        with left:
            if draft.content:
                _reading_options(visit, draft)
            else:
                prose.say("To set the sheet, decimal mark or header, upload the file here.", "small")
        _columns(visit, draft, draft.read())
        selection = draft.select()
        scene = Scene.of_data(selection.dataset)
        if len(selection.dataset.points) < 3:
            raise InputError("The index needs at least 3 rows: two clusters, one with more than one point.")
    except InputError as error:
        prose.notices([str(error)], style="error")
        return
    dataset = selection.dataset
    notes, confirm = st.columns([3, 1], vertical_alignment="top")
    with notes:
        prose.notices([*selection.notices, dominant_feature(dataset) or ""])
    if confirm.button(
        f"Use {counted(len(dataset.points), 'row')} and {counted(len(dataset.features), 'feature')}",
        type="primary",
        width="stretch",
    ):
        visit.go(scene)
        visit.history.forget_tables()
        visit.own, visit.acted = selection, True
        st.rerun()


def _reading_options(visit: Visit, draft: Draft) -> None:
    def choice(label: str, name: str, value: object, **options: Any) -> None:
        bound(visit, st.selectbox, label, name, value, lambda chosen: draft.revise(**{name: chosen}), **options)

    with st.container(horizontal=True):
        if len(sheets := draft.sheets) > 1:
            choice("Sheet", "sheet", draft.sheet, options={"": "Automatic"} | {name: name for name in sheets})
        choice("Decimal mark", "decimal", draft.decimal, options=_DECIMALS)
        choice("Header row holds", "header", draft.header, options=_HEADERS)


def _columns(visit: Visit, draft: Draft, table: Table) -> None:
    cells = table.cells(_PREVIEW_ROWS).iloc[:, :_PREVIEW_COLUMNS].fillna("").astype(str)
    caption = f"{draft.title}: {counted(table.row_count, 'row')}, {counted(len(table.names), 'column')}"
    st.html(html_table(caption, list(cells.columns), cells.to_numpy().tolist()))
    left, right = st.columns([2, 1])
    with left:
        features = [name for name in draft.features if name != draft.label]
        bound(
            visit,
            st.multiselect,
            "Features",
            "features",
            features,
            lambda names: draft.revise(features=names),
            options=table.numeric,
        )
    with right:
        bound(
            visit,
            st.selectbox,
            "Cluster labels",
            "label",
            draft.label,
            lambda name: draft.revise(label=name),
            options={"": "None"} | {name: name for name in table.names},
        )


def account(visit: Visit) -> None:
    """What became of the visitor's rows and columns."""
    if own := visit.own:
        rows, features = own.dataset.points.shape
        prose.say(f"{rows:,} of {counted(own.table.row_count, 'row')}, {counted(features, 'feature')}.", "aside")
        if own.notices:
            with st.expander(f"Notes on this table ({len(own.notices)})"):
                prose.bullets(own.notices)
