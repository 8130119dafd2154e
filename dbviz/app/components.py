"""Mounting the modules of ``dbviz/web`` as Streamlit components."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import streamlit as st

from dbviz.app import session
from dbviz.web import assets

Listener = Callable[[str, Any], None]  # an event's type, and its value


def mount(module: str, key: str, data: dict[str, Any], listener: Listener | None = None, **callbacks: Any) -> None:
    loader = f"""const loaded = await import(new URL("dbviz/{assets.version()}/{module}.js", document.baseURI));
        export default loaded.default;"""

    def deliver() -> None:
        event = session.held(key).get("event")
        if listener and isinstance(event, dict):
            with session.acting(), suppress(ValueError, TypeError):  # anything can arrive from a browser
                listener(str(event.get("type")), event.get("value"))

    render = st.components.v2.component(f"dbviz_{module}", js=loader, isolate_styles=False)
    render(key=key, data=_dated(key, data), on_event_change=deliver, **callbacks)


def _dated(key: str, data: dict[str, Any]) -> dict[str, Any]:
    """Data can reach a component by two ways and out of order, so it carries the time it last changed."""
    sent = st.session_state.setdefault("sent", {})
    if key not in sent or sent[key][0] != data:
        sent[key] = data, data | {"key": key, "madeAt": time.time()}
    return sent[key][1]


def send_ahead(key: str, data: dict[str, Any]) -> None:
    """Part of what a component is about to be mounted with. The whole then counts as newer, changed or not."""
    sent = st.session_state.setdefault("sent", {})
    if sent.get(("ahead", key)) != data:
        sent["ahead", key] = data
        sent.pop(key, None)
        session.current().line.send(json.dumps(data | {"key": key, "madeAt": time.time()}))


def gallery(key: str, cards: list[dict[str, Any]], style: str = "", listener: Listener | None = None) -> None:
    mount("gallery", key, {"cards": cards, "style": style}, listener or steer)


def steer(kind: str, value: Any) -> None:
    """What clicks on figures do to the scene."""
    visit = session.current()
    if kind in ("setting", "choice"):
        visit.go(visit.scene.at(value))
    elif kind == "focus":
        visit.look(focus=None if value is None or int(value) == visit.view.focus else value)
    elif kind == "reveal":
        visit.look(hide_scores=False)
