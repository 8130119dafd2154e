"""The controls that choose a scene and how it is shown, and what their events do, on any host."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, get_args

import numpy as np

from dbviz.cache import remembered
from dbviz.choose_k.sweep import Plan
from dbviz.datasets.dataset import Dataset
from dbviz.datasets.generators import Recipe, Shape
from dbviz.datasets.presets import Preset
from dbviz.errors import InputError
from dbviz.figures.map.icon import draw_icon
from dbviz.learn.challenges import CHALLENGES
from dbviz.limits import LARGEST_SEED
from dbviz.scene.methods import KMEANS, METHODS
from dbviz.tab.controls import button, fold, menu, number, row, slider, switch, text, words
from dbviz.tab.payloads import Card, Control
from dbviz.tab.tab import Tab

GIVEN = "given:"  # in a choice of clusters, before the name of one of the dataset's own partitions
_PICTURED, _SHORTEST_SLIDER = 8, 10
_SIZES = (20, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000)
_CONVENTIONS = {"p = 2, q = 1 (scikit-learn, MATLAB)": (2, 1), "p = 2, q = 2 (R clusterSim, NbClust)": (2, 2)}
_ANY_CONVENTION = "Any p and q"
_PLANES = {"centroids": "Plane of the centroids", "pca": "Principal components", "features": "Two features"}
_MAP_SWITCHES = {
    "hide_scores": "Hide scores for a vote",
    "all_pairs": "Every pair and its ratio",
    "shares": "Size points by share of DBI",
}


def dataset(tab: Tab, available: Mapping[str, Preset], others: Mapping[str, str] = {}) -> list[Control]:
    """``others`` are titles for the datasets that are no preset."""
    scene, titles = tab.scene, {slug: preset.title for slug, preset in available.items()} | dict(others)
    titles.setdefault(scene.slug, scene.original.title)
    found = [menu("Dataset", "dataset", scene.slug, titles, "unlabelled")]
    if tab.history.shelved:
        found.append(button("Back to your edited scene", "unshelve"))
    if not (preset := scene.preset):
        return found + words(tab.about)
    cards = [
        Card(name=slug, drawing=_icon(pictured.dataset), choice=slug, chosen=slug == scene.slug)
        for slug, pictured in list(available.items())[:_PICTURED]
    ]
    pictures = Control(kind="pictures", label="Datasets", event="dataset", cards=cards)
    return [pictures, *found, *words(tab.about), *words(preset.credit, style="small")]


@remembered
def _icon(data: Dataset) -> str:
    codes = next((given.codes for given in data.partitions.values()), np.full(len(data.points), -1))
    return json.dumps(draw_icon(data.points @ np.eye(len(data.features), 2), codes, data.title).packed())


def recipe(made: Recipe) -> Control:
    return row(
        menu("Shape", "recipe-shape", made.shape, {shape: shape for shape in get_args(Shape)}),
        number("Data seed", "recipe-data_seed", made.data_seed, 0, LARGEST_SEED),
        slider("Groups", "recipe-clusters", made.clusters, range(2, 13)),
        slider("Points", "recipe-points", made.points, _SIZES),
        slider("Spread", "recipe-spread", made.spread, (tenths / 10 for tenths in range(1, 31))),
        slider("Separation", "recipe-separation", made.separation, (halves / 2 for halves in range(31))),
    )


def clusters(tab: Tab) -> list[Control]:
    scene = tab.scene
    methods = METHODS.values() if tab.can_fit else (KMEANS, scene.algorithm)
    titles = {GIVEN + name: name for name in scene.unscaled.partitions} | {each.name: each.title for each in methods}
    found = [menu("Clusters from", "clusters", GIVEN + scene.partition if scene.is_given else scene.method, titles)]
    if "eps" in scene.algorithm.needs:
        radii = [fit.setting for fit in Plan.of(scene).fits]
        found.append(slider("Neighbourhood radius, eps", "setting", scene.setting, radii))
        found.append(number("Minimum points", "min_samples", scene.min_samples, 2, 200))
    elif scene.largest_k > 2:
        low, high = (2, max(scene.k_max, _SHORTEST_SLIDER)) if tab.can_fit else (scene.k_min, scene.k_max)
        label = "k (switches to k-means)" if scene.is_given else "Number of clusters, k"
        found.append(slider(label, "setting", scene.k, range(low, min(high, scene.largest_k) + 1)))
    return found


def challenge(tab: Tab) -> Control:
    titles = {"": "None"} | {name: each.title for name, each in CHALLENGES.items()}
    return menu("Challenge", "challenge", tab.view.challenge if tab.view.challenge in titles else "", titles)


def more(tab: Tab, *of_the_page: Control) -> Control:
    """Settings that most visits leave alone."""
    scene = tab.scene
    found = [switch("Standardise features", "rescale", scene.standardize), *of_the_page]
    if scene.algorithm.finds_noise or any(given.is_noise.any() for given in scene.unscaled.partitions.values()):
        found.append(switch("Score noise as a cluster", "keep_noise", scene.keep_noise))
    found += convention(tab)
    if tab.can_fit and "seed" in scene.algorithm.needs:
        found.append(number("k-means seed", "seed", scene.seed, 0, LARGEST_SEED))
    return fold("More", *found)


def map_options(tab: Tab) -> list[Control]:
    view, data = tab.view, tab.scene.unscaled
    found = [switch(label, name, getattr(view, name)) for name, label in _MAP_SWITCHES.items()]
    if len(data.features) <= 2:
        return found
    if not isinstance(view.axes(data), tuple):
        return [*found, menu("Map", "plane", "pca" if view.pca else "centroids", _PLANES)]
    names = dict(enumerate(data.features))
    axes = menu("Across", "across", view.across, names), menu("Up", "up", view.up, names)
    return [*found, menu("Map", "plane", "features", _PLANES), *axes]


def convention(tab: Tab) -> list[Control]:
    p, q = tab.scene.p, tab.scene.q
    named = (title for title, known in _CONVENTIONS.items() if known == (p, q) and not tab.types_convention)
    chosen = next(named, _ANY_CONVENTION)
    found = [menu("Convention", "convention", chosen, {title: title for title in (*_CONVENTIONS, _ANY_CONVENTION)})]
    if chosen != _ANY_CONVENTION:
        return found
    return [*found, text("p, for separation (or inf)", "p", f"{p:.15g}"), text("q, for scatter", "q", f"{q:.15g}")]


# What they do


def _choose_clusters(tab: Tab, choice: str) -> None:
    tab.go(tab.scene.using(choice) if choice in METHODS else tab.scene.given(str(choice).removeprefix(GIVEN)))


def _change_recipe(name: str, tab: Tab, value: object) -> None:
    if tab.scene.recipe and not tab.scene.edits:
        changed = tab.scene.recipe.but(**{name: value})
        remade = tab.scene.with_recipe(changed)
        tab.go(remade.with_k(changed.clusters) if name == "clusters" else remade)


def _choose_convention(tab: Tab, title: str) -> None:
    tab.types_convention = title == _ANY_CONVENTION
    if not tab.types_convention:
        p, q = _CONVENTIONS[title]
        tab.change(p=p, q=q)


def _type_order(name: str, tab: Tab, typed: object) -> None:
    """As text, since a browser's box for numbers reads 1,5 as 15."""
    try:
        scene = tab.scene.but(**{name: str(typed).replace(",", ".").replace("∞", "inf")})
    except ValueError as error:
        raise InputError(f"{name} must be a number from 1 up, which “{str(typed)[:40]}” is not.") from error
    tab.go(scene)


