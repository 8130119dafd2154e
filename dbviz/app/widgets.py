"""Widgets that show a value held in the visit, and report changes to it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dbviz.app.visit import Visit
from dbviz.app.workarounds import held, widget_key
from dbviz.errors import InputError

Widget = Callable[..., Any]


def action(visit: Visit, function: Callable[..., object], /, *args: Any, **kwargs: Any) -> Widget:
    """A callback for a widget. If the change is refused, the scene stays and the reason is shown."""

    def run() -> None:
        try:
            function(*args, **kwargs)
        except InputError as error:
            visit.notices = [str(error)]

    return run


def bound(
    visit: Visit, widget: Widget, label: str, name: str, value: Any, on_change: Callable[[Any], object], **options: Any
) -> None:
    """Options given as a dict are values with their titles."""
    offered = options.get("options", ())
    if isinstance(offered, dict):
        options["format_func"] = lambda option: offered.get(option, option)
    limits = options.get("min_value"), options.get("max_value"), repr(offered)
    key = visit.widget_keys[name] = widget_key(visit.widget_keys.get(name, ""), name, value, limits)

    def changed() -> None:
        nonlocal value
        if (chosen := held(key)) != value:  # a widget that has just left the page reports itself as changed
            value = chosen
            action(visit, on_change, chosen)()

    widget(label, key=key, on_change=changed, **_opening(widget, value, options), **options)


def _opening(widget: Widget, value: Any, options: dict[str, Any]) -> dict[str, Any]:
    """The value as the widget's default. One set through the session state never reaches a widget in a closed panel."""
    if widget.__name__ == "selectbox":
        return {"index": None if value is None else list(options["options"]).index(value)}
    if widget.__name__ in ("multiselect", "segmented_control"):
        return {"default": value}
    return {"value": value}


def field(visit: Visit, widget: Widget, label: str, holder: object, name: str, **options: Any) -> Any:
    """A widget for one attribute of a part of the visit. Returns its value."""
    bound(visit, widget, label, name, getattr(holder, name), partial(setattr, holder, name), **options)
    return getattr(holder, name)
