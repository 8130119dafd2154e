"""Keeping a visit in step with the address bar.

Streamlit sends an address along with every run, but it may be out of date. So that one only opens a visit, and the Back
button is an event like any other.
"""

from urllib.parse import parse_qsl, urlencode

import streamlit as st

from dbviz.app import prose
from dbviz.app.own_table.draft import Draft
from dbviz.app.own_table.note import TableNote
from dbviz.app.settings import Settings
from dbviz.app.visit import Visit
from dbviz.board.editor import Editor
from dbviz.board.history import History
from dbviz.datasets.presets import presets
from dbviz.scene import url


def open_visit(settings: Settings) -> Visit:
    """This visitor's state. A new one starts from the address."""
    if "visit" not in st.session_state:
        available, query, own = presets(settings.content), st.query_params.to_dict(), settings.table
        if not available.items:
            prose.notices(["No preset could be loaded.", *available.faults], style="error")
            st.stop()
        scene, view, notices = url.decode(query, available.items, own.dataset if own else None)
        editor = Editor(History(scene), sends_frames=False)
        visit = Visit(settings.content, editor, view, notices, own=own, draft=Draft.of(own), query=query)
        visit.table_note = TableNote.of(visit.draft.in_use) if visit.draft.in_use else None
        st.session_state["visit"] = visit
    return st.session_state["visit"]


def query_of(visit: Visit, address: str) -> dict[str, str]:
    """A page switch empties the address for a moment, which must not clear the scene."""
    return dict(parse_qsl(str(address).removeprefix("?"))) or visit.query


def arrive(visit: Visit, query: dict[str, str]) -> None:
    own, whole = visit.own.dataset if visit.own else None, visit.trail.get(urlencode(query), {})
    scene, view, notices = url.decode(query | whole, presets(visit.content).items, own, whole=bool(whole))
    visit.go(scene)
    visit.view, visit.notices, visit.query, visit.place = view, notices, query, None


def follow(visit: Visit, address: str) -> None:
    """After the Back or Forward button."""
    if (query := query_of(visit, address)) != visit.query:
        arrive(visit, query)


def write(visit: Visit, path: str) -> None:
    """A change becomes a step for the Back button. Spelling out the address that they came to does not."""
    wanted = url.encode(visit.scene, visit.view)
    if not url.fits_in_link(visit.scene):
        visit.trail[urlencode(wanted)] = url.encode(visit.scene, whole=True)
    if visit.place is None:
        visit.notices += url.mismatch(visit.query, visit.scene)
    elif visit.place == path and wanted != visit.query:  # a page switch is a step already
        st.query_params.from_dict(wanted)
    visit.query, visit.place = wanted, path
