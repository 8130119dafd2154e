"""What Explore and the Playground show a tab, and the choices that they offer it, on any host."""

import json
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from dbviz.board.board import Board
from dbviz.cache import remembered
from dbviz.choose_k.sweep import Sweep
from dbviz.datasets.dataset import Dataset
from dbviz.datasets.presets import Preset
from dbviz.errors import InputError
from dbviz.figures.map.icon import draw_icon
from dbviz.learn.challenges import CHALLENGES
from dbviz.scene.methods import METHODS
from dbviz.scene.scene import Scene
from dbviz.tab import payloads, slides
from dbviz.tab.payloads import BoardData, Card, PlayerData
from dbviz.tab.tab import GIVEN, Tab

MAP_TOGGLES = {
    "hide_scores": "Hide scores for a vote",
    "all_pairs": "Every pair and its ratio",
    "shares": "Size points by share of DBI",
}
CHALLENGE_TITLES = {"": "None"} | {name: challenge.title for name, challenge in CHALLENGES.items()}
IN_SHORT = (
    "A cluster’s centroid is the mean of its points. Its scatter is their mean distance from that centroid.",
    "Two clusters’ separation is the distance between their centroids.",
    "Their ratio is the two scatters added, divided by the separation. Wide and close makes it large.",
    "Each cluster keeps its largest ratio, the one with its worst rival. The index is the mean of those.",
    "Use it to compare clusterings of the same points. No value is “good” by itself.",
)
_ICONS = 8


def explore(tab: Tab, curve: Sweep | None) -> PlayerData:
    view, clusters = tab.view, range(tab.scene.scored().partition.k)
    focus = view.focus if view.focus in clusters and not view.hide_scores else None
    against = view.against if focus is not None and view.against in clusters and view.against != focus else None
    options = replace(tab.map_options((700, 520)), focus=focus, against=against)
    board = Board(tab.scene, options, tab.bars_size, "grab", view.shares)
    return payloads.explorer(tab.editor, board, curve, view)


def playground(tab: Tab) -> BoardData:
    options, challenge = tab.map_options((700, 560), (600, 400)), CHALLENGES.get(tab.view.challenge)
    board = Board(tab.scene, options, tab.bars_size, "edit", challenge=challenge)
    try:
        return payloads.playground(tab.editor, board, tab.view.start)
    except InputError as error:
        raise InputError(f"This scene cannot go on the board. {error}") from error


def task(tab: Tab) -> slides.TaskData | None:
    """On the Playground, the task of the slide that led there."""
    slide = tab.slide if tab.view.challenge else None
    return slides.task(slide) if slide and tab.view.challenge == slide.challenge else None


def cluster_choices(scene: Scene) -> tuple[dict[str, str], str]:
    """Titles for ``Tab.choose_clusters``, and the choice that the scene has."""
    titles = {GIVEN + name: name for name in scene.unscaled.partitions}
    titles |= {name: method.title for name, method in METHODS.items()}
    return titles, GIVEN + scene.partition if scene.is_given else scene.method


def icons(tab: Tab, available: Mapping[str, Preset]) -> list[Card]:
    return [
        {"name": slug, "drawing": _icon(preset.dataset), "choice": slug, "chosen": slug == tab.scene.slug}
        for slug, preset in list(available.items())[:_ICONS]
    ]


@remembered
def _icon(dataset: Dataset) -> str:
    codes = next((given.codes for given in dataset.partitions.values()), np.full(len(dataset.points), -1))
    return json.dumps(draw_icon(dataset.points @ np.eye(len(dataset.features), 2), codes, dataset.title).packed())
