"""Choose k's controls. Only the app has this page, and it draws the charts below them with Plotly."""

from dbviz.choose_k import sweep
from dbviz.pages import parts, scene_controls
from dbviz.pages.controls import listing, menu, number, row
from dbviz.pages.parts import Parts
from dbviz.pages.state import State
from dbviz.scene.scene import Scene

_TABS = {"": "Sweep", "methods": "Compare methods"}  # by their names in a link


def reference_labels(state: State) -> str:
    """The name of the partition that others are held against, if the dataset has any."""
    names = list(state.scene.dataset.partitions) or [""]
    return names[state.view.reference if state.view.reference < len(names) else 0]


def opened_tab(state: State) -> str:
    return state.view.tab if state.view.tab in _TABS else ""


def shown_scene(state: State) -> Scene:
    """What the map beside the curve shows: the verdict's choice, once it is known, unless they have picked another."""
    if state.view.picked or opened_tab(state):
        return state.scene
    setting = sweep.so_far(sweep.Plan.of(state.scene)).chosen_setting
    return state.scene if setting is None else state.scene.at(setting)


def open_tab(state: State, tab: str) -> State:
    """The methods are compared at the k that was on screen."""
    shown = shown_scene(state)
    return state.with_scene(state.scene.but(k=shown.k, eps=shown.eps)).with_view(tab=tab)


def explore_shown(state: State) -> State:
    """After how many clusters there are, the next question is what they are."""
    return state.with_scene(shown_scene(state)).but(page="explore").with_view(detail="profiles")


def describe(state: State) -> Parts:
    scene, names = state.scene, list(state.scene.dataset.partitions)
    found = scene_controls.for_scene(state)
    for control in found:
        if control.get("event") == "setting":
            control["value"] = shown_scene(state).setting
    if "k" in scene.algorithm.needs and scene.largest_k > 2:
        lowest = number("Lowest k", "k_min", scene.k_min, 2, scene.k_max)
        found.append(row(lowest, number("Highest k", "k_max", scene.k_max, scene.k_min, scene.largest_k)))
    if len(names) > 1:
        chosen = names.index(reference_labels(state))
        found.append(menu("Reference labels", "reference", chosen, dict(enumerate(names))))
    yield parts.sidebar(*found, scene_controls.more(state))
    yield parts.controls("tabs", listing("Ways to choose", "tab", opened_tab(state), _TABS, "tabs"))
