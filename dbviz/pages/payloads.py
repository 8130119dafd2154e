"""What each view is given. ``web/payloads.d.ts`` declares the same shapes, and a test holds the two together.

A large part travels as a JSON string, which is made once and which a view can tell at a glance is unchanged.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NotRequired, TypedDict

from dbviz.board import watch_kmeans
from dbviz.board.board import Board
from dbviz.board.editor import Editor
from dbviz.board.picture import DoubtfulRow, Picture, PointCard, packed
from dbviz.cache import remembered
from dbviz.choose_k.sweep import Sweep
from dbviz.figures.map import build_up
from dbviz.figures.map.build_up import Frame
from dbviz.figures.map.captions import readout
from dbviz.figures.map.small_curve import draw_curve
from dbviz.figures.svg.marks import Mark, PackedDrawing, PackedMark, Size, short_names
from dbviz.figures.svg.viewport import HOME
from dbviz.pages.state import PageName
from dbviz.scene.scored import Scored


class CitedFrame(TypedDict):
    step: str
    layers: dict[str, list[int]]  # positions in the script's marks
    bars: list[int]
    caption: str


class Script(TypedDict):
    picture: Picture
    frames: list[CitedFrame] | None  # empty while the scores are hidden, and None until they are asked for
    marks: list[PackedMark]
    opens_at: int | None  # a frame; with none, the picture at rest


class Explorer(TypedDict):
    present: bool
    step: str  # that the link names
    edited: bool
    notice: str  # about the dataset, where the sidebar is out of sight
    family: str | None  # while this stays, so does the picture for each place on the curve
    point: PointCard | None
    doubtful: list[DoubtfulRow] | None


class PlayerData(TypedDict):
    title: str
    script: str  # a Script
    curve: PackedDrawing | None
    keys: bool  # whether it reports clicks, and a clicker drives it from anywhere on the page
    chosen: Literal["cluster", "pair"] | None  # what the map shows alone
    explorer: NotRequired[Explorer]  # where Python can answer questions about the map


class Stop(TypedDict):
    """One scene of a page that has no Python behind it."""

    setting: float | None  # where it lies on the curve
    player: PlayerData
    notes: str  # HTML


class BoardData(TypedDict):
    picture: str  # a Picture
    names: Sequence[str]
    selected: int
    rival: int
    shading: str | None
    unavailable: list[str]  # commands
    start: int | None  # of a k-means run that is shown in place of the board
    kmeans: PlayerData | None


class Card(TypedDict, total=False):
    """One figure of a gallery: a drawing or a Plotly chart."""

    name: str
    title: str
    note: str
    subject: str  # its title once saved, where that is not the scene on the page
    drawing: str  # a PackedDrawing
    plot: str
    pickable: bool  # a click on the chart reports its x as a "setting"
    choice: float | str  # a click on the card reports this
    chosen: bool


class GalleryData(TypedDict):
    cards: list[Card]
    style: str
    event: str  # the name under which a card's choice is reported


class Control(TypedDict, total=False):
    """``tab/controls.py`` makes these."""

    kind: Literal[
        "menu",
        "list",
        "slider",
        "number",
        "text",
        "box",
        "switch",
        "button",
        "words",
        "copy",
        "pictures",
        "row",
        "fold",
    ]
    label: str
    style: str
    event: str
    value: object
    options: list[tuple[object, str]]  # values with their titles
    least: int
    most: int
    lines: int
    hint: str
    cards: list[Card]
    parts: "list[Control]"


class ControlsData(TypedDict):
    controls: list[Control]


class ShellData(TypedDict):
    page: str
    pages: dict[PageName, str]  # titles by name
    title: str  # of the scene
    present: bool
    bare: bool
    narrow: bool


def script(picture: Picture, frames: Sequence[Frame], opens_at: int | None = None) -> Script:
    """Frames share most marks, so each is sent once and cited by number."""
    numbers: dict[Mark, int] = {}

    def cite(marks: list[Mark]) -> list[int]:
        return [numbers.setdefault(mark, len(numbers)) for mark in marks]

    cited = [
        CitedFrame(
            step=frame.step,
            layers={name: cite(marks) for name, marks in frame.layers.items()},
            bars=cite(frame.bars.marks),
            caption=frame.caption,
        )
        for frame in frames
    ]
    return {"picture": picture, "frames": cited, "marks": [mark.packed() for mark in numbers], "opens_at": opens_at}


@remembered
def _build_up(board: Board, hidden: bool, frames: bool) -> str:
    picture = board.at_rest()
    if not (hidden or frames):
        return json.dumps(script(picture, []) | {"frames": None})
    if not hidden:
        return json.dumps(script(picture, build_up.frames(board.layout, board.bars_size)))
    picture["layers"] |= packed(build_up.concealed(board.layout) | {"handles": []})
    picture["bars"] |= {"marks": [], "summary": "Hidden."}
    picture |= {"readout": readout(board.scored, hidden=True), "summary": "Clusters, with scores hidden."}
    return json.dumps(script(picture, []))


@remembered
def _small_curve(curve: Sweep, setting: float, given: Scored | None, size: Size) -> PackedDrawing:
    return draw_curve(curve, setting, given, size).packed()


def player(
    board: Board, curve: Sweep | None = None, *, hidden: bool = False, keys: bool = False, frames: bool = True
) -> PlayerData:
    """The map and its build-up, for the app, a lesson, the handout or a notebook."""
    scene, options, drawn = board.scene, board.options, None
    if curve and not hidden:
        drawn = _small_curve(curve, scene.setting, board.scored if scene.is_given else None, board.bars_size)
    return {
        "title": scene.description,
        "script": _build_up(board, hidden, frames),
        "curve": drawn,
        "keys": keys,
        "chosen": None if options.focus is None else "cluster" if options.against is None else "pair",
    }


@remembered
def _kmeans_script(board: Board, start: int) -> str:
    story, (width, height) = watch_kmeans.moments(board.scored, start), board.bars_size
    size, picture = (width, 2 * height), board.at_rest()
    frames = [
        Frame(
            moment.step.kind,
            watch_kmeans.draw_moment(board.layout, story, now),
            watch_kmeans.draw_traces(story, now, size),
            watch_kmeans.caption(story, now),
        )
        for now, moment in enumerate(story)
    ]
    picture |= {"layers": {"grid": picture["layers"]["grid"], "points": [], "lines": []}, "readout": ""}
    picture |= {"bars": frames[-1].bars.packed(), "summary": "k-means, one step at a time."}
    return json.dumps(script(picture, frames, opens_at=0))


def kmeans(board: Board, start: int) -> PlayerData:
    """k-means from one start, to be stepped through."""
    flat = replace(board, use="edit", options=replace(board.options, zoom=HOME, focus=None, against=None))
    title = f"k-means with k = {flat.scored.partition.k}, from start {start}"
    return {"title": title, "script": _kmeans_script(flat, start), "curve": None, "keys": True, "chosen": None}


def playground(editor: Editor, board: Board, start: int | None = None) -> BoardData:
    history, selected = editor.history, board.selected or 0
    able = {"undo": history.can_undo, "redo": history.undone, "reset": history.can_reset}
    return {
        "picture": json.dumps(editor.picture(board)),
        "names": short_names(board.scored.names, 18),
        "selected": selected,
        "rival": int(board.scored.result.rivals[selected]),
        "shading": editor.shading,
        "unavailable": [name for name, is_able in able.items() if not is_able],
        "start": start,
        "kmeans": None if start is None else kmeans(board, start),
    }