def _choose_plane(tab: Tab, plane: str) -> None:
    across, up = (0, 1) if plane == "features" else (None, None)
    tab.look(across=across, up=up, pca=plane == "pca")


def _choose_axis(name: str, other: str, tab: Tab, feature: int) -> None:
    """The other axis's feature swaps with it."""
    swapped = {other: getattr(tab.view, name)} if feature == getattr(tab.view, other) else {}
    tab.look(**{name: feature}, **swapped)


def _sets(change: Callable[..., None], name: str) -> Callable[[Tab, Any], None]:
    return lambda tab, value: change(tab, **{name: value})


EVENTS: dict[str, Callable[[Tab, Any], None]] = {
    "unshelve": lambda tab, _: tab.go(tab.history.shelved or tab.scene),
    "clusters": _choose_clusters,
    "rescale": lambda tab, is_on: tab.go(tab.scene.rescaled(is_on)),
    "challenge": Tab.choose_challenge,
    "convention": _choose_convention,
    **{name: partial(_type_order, name) for name in ("p", "q")},
    "plane": _choose_plane,
    "across": partial(_choose_axis, "across", "up"),
    "up": partial(_choose_axis, "up", "across"),
    "lesson": lambda tab, name: tab.look(lesson=name, slide=0),
    **{f"recipe-{name}": partial(_change_recipe, name) for name in Recipe.model_fields},
    **{name: _sets(Tab.change, name) for name in ("min_samples", "keep_noise", "seed")},
    **{name: _sets(Tab.look, name) for name in (*_MAP_SWITCHES, "present", "step", "tab", "reference")},
}
