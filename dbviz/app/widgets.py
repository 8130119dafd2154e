"""Widgets that show a value held elsewhere, and report changes to it."""

from collections.abc import Callable
from itertools import count
from typing import Any

import streamlit as st

from dbviz.app import session
from dbviz.errors import InputError

_serials = count()


def acted() -> None:
    """The callback for a widget that only needs a rerun."""
    session.held("visit").acted = True


def action(function: Callable[..., object], *args: Any, **kwargs: Any) -> Callable[[], None]:
    """A callback for a widget. If the change is refused, the scene stays and the reason is shown."""

    def run() -> None:
        with session.acting() as visit:
            try:
                function(*args, **kwargs)
            except InputError as error:
                visit.notices = [str(error)]

    return run


def bound(
    widget: Callable[..., Any], label: str, name: str, value: Any, on_change: Callable[[Any], object], **options: Any
) -> None:
    """Options given as a dict are values with their titles."""
    offered = options.get("options", ())
    if isinstance(offered, dict):
        options["format_func"] = lambda option: offered.get(option, option)
    # Streamlit resets a slider whose limits change, and a browser that lags behind goes on sending an old value.
    # Under the same key, either would pass for a choice.
    limits = options.get("min_value"), options.get("max_value"), repr(offered)
    keys, stem = session.current().widget_keys, f"{name}-{hash(limits)}-"
    key = keys.get(name, "")
    if not key.startswith(stem) or key not in st.session_state or st.session_state[key] != value:
        key = keys[name] = f"{stem}{next(_serials)}"

    def changed() -> None:
        nonlocal value
        if (chosen := session.held(key)) != value:  # a widget that has just left the page reports itself as changed
            value = chosen
            action(on_change, chosen)()

    widget(label, key=key, on_change=changed, **_opening(widget, value, options), **options)


def _opening(widget: Callable[..., Any], value: Any, options: dict[str, Any]) -> dict[str, Any]:
    """The value as the widget's default. One set through the session state never reaches a widget in a closed panel."""
    if widget.__name__ in ("selectbox", "radio"):
        return {"index": list(options["options"]).index(value)}
    if widget.__name__ in ("multiselect", "segmented_control"):
        return {"default": value}
    return {"value": float(value) if isinstance(options.get("min_value"), float) else value}


def setting(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
    """A widget for one field of the scene."""
    visit = session.current()
    bound(widget, label, name, getattr(visit.scene, name), lambda value: visit.change(**{name: value}), **options)


def viewing(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
    """A widget for one field of the view."""
    visit = session.current()
    bound(widget, label, name, getattr(visit.view, name), lambda value: visit.look(**{name: value}), **options)


def kept(widget: Callable[..., Any], label: str, name: str, default: Any, **options: Any) -> Any:
    """A widget whose value outlives a page switch."""
    values = session.current().kept
    value = values.setdefault(name, default)
    bound(widget, label, name, value, lambda new: values.update({name: new}), **options)
    return value
