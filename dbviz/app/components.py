"""The views of ``dbviz/web`` on a Streamlit page, and the events that they send back.

Every event waits in one queue in the browser until a run has dealt with it, so none is lost to a run that was
stopped or to a dropped connection. ``web/host-streamlit.js`` is the other end.
"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import count
from typing import Any, Literal
from urllib.parse import urlencode

import streamlit as st
from pydantic import Field, ValidationError
from pydantic_core import to_json

from dbviz.app import saved_work
from dbviz.app.visit import Visit
from dbviz.app.widgets import action
from dbviz.schema import Model
from dbviz.tab.payloads import Card, Control, ControlsData, GalleryData, ShellData
from dbviz.web import assets

# No top-level await: in WebKit it fails when several components import the module at once.
_LOADER = f"""const host = import(new URL("dbviz/{assets.version()}/host-streamlit.js", document.baseURI));
export default (component) => {{
  host.then(({{ mount }}) => mount(component));
  return () => host.then(({{ tidy }}) => tidy());
}};"""
_component = st.components.v2.component("dbviz", js=_LOADER, isolate_styles=False)
_serials = count()


class _Event(Model):
    id: int = Field(ge=0, lt=2**53)
    type: str
    value: Any = None


class _Mail(Model):
    token: str  # of the visit that it is meant for
    attempt: int = 0
    saved: tuple[str, str] | None = None  # for a new visit: what the tab has kept, and its address
    events: list[_Event] = Field(max_length=1000)


_View = Literal["player", "board", "controls", "gallery", "keeper", "shell", "slide", "task", "practice"]


def mount(visit: Visit, view: _View, key: str, data: Any, **callbacks: Any) -> None:
    visit.is_drawn |= view in ("player", "board", "slide")
    envelope = {"view": view, "key": key, "token": visit.ticket.token, "answered": visit.answered, "data": data}
    _component(key=key, data=to_json(envelope), **callbacks)  # Streamlit would search anything but bytes for tables


def shell(visit: Visit) -> None:
    """The one view that is on every page, and so carries the mail."""
    view = visit.view
    data = ShellData(title=visit.scene.description, present=view.present, bare=view.bare, narrow=visit.narrow)
    mount(visit, "shell", "shell", data, on_mail_change=lambda: None)


def keep(visit: Visit, key: str, saved: str) -> None:
    """Have the tab keep the visitor's work, and put their address right with no step for the Back button."""
    # A page switch empties the address, and a component hears only of changed data.
    mount(visit, "keeper", key, {"saved": saved, "query": urlencode(visit.query), "serial": next(_serials)})


def controls(visit: Visit, key: str, *shown: Control) -> None:
    mount(visit, "controls", key, ControlsData(controls=[*shown]))


def gallery(visit: Visit, key: str, cards: list[Card], style: str = "", event: str = "setting") -> None:
    mount(visit, "gallery", key, GalleryData(cards=cards, style=style, event=event))


def take_events(visit: Visit, handlers: Mapping[str, Callable[[Any], None]]) -> None:
    """Call this before anything is drawn, so that the page shows their outcome."""
    try:
        mail = _Mail.model_validate(st.session_state.get("shell", {}).get("mail"))
    except ValidationError:
        return
    if mail.token != visit.ticket.token:
        return
    if mail.saved and not visit.is_restored:
        visit.is_restored, visit.is_drawn = True, False
        with suppress(ValueError):
            saved_work.restore(visit, *mail.saved)
    for event in mail.events:
        if not visit.is_drawn and event.type in (*visit.editor.events, "slide-board"):
            return  # it is about a picture, so it waits to be sent again
        if event.id > visit.answered:
            visit.answered = event.id
            with suppress(ValueError, TypeError, KeyError, OverflowError):  # anything can arrive from a browser
                action(visit, handlers[event.type], event.value)()
