"""One visitor's state, and keeping it in step with the address bar."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from dbviz.app import prose
from dbviz.app.drag_socket import Line
from dbviz.datasets.presets import presets
from dbviz.reader import Selection
from dbviz.scene import url
from dbviz.scene.scene import Scene
from dbviz.scene.url import View

_UNDO_STEPS = 200

opening_data: Selection | None = None  # set by `dbviz FILE`; every visitor starts with it


@dataclass
class Visit:
    scene: Scene
    view: View = field(default_factory=View)
    notices: list[str] = field(default_factory=list)
    narrow: bool = False
    line: Line = field(default_factory=Line)
    own: Selection | None = None
    shelved: Scene | None = None  # the last edited scene that was left behind
    past: list[Scene] = field(default_factory=list)
    undone: list[Scene] = field(default_factory=list)
    query: dict[str, str] = field(default_factory=dict)  # as last written
    acted: bool = False  # a control was used, so the address sent along with it may be out of date
    kept: dict[str, Any] = field(default_factory=dict)  # what was typed or chosen outside the scene
    widget_keys: dict[str, str] = field(default_factory=dict)  # by control

    def go(self, scene: Scene) -> None:
        """Show another scene. A change of data can be undone, and so can a new partition of edited data."""
        old = self.scene
        has_new_data = scene.unscaled is not old.unscaled and scene.unscaled.digest != old.unscaled.digest
        if has_new_data or (old.edits and scene.description != old.description):
            self.past, self.undone = [*self.past[-_UNDO_STEPS:], old], []
        if old.edits and (scene.source is not old.source or not scene.edits):
            self.shelved = old
        self._arrive(scene)

    def change(self, **settings: Any) -> None:
        self.go(self.scene.but(**settings))

    def look(self, **settings: Any) -> None:
        self.view = self.view.but(**settings)

    @property
    def can_undo(self) -> bool:
        return bool(self.past or self.scene.edits)

    def undo(self) -> None:
        """After a reload there is no past, but the link still lists the edits."""
        if self.can_undo:
            self.undone.append(self.scene)
            self._arrive(self.past.pop() if self.past else self.scene.without_last_edit())

    def redo(self) -> None:
        if self.undone:
            self.past.append(self.scene)
            self._arrive(self.undone.pop())

    def _arrive(self, scene: Scene) -> None:
        if scene.source is not self.scene.source:
            self.look(focus=None, across=None, up=None, challenge="")
        if self.shelved is scene:
            self.shelved = None
        self.scene, self.notices = scene, []


_acting: ContextVar[Visit | None] = ContextVar("acting", default=None)


def held(key: str) -> Any:
    """``st.session_state[key]``, except that Streamlit cannot stop the run here, halfway through a callback."""
    return st.session_state.to_dict()[key]


def current() -> Visit:
    return _acting.get() or st.session_state["visit"]


@contextmanager
def acting() -> Iterator[Visit]:
    """Surrounds a callback, so that `current` cannot stop it either. `held` is too slow to use throughout."""
    visit = held("visit")
    visit.acted = True
    token = _acting.set(visit)
    try:
        yield visit
    finally:
        _acting.reset(token)


def read_link() -> Visit:
    """Take the scene from the address if the visitor changed it."""
    query, visit = st.query_params.to_dict(), st.session_state.get("visit")
    # A page switch clears the address, which must not clear the scene.
    if visit is None or (query and query != visit.query and not visit.acted):
        available = presets()
        if not available.items:
            prose.notices(["No preset could be loaded.", *available.faults], style="error")
            st.stop()
        own = visit.own if visit else opening_data
        scene, view, notices = url.decode(query, available.items, own.dataset if own else None)
        visit = st.session_state.setdefault("visit", Visit(scene, own=own))
        visit.go(scene)
        visit.view, visit.notices = view, notices
    return visit


def write_link(visit: Visit) -> None:
    wanted = url.encode(visit.scene, visit.view)
    if wanted != st.query_params.to_dict():
        st.query_params.from_dict(wanted)
    visit.query, visit.acted = wanted, False
