"""Choose k: the DBI over a range of k, and every method side by side."""

from dbviz.app import components, sidebar
from dbviz.app.page import Handler, Page
from dbviz.app.screens.choose_k import across_k, across_methods
from dbviz.app.visit import Visit
from dbviz.tab import scene_choices
from dbviz.tab.controls import listing, menu, number, row

_TABS = {"": "Sweep", "methods": "Compare methods"}  # by their names in a link


def _labels(visit: Visit) -> str:
    """The name of the partition that others are held against, if the dataset has any."""
    names = list(visit.scene.dataset.partitions) or [""]
    return names[visit.view.reference if visit.view.reference < len(names) else 0]


def _sidebar(visit: Visit) -> None:
    scene, names, found = visit.scene, list(visit.scene.dataset.partitions), []
    if "k" in scene.algorithm.needs and scene.largest_k > 2:
        lowest = number("Lowest k", "k_min", scene.k_min, 2, scene.k_max)
        found.append(row(lowest, number("Highest k", "k_max", scene.k_max, scene.k_min, scene.largest_k)))
    if len(names) > 1:
        found.append(menu("Reference labels", "reference", names.index(_labels(visit)), dict(enumerate(names))))
    sidebar.for_scene(visit, *found, scene_choices.more(visit))


def _show(visit: Visit) -> None:
    opened = visit.view.tab if visit.view.tab in _TABS else ""
    components.controls(visit, "tabs", listing("Ways to choose", "tab", opened, _TABS, "tabs"))
    (across_methods if opened else across_k).show(visit, _labels(visit))


_EVENTS: dict[str, Handler] = {
    "method": across_methods.pick,
    "k_min": lambda visit, low: visit.go(visit.scene.with_range(low, visit.scene.k_max)),
    "k_max": lambda visit, high: visit.go(visit.scene.with_range(visit.scene.k_min, high)),
}
PAGE = Page("Choose k", "choose-k", _sidebar, _show, _EVENTS)
