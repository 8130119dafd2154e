"""Keeping a visit in step with the address bar."""

import streamlit as st

from dbviz.app import prose
from dbviz.app.settings import Settings
from dbviz.app.visit import Visit
from dbviz.board.editor import Editor
from dbviz.board.history import History
from dbviz.datasets.presets import presets
from dbviz.reader import Selection
from dbviz.reader.draft import Draft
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
        visit = Visit(settings, Editor(History(scene)), view, notices, settings.table, Draft.of(settings.table))
        visit.query = st.query_params.to_dict()
        st.session_state["visit"] = visit
    return st.session_state["visit"]


def follow(visit: Visit) -> None:
    """Take the scene from the address if the visitor changed it, as with the Back button."""
    query = st.query_params.to_dict()
    # A page switch clears the address, which must not clear the scene.
    if query and query != visit.query and not visit.acted:
        scene, view, notices = _decode(visit.settings, visit.own)
        visit.go(scene)
        visit.view, visit.notices = view, notices


def write(visit: Visit) -> None:
    wanted = url.encode(visit.scene, visit.view)
    if wanted != st.query_params.to_dict():
        st.query_params.from_dict(wanted)
    visit.query, visit.acted = wanted, False
