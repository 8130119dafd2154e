"""Bringing in a table: upload or paste, preview, choose columns. The scene changes only on the last click."""

from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from dbviz.app import prose, session
from dbviz.app.session import Visit
from dbviz.app.widgets import bound
from dbviz.datasets.units import dominant_feature
from dbviz.errors import InputError
from dbviz.export.results import labelled_points
from dbviz.export.tables import safe_csv
from dbviz.figures.tables import table as html_table
from dbviz.reader import Selection, Table, read_table, select, sheet_names
from dbviz.scene.scene import Scene
from dbviz.wording import counted

_PREVIEW_ROWS, _PREVIEW_COLUMNS = 4, 20
_DECIMALS = {"": "Automatic", ".": "Point: 1.5", ",": "Comma: 1,5"}
_HEADERS = {"": "Automatic", "names": "Column names", "data": "Data"}


@dataclass
class Draft:
    """What has been entered so far. It outlives the dialog, so closing that loses nothing."""

    content: bytes | str = ""
    title: str = "Pasted data"
    pasted: str = ""
    sheet: str = ""
    decimal: str = ""
    header: str = ""
    table: Table | None = None
    label: str = ""
    features: list[str] = field(default_factory=list)
    selection: Selection | None = None

    def revise(self, **changes: Any) -> None:
        vars(self).update(changes, selection=None)
        if not changes.keys() <= {"label", "features"}:
            self.table = None

    @property
    def sheets(self) -> list[str]:
        return sheet_names(self.content) if isinstance(self.content, bytes) else []

    def read(self) -> Table:
        if self.table is None:
            header = self.header == "names" if self.header else None
            self.table = read_table(self.content, sheet=self.sheet or None, decimal=self.decimal or None, header=header)
            self.label, self.features = self.table.default_label or "", list(self.table.default_features)
        return self.table

    def select(self) -> Selection:
        if self.selection is None:
            features = [name for name in self.features if name != self.label]
            self.selection = select(self.read(), features=features, labels=self.label or None, title=self.title)
        return self.selection


def _draft() -> Draft:
    if "draft" not in st.session_state:
        own = session.current().own
        st.session_state["draft"] = (
            Draft()
            if own is None
            else Draft(
                title=own.dataset.title,
                table=own.table,
                label=next(iter(own.dataset.partitions), ""),
                features=list(own.dataset.features),
            )
        )
    return st.session_state["draft"]


@st.dialog("Your own data", width="large")
def dialog() -> None:
    draft = _draft()

    def uploaded() -> None:
        if file := session.held("upload"):
            draft.revise(content=file.getvalue(), title=file.name, sheet="", decimal="", header="")

    left, right = st.columns(2)
    left.file_uploader("Upload CSV, TSV, text or xlsx", key="upload", on_change=uploaded)
    with right:
        bound(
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
                _reading_options(draft)
            else:
                prose.say("To set the sheet, decimal mark or header, upload the file here.", "small")
        _columns(draft, draft.read())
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
        visit = session.current()
        visit.go(scene)
        # Undo need not keep an earlier table in memory.
        visit.past = [old for old in visit.past if old.slug]
        visit.own, visit.acted = selection, True
        st.rerun()


def _reading_options(draft: Draft) -> None:
    def choice(label: str, name: str, value: object, **options: Any) -> None:
        bound(st.selectbox, label, name, value, lambda chosen: draft.revise(**{name: chosen}), **options)

    with st.container(horizontal=True):
        if len(sheets := draft.sheets) > 1:
            choice("Sheet", "sheet", draft.sheet, options={"": "Automatic"} | {name: name for name in sheets})
        choice("Decimal mark", "decimal", draft.decimal, options=_DECIMALS)
        choice("Header row holds", "header", draft.header, options=_HEADERS)


def _columns(draft: Draft, table: Table) -> None:
    cells = table.cells(_PREVIEW_ROWS).iloc[:, :_PREVIEW_COLUMNS].fillna("").astype(str)
    caption = f"{draft.title}: {counted(table.row_count, 'row')}, {counted(len(table.names), 'column')}"
    st.html(html_table(caption, list(cells.columns), cells.to_numpy().tolist()))
    left, right = st.columns([2, 1])
    with left:
        features = [name for name in draft.features if name != draft.label]
        bound(
            st.multiselect,
            "Features",
            "features",
            features,
            lambda names: draft.revise(features=names),
            options=table.numeric,
        )
    with right:
        bound(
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


def download_edited(scene: Scene) -> None:
    state = scene.board
    st.download_button(
        "Edited scene as CSV",
        lambda: safe_csv(labelled_points(state.dataset, state.partition)),
        "dbviz-edited.csv",
        icon=":material/download:",
        on_click="ignore",
    )
