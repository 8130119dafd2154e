"""What the controls that choose a scene do."""

from typing import Any, Literal

from dbviz.errors import InputError
from dbviz.learn.challenges import CHALLENGES
from dbviz.pages import navigation
from dbviz.pages.scene_controls import ANY_CONVENTION, CONVENTIONS, GIVEN_PREFIX
from dbviz.pages.state import State
from dbviz.scene.methods import METHODS
from dbviz.scene.scene import Scene

Plane = Literal["centroids", "pca", "features"]


def choose_dataset(state: State, slug: str) -> State:
    """No slug stands for their own table."""
    tables = state.tables
    if preset := state.host.presets.get(slug):
        scene = Scene.of_preset(slug, preset)
    elif slug or not tables.loaded:
        raise InputError("That dataset is no longer here.")
    elif not state.scene.slug:
        return state
    elif bookmark := state.bookmarks.latest_on(tables.number):
        state, scene = navigation.reopen(state, bookmark)
    else:
        scene = Scene.of_data(tables.loaded.dataset)
    has_own_convention = scene.preset and {"p", "q"} & scene.preset.model_fields_set
    return state.with_scene(scene if has_own_convention else scene.but(p=state.scene.p, q=state.scene.q))


def resume(state: State, position: int) -> State:
    chosen = state.bookmarks.set_aside[position : position + 1]
    return navigation.resume(state, chosen[0]) if chosen else state


def choose_challenge(state: State, name: str) -> State:
    if name in CHALLENGES and (preset := state.host.presets.get(CHALLENGES[name].preset)):
        state = state.with_scene(Scene.of_preset(CHALLENGES[name].preset, preset))
    return state.with_view(challenge=name, start=None)


def choose_clusters(state: State, choice: str) -> State:
    scene = state.scene.using(choice) if choice in METHODS else state.scene.given(choice.removeprefix(GIVEN_PREFIX))
    return state.with_scene(scene).with_view(picked=state.page == "choose-k" and scene.is_given)


def choose_setting(state: State, setting: float) -> State:
    scene = state.scene
    if scene.algorithm.sweeps == "k" and not 2 <= setting <= scene.largest_k:
        raise InputError(f"On this data k runs from 2 to {scene.largest_k}.")
    return state.with_scene(scene.at(setting)).with_view(picked=state.page == "choose-k")


def pick_method(state: State, position: int) -> State:
    """A card of Compare methods. k stays, so that the other cards do."""
    chosen = state.scene.alternatives[position : position + 1]
    return state.with_scene(chosen[0].but(k=state.scene.k)) if chosen else state


def change_recipe(name: str, state: State, value: Any) -> State:
    scene = state.scene
    if not scene.recipe or scene.edits:
        return state
    scene = scene.with_recipe(scene.recipe.but(**{name: value}))
    return state.with_scene(scene.with_k(value) if name == "clusters" else scene)


def choose_convention(state: State, title: str) -> State:
    if title not in CONVENTIONS:
        return state.but(types_convention=title == ANY_CONVENTION)
    p, q = CONVENTIONS[title]
    return state.with_scene(state.scene.but(p=p, q=q)).but(types_convention=False)


def type_order(name: str, state: State, typed: str) -> State:
    """p or q. It comes as text, since a browser's box for numbers reads 1,5 as 15."""
    try:
        scene = state.scene.but(**{name: typed.replace(",", ".").replace("∞", "inf")})
    except ValueError as error:
        raise InputError(f"{name} must be a number from 1 up, which “{typed[:40]}” is not.") from error
    return state.with_scene(scene)


def choose_plane(state: State, plane: Plane) -> State:
    across, up = (0, 1) if plane == "features" else (None, None)
    return state.with_view(across=across, up=up, pca=plane == "pca")


def choose_axis(name: str, other: str, state: State, feature: int) -> State:
    """If the other axis has that feature, the two swap."""
    if feature == getattr(state.view, other):
        state = state.with_view(**{other: getattr(state.view, name)})
    return state.with_view(**{name: feature})


def toggle_focus(state: State, cluster: int | None) -> State:
    return state.with_view(focus=None if cluster == state.view.focus else cluster, against=None)
