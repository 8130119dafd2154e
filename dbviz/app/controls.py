"""Widgets that show a value held elsewhere, and report changes to it."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from dbviz.app import session
from dbviz.errors import InputError


def acted() -> None:
    """The callback for a widget that only needs a rerun."""
    session.current().acted = True


def action(function: Callable[..., object], *args: Any, **kwargs: Any) -> Callable[[], None]:
    """A callback for a widget. If the change is refused, the scene stays and the reason is shown."""

    def run() -> None:
        acted()
        try:
            function(*args, **kwargs)
        except InputError as error:
            session.current().notices = [str(error)]

    return run


def bound(
    widget: Callable[..., Any], label: str, key: str, value: Any, on_change: Callable[[Any], object], **options: Any
) -> None:
    """Options given as a dict are values with their titles."""
    if isinstance(titles := options.get("options"), dict):
        options["format_func"] = lambda option: titles.get(option, option)
    # Setting an unchanged value would snatch a slider back from under the pointer.
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    widget(label, key=key, on_change=action(lambda: on_change(st.session_state[key])), **options)


def setting(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
    """A widget for one field of the scene."""
    visit = session.current()
    bound(widget, label, name, getattr(visit.scene, name), lambda value: visit.change(**{name: value}), **options)


def viewing(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
    """A widget for one field of the view."""
    visit = session.current()
    bound(widget, label, name, getattr(visit.view, name), lambda value: visit.look(**{name: value}), **options)


def kept(widget: Callable[..., Any], label: str, key: str, default: Any, **options: Any) -> Any:
    """A widget whose value outlives a page switch, under ``st.session_state[key]``."""
    value = st.session_state.setdefault(key, default)
    bound(widget, label, f"{key}-widget", value, lambda new: st.session_state.update({key: new}), **options)
    return value
