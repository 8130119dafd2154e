"""Keeping a visit in step with the address bar."""

from urllib.parse import urlencode

import streamlit as st

from dbviz.app import prose
from dbviz.app.own_table.draft import Draft
from dbviz.app.own_table.note import TableNote
from dbviz.app.settings import Settings
from dbviz.app.visit import Visit
from dbviz.board.editor import Editor
from dbviz.board.history import History
from dbviz.datasets.presets import presets
from dbviz.reader import Selection
from dbviz.scene import url
from dbviz.scene.scene import Scene
from dbviz.scene.view import View


def _decode(settings: Settings, own: Selection | None) -> tuple[Scene, View, list[str]]:
    available = presets(settings.content)
    if not available.items:
        prose.notices(["No preset could be loaded.", *available.faults], style="error")
        st.stop()
    return url.decode(st.query_params.to_dict(), available.items, own.dataset if own else None)


def open_visit(settings: Settings) -> Visit:
    """This visitor's state. A new one starts from the address."""
    if "visit" not in st.session_state:
        scene, view, notices = _decode(settings, settings.table)
        visit = Visit(
            settings.content,
            Editor(History(scene), sends_frames=False),
            view,
            notices,
            settings=settings,
            own=settings.table,
        )
        visit.draft = Draft.of(settings.table)
        visit.table_note = TableNote.of(visit.draft.in_use) if visit.draft.in_use else None
        visit.query = st.query_params.to_dict()
        st.session_state["visit"] = visit
    return st.session_state["visit"]


def follow(visit: Visit) -> None:
    """Take the scene from the address if the visitor changed it, as with the Back button."""
    query = st.query_params.to_dict()
    # A page switch clears the address, which must not clear the scene.
    if query and query not in (visit.query, visit.query_seen) and not visit.acted:
        scene, view, notices = _decode(visit.settings, visit.own)
        visit.go(scene)
        visit.view, visit.notices, visit.query = view, notices, query


def write(visit: Visit) -> str | None:
    """What a visitor did becomes a step for the Back button.

    Spelling out the address that they came to must not, so that query is returned for the browser to put in place.
    """
    wanted, seen, acted = url.encode(visit.scene, visit.view), st.query_params.to_dict(), visit.acted
    visit.notices += url.mismatch(visit.query, visit.scene) if visit.query != wanted else []
    if acted and wanted != seen:
        st.query_params.from_dict(seen := wanted)
    visit.query, visit.query_seen, visit.acted = wanted, seen, False
    return None if seen == wanted else urlencode(wanted)
