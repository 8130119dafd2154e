"""What Explore and the Playground show a tab, on any host."""

from dataclasses import replace

from dbviz.board.board import Board
from dbviz.choose_k.sweep import Sweep
from dbviz.errors import InputError
from dbviz.learn.challenges import CHALLENGES
from dbviz.tab import payloads, slides
from dbviz.tab.payloads import BoardData, PlayerData
from dbviz.tab.tab import Tab

IN_SHORT = (
    "A cluster’s centroid is the mean of its points. Its scatter is their mean distance from that centroid.",
    "Two clusters’ separation is the distance between their centroids.",
    "Their ratio is the two scatters added, divided by the separation. Wide and close makes it large.",
    "Each cluster keeps its largest ratio, the one with its worst rival. The index is the mean of those.",
    "Use it to compare clusterings of the same points. No value is “good” by itself.",
)


def explore(tab: Tab, curve: Sweep | None) -> PlayerData:
    view, k = tab.view, tab.scene.scored().partition.k
    focus, against = (None, None) if view.hide_scores else view.chosen(k)
    options = replace(tab.map_options((700, 520)), focus=focus, against=against)
    board = Board(tab.scene, options, tab.bars_size, "grab", view.shares)
    return payloads.explorer(tab.editor, board, curve, view, tab.about if tab.narrow else "")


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
