"""One person at the board: what their gestures and buttons do, and the answers to their questions.

Every host uses this as it is. What a browser sends is validated here, and nonsense raises ValueError.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter
from pydantic_core import to_json

from dbviz.board.board import Board
from dbviz.board.gestures import Gesture, Pixel, interpret
from dbviz.board.history import History
from dbviz.board.picture import Picture
from dbviz.board.points import RowNamer, card, nearest_row, row_after
from dbviz.board.shading import Shading
from dbviz.choose_k.sweep import Sweep
from dbviz.errors import InputError
from dbviz.figures.map.small_curve import draw_curve
from dbviz.figures.svg.viewport import HOME, Zoom
from dbviz.scene import edits
from dbviz.scene.grouping import Grouping
from dbviz.scene.scene import Scene
from dbviz.schema import Model, Seed
from dbviz.wording import index

_Shift = Annotated[float, Field(ge=-1e8, le=1e8)]
_Zoom = tuple[Annotated[float, Field(ge=0.05, le=1e4)], _Shift, _Shift]


class Command(Model):
    name: Literal["undo", "redo", "reset", "recluster", "merge", "delete", "settle"]
    into: edits.Index = 0  # for a merge
    start: Seed = 0  # of the k-means run to settle on


class Question(Model):
    """What would this gesture or setting give? What point lies here, or next to that row? Or only: this zoom?"""

    zoom: _Zoom = HOME
    gesture: Gesture | None = None
    at: tuple[Pixel, Pixel] | None = None
    step: Literal[-1, 1] | None = None
    row: edits.Index | None = None
    setting: float | None = None  # a place on the curve


@dataclass
class Editor:
    history: History
    board: Board | None = None  # as last shown
    curve: Sweep | None = None  # beside it
    selected: int = 0
    shading: Shading | None = None
    sends_frames: bool = True  # the build-up is most of a scene's bytes, so a host may wait to be asked for it
    lists_doubtful: bool = False
    namer: RowNamer | None = None  # for their own table
    _zoom: tuple[object, Zoom] = (None, HOME)  # with the plane that it was made on
    _row: tuple[object, int | None] = (None, None)  # the marked point, with the data that it is a row of
    _last_edit: tuple[Scene, Scene, str] | None = None  # before, after and a remark

    def show(self, board: Board) -> Board:
        """The page's board, with this person's zoom, chosen cluster and shading."""
        plane, zoom = self._zoom
        options = replace(board.options, zoom=zoom if plane == _plane(board) else HOME)
        board = replace(board, options=options)
        if board.use == "edit":
            self.selected = min(self.selected, board.scored.partition.k - 1)
            board = replace(board, selected=self.selected, shading=self.shading)
        self.board = board
        return board

    def forget_tables(self) -> None:
        """Let go of every table of the visitor's but the one in the current scene."""
        self.history.forget_tables()
        self.board = self._last_edit = None

    @property
    def row(self) -> int | None:
        data, row = self._row
        return row if self.board and data == self.board.scored.dataset.digest else None

    def picture(self, board: Board) -> Picture:
        """The board at rest, with what the last edit did to it."""
        before, remark = None, ""
        if self._last_edit and self._last_edit[1] is board.scene:
            was, _, remark = self._last_edit
            if was is not board.scene and was.source is board.scene.source:
                before = replace(board, scene=was).scored
        if (features := len(board.scene.unscaled.features)) > 2:
            remark += (
                f" The board holds a 2-D view of {features} features. That is a different dataset with its own "
                f"score; on all the features the index is {index(board.scene.scored().result.score)}."
            )
        return board.at_rest(before, remark)

    @property
    def events(self) -> dict[str, Callable[[Any], None]]:
        return {
            "gesture": lambda value: self._narrated(self._perform, Gesture.model_validate(value)),
            "command": lambda value: self._narrated(self._obey, Command.model_validate(value)),
            "select": lambda value: setattr(self, "selected", _checked(edits.Index, value)),
            "shading": lambda value: setattr(self, "shading", _checked(Shading | None, value)),
            "zoom": self._set_zoom,
            "frames": lambda _: setattr(self, "sends_frames", True),
            "doubtful": lambda value: setattr(self, "lists_doubtful", _checked(bool, value)),
            "row": self._mark,
        }

    def answer(self, text: str) -> str:
        """An empty answer means that the question makes no sense."""
        try:
            return to_json(self._answer(Question.model_validate_json(text))).decode()
        except ValueError:
            return "{}"

    def _answer(self, question: Question) -> Picture:
        if (board := self.board) is None:
            return {}
        if question.zoom != board.options.zoom:
            board = replace(board, options=replace(board.options, zoom=question.zoom))
        if question.gesture:
            return board.during(question.gesture)
        if question.setting:
            return _elsewhere(board, self.curve, question.setting)
        if question.at:
            return {"point": card(board, nearest_row(board.layout, complex(*question.at)), self.namer)}
        if question.step:
            return {"point": card(board, row_after(board.layout, question.row, question.step), self.namer)}
        return board.at_rest()

    def _current(self) -> Board:
        if self.board is None:
            raise InputError("There is no board on this page.")
        return self.show(replace(self.board, scene=self.history.scene))

    def _set_zoom(self, value: object) -> None:
        self._zoom = _plane(self._current()), _checked(_Zoom, value)

    def _mark(self, value: object) -> None:
        """A row, a place on the map, or nothing."""
        board, where = self._current(), _checked(edits.Index | tuple[Pixel, Pixel] | None, value)
        row = nearest_row(board.layout, complex(*where)) if isinstance(where, tuple) else where
        self._row = board.scored.dataset.digest, row

    def _narrated(self, change: Callable[[Board, Any], str], request: Model) -> None:
        """Make a change, keeping what the board needs to say what it did, or why it could not."""
        before = self.history.scene
        try:
            remark = change(self._current(), request)
        except InputError as error:
            remark = f"Nothing changed. {error}"
        self._last_edit = before, self.history.scene, remark

    def _apply(self, board: Board, edit: edits.Edit) -> None:
        self.history.go(board.to_edit().edited(edit))

    def _perform(self, board: Board, gesture: Gesture) -> str:
        edit, remark = interpret(gesture, board.layout, self.selected)
        self._apply(board, edit)
        if gesture.kind == "paint":
            self.selected = board.scored.partition.k
        elif gesture.cluster is not None:
            self.selected = gesture.cluster
        return remark

    def _obey(self, board: Board, command: Command) -> str:
        match command.name:
            case "undo":
                self.history.undo()
            case "redo":
                self.history.redo()
            case "reset":
                self.history.reset()
            case "recluster":
                self._apply(board, edits.Adopt(grouping=Grouping(k=board.scored.partition.k, seed=board.scene.seed)))
            case "settle":
                self._apply(board, edits.Settle(start=command.start))
            case "merge":
                self._apply(board, edits.Merge(cluster=self.selected, into=command.into))
            case "delete":
                self._apply(board, edits.Delete(cluster=self.selected))
        return ""


def _elsewhere(board: Board, curve: Sweep | None, setting: float) -> Picture:
    """What a click on the curve will show, so that the browser can have it ready. No question starts a fit."""
    if not curve or setting not in (trial.setting for trial in curve.ranked("dbi")):
        return {}
    there = replace(board, scene=board.scene.at(setting), options=replace(board.options, focus=None, against=None))
    drawn = draw_curve(curve, setting, None, board.bars_size)
    return there.at_rest() | {"title": there.scene.description, "curve": drawn.packed()}


def _checked(kind: Any, value: object) -> Any:
    return TypeAdapter(kind).validate_python(value)


def _plane(board: Board) -> object:
    """A zoom belongs to one view of one dataset."""
    scene, options = board.scene, board.options
    is_fixed = board.editable is not None
    return (
        (scene.original.digest, scene.standardize, options.size, options.axes),
        (options.focus, options.against) if options.against is not None else None,
        None if is_fixed else board.scored.partition.digest,
    )
