"""Bringing in a table: upload or paste, and check its columns. The scene changes only on the last click."""

from functools import partial

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.typing import UploadedFile

from dbviz.app import prose
from dbviz.app.capacity import memory
from dbviz.app.own_table import columns, in_use
from dbviz.app.own_table.draft import Reading
from dbviz.app.visit import Visit
from dbviz.app.widgets import bound
from dbviz.app.workarounds import Session, held
from dbviz.datasets.scaling import Scaling
from dbviz.datasets.units import not_logged_notice, suggested_scaling
from dbviz.reader import Selection, Table
from dbviz.scene.scene import Scene
from dbviz.wording import counted

_DECIMALS = {"": "Automatic", ".": "Point: 1.5", ",": "Comma: 1,5"}
_HEADERS = {"": "Automatic", "names": "Column names", "data": "Data"}
_IS_HEADER = {"": None, "names": True, "data": False}
_ENCODINGS = {
    "": "Automatic",
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1252": "Western (Windows-1252)",
    "mac-roman": "Western (Mac Roman)",
    "cp1250": "Central European (Windows-1250)",
    "cp1251": "Cyrillic (Windows-1251)",
    "cp1253": "Greek (Windows-1253)",
    "cp1254": "Turkish (Windows-1254)",
    "cp1255": "Hebrew (Windows-1255)",
    "cp1256": "Arabic (Windows-1256)",
    "cp1257": "Baltic (Windows-1257)",
    "cp1258": "Vietnamese (Windows-1258)",
    "cp874": "Thai (Windows-874)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (EUC-KR)",
    "gb18030": "Simplified Chinese (GB 18030)",
    "cp950": "Traditional Chinese (Big5)",
}


def dialog(visit: Visit) -> None:
    """It stays open while the page behind it runs again, as on reconnecting."""
    if visit.state.is_uploading:
        close = partial(visit.apply, "upload", False)
        st.dialog("Load a table", width="large", on_dismiss=close)(_inputs)(visit)


def _inputs(visit: Visit) -> None:
    """Streamlit keeps callbacks while a visitor is away, so none may hold a reading or a draft: only the visit."""

    def take(reading: Reading) -> None:
        memory.admit(visit, in_use.as_before(visit, reading))

    def paste(text: str) -> None:
        visit.draft.pasted = text
        if not (visit.draft.shown and visit.draft.shown.content == text):
            take(Reading(text))

    def uploaded() -> None:
        # Until the page is drawn, each run names the file again, and Streamlit hands over a mark that it was dropped.
        if isinstance(file := held(uploader), UploadedFile):
            with file:
                take(Reading(file.getvalue(), file.name))
            Session().drop_uploads()
            visit.widget_keys["upload"] = file.file_id  # a new, empty uploader

    draft, uploader = visit.draft, visit.widget_keys.setdefault("upload", "upload")
    left, right = st.columns(2)
    left.file_uploader("Upload CSV, text, ARFF or a workbook", key=uploader, on_change=uploaded)
    with right:
        example = "x, y, group\n0, 1, a"
        bound(visit, st.text_area, "Or paste a table", "paste", draft.pasted, paste, placeholder=example, height=68)
        buttons = st.container(horizontal=True)
        buttons.button("Read pasted text", on_click=lambda: paste(visit.draft.pasted))
    with prose.waiting("Reading…"):
        # Once it is read, its true size is known.
        if (arriving := draft.arriving) and arriving.table and memory.admit(visit, arriving):
            draft.take(arriving)
        prose.notices([draft.notice], style="error")
        _shown(visit, left, buttons)


def _shown(visit: Visit, options: DeltaGenerator, buttons: DeltaGenerator) -> None:
    def switch(label: str, to: str) -> None:
        buttons.button(label, type="tertiary", on_click=lambda: visit.draft.show(getattr(visit.draft, to)))

    draft = visit.draft
    if not (reading := draft.shown):
        prose.say(
            "Your data stays in the memory of the computer that runs dbviz. It is not saved, or put in links.", "small"
        )
        return
    if draft.in_use and reading.fingerprint != draft.in_use.fingerprint:
        switch("Back to the table in use", "in_use")
    if refused := draft.refused:
        lead = f"{refused.title} cannot be used, so the table below is the one from before."
        prose.notices([lead, refused.fault], style="error")
        switch("Try other settings on the new table", "refused")
    with options:
        _reading_options(visit, reading)
    table = reading.table.with_roles(reading.chosen_roles) if isinstance(reading.table, Table) else None
    if table:
        columns.show_roles(visit, reading, table)
    choices = st.container(horizontal=True)
    if table:
        with choices:
            columns.show_labels(visit, reading, table)
    if isinstance(reading.selection, str):
        prose.notices([reading.selection], style="error")
    else:
        _confirm(visit, reading, reading.selection, choices)


def _reading_options(visit: Visit, reading: Reading) -> None:
    if reading.content is None:
        prose.say("To set the sheet, decimal mark, header or encoding, upload the file here.", "small")
        return

    def choice(label: str, name: str, value: str, titles: dict[str, str]) -> None:
        def answer(chosen: str) -> None:
            if (shown := visit.draft.shown) and shown.content:
                visit.draft.show(shown.read_with(**{name: _IS_HEADER[chosen] if name == "header" else chosen or None}))

        bound(visit, st.selectbox, label, name, value, answer, options=titles | {value: titles.get(value, value)})

    with st.container(horizontal=True):
        if len(reading.sheets) > 1:
            choice("Sheet", "sheet", reading.sheet or "", {"": "Automatic"} | {name: name for name in reading.sheets})
        choice("Decimal mark", "decimal", reading.decimal or "", _DECIMALS)
        header = next(name for name, meaning in _IS_HEADER.items() if meaning is reading.header)
        choice("Header row holds", "header", header, _HEADERS)
        if isinstance(reading.content, bytes) and not reading.is_workbook:
            choice("Encoding", "encoding", reading.encoding or "", _ENCODINGS)


def _confirm(visit: Visit, reading: Reading, selection: Selection, options: DeltaGenerator) -> None:
    def choose(scaling: Scaling) -> None:
        visit.draft.scaling = scaling

    dataset, old, used = selection.dataset, visit.state.scene, visit.draft.in_use
    suggestion = suggested_scaling(dataset)
    if used and used.fingerprint == reading.fingerprint and not old.preset:
        scene = old.with_columns(dataset)
    else:
        scene = Scene.of_data(dataset).but(p=old.p, q=old.q).with_scaling(suggestion.scaling)
    scene = scene.with_scaling(visit.draft.scaling or scene.scaling)
    if not in_use.is_awaited(visit, reading):  # that one comes back as it was
        with options:
            titles = {each: each.capitalize() for each in Scaling}
            bound(visit, st.selectbox, "Scaling", "table-scaling", scene.scaling, choose, options=titles)
    notes, confirm = st.columns([3, 1], vertical_alignment="top")
    with notes:
        unlabelled = np.count_nonzero(~dataset.has_label(dataset.opening_partition))
        gaps = f"Rows with no label, which only the methods will use: {unlabelled:,}." if unlabelled else ""
        prose.notices([*selection.notices, gaps])
        not_logged = not_logged_notice(dataset) if scene.scaling == Scaling.LOGGED else ""
        prose.say(f"Suggested scaling: {suggestion.scaling}. {suggestion.reason} {not_logged}", "small")
    size = f"{counted(len(dataset.points), 'row')} and {counted(len(dataset.features), 'feature')}"
    if confirm.button(f"Use {size}", type="primary", width="stretch"):
        in_use.use(visit, reading, selection, scene)
        st.rerun()
