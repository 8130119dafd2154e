"""Every event that a view can report, and what it does to the state.

An event's value is checked once, against its kind in the table. After that an InputError is a refusal that the visitor
can read, and any other exception is a bug.
"""

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError
from pydantic_core import to_json

from dbviz.board import answers
from dbviz.board.board import Board
from dbviz.board.editor import Editor
from dbviz.board.requests import Command, FinishedGesture, Pin, Question, ZoomRequest
from dbviz.board.shading import Shading
from dbviz.calculator.homework import BOXES
from dbviz.datasets.generators import Recipe
from dbviz.datasets.scaling import Scaling
from dbviz.errors import InputError
from dbviz.fits import NotPublished
from dbviz.learn.progress import Answer, PracticeSet, Prediction
from dbviz.pages import boards, choose_k, explore, homework_events, navigation, scene_events
from dbviz.pages.state import PageName, State
from dbviz.scene.scene import Scene
from dbviz.scene.view import View
from dbviz.schema import ClusterCount, Model, Seed

BUG = "Something went wrong in dbviz, so that did nothing. Your work is as it was."
_log = logging.getLogger(__name__)

_Text = Annotated[str, Field(max_length=1000)]
_Position = Annotated[int, Field(ge=0, lt=10_000)]
_Setting = Annotated[float, Field(gt=0, allow_inf_nan=False)]


@dataclass(frozen=True)
class Event:
    kind: Any  # of its value
    change: Callable[[State, Any], State]
    is_automatic: bool = False  # the browser sends it by itself, so it leaves the notices on screen

    @cached_property
    def checker(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.kind)


def _kind(model: type[Model], name: str) -> Any:
    return model.model_fields[name].rebuild_annotation()


def _sets_view(name: str) -> Event:
    return Event(_kind(View, name), lambda state, value: state.with_view(**{name: value}))


def _sets_scene(name: str) -> Event:
    return Event(_kind(Scene, name), lambda state, value: state.with_scene(state.scene.but(**{name: value})))


def _on_scene(kind: Any, change: Callable[[Scene, Any], Scene]) -> Event:
    return Event(kind, lambda state, value: state.with_scene(change(state.scene, value)))


def _on_board(kind: Any, change: Callable[[Editor, Board, Any], Editor]) -> Event:
    def handle(state: State, value: Any) -> State:
        return boards.at_the_board(state, lambda editor, board: change(editor, board, value))

    return Event(kind, handle)


EVENTS: dict[str, Event] = {
    # Around every page
    "page": Event(PageName, lambda state, page: state.but(page=page)),
    "address": Event(str, lambda state, address: navigation.follow(state, navigation.parse_address(address))),
    "narrow": Event(bool, lambda state, is_narrow: state.but(is_narrow=is_narrow), is_automatic=True),
    "hello": Event(None, lambda state, _: state, is_automatic=True),
    "present": _sets_view("present"),
    # The scene
    "dataset": Event(_Text, scene_events.choose_dataset),
    "resume": Event(_Position, scene_events.resume),
    "upload": Event(bool, lambda state, is_open: state.but(is_uploading=is_open)),
    "forget-table": Event(None, lambda state, _: state.but(tables=replace(state.tables, wanted=None))),
    **{
        f"recipe-{name}": Event(_kind(Recipe, name), partial(scene_events.change_recipe, name))
        for name in Recipe.model_fields
    },
    "scaling": _on_scene(Scaling, Scene.with_scaling),
    "clusters": Event(_Text, scene_events.choose_clusters),
    "setting": Event(_Setting, scene_events.choose_setting),
    **{name: _sets_scene(name) for name in ("min_samples", "keep_noise", "seed")},
    "convention": Event(_Text, scene_events.choose_convention),
    **{name: Event(_Text, partial(scene_events.type_order, name)) for name in ("p", "q")},
    # The map
    **{name: _sets_view(name) for name in ("hide_scores", "all_pairs", "shares", "step", "detail")},
    "plane": Event(scene_events.Plane, scene_events.choose_plane),
    "across": Event(_Position, partial(scene_events.choose_axis, "across", "up")),
    "up": Event(_Position, partial(scene_events.choose_axis, "up", "across")),
    "focus": Event(_Position | None, scene_events.toggle_focus),
    "pair": Event(tuple[_Position, _Position], lambda state, pair: state.with_view(focus=pair[0], against=pair[1])),
    "against": Event(_Position, explore.choose_against),
    "frames": Event(None, lambda state, _: state.but(wants_frames=True)),
    "doubtful": Event(bool, lambda state, is_listed: state.but(lists_doubtful=is_listed)),
    # The board
    "gesture": _on_board(FinishedGesture, Editor.after_gesture),
    "command": _on_board(Command, Editor.after_command),
    "zoom": _on_board(ZoomRequest, Editor.zoomed),
    "pin": _on_board(Pin, Editor.pinning),
    "select": _on_board(_Position, lambda editor, _, cluster: replace(editor, selected=cluster)),
    "shading": _on_board(Shading | None, lambda editor, _, shading: replace(editor, shading=shading)),
    "watch": Event(Seed | None, boards.watch_kmeans),
    "challenge": Event(_kind(View, "challenge"), scene_events.choose_challenge),
    # Choose k
    **{name: _sets_view(name) for name in ("reference", "resample")},
    "tab": Event(_kind(View, "tab"), choose_k.open_tab),
    "explore-shown": Event(None, lambda state, _: choose_k.explore_shown(state)),
    "method": Event(_Position, scene_events.pick_method),
    "k_min": _on_scene(ClusterCount, lambda scene, low: scene.with_range(low, scene.k_max)),
    "k_max": _on_scene(ClusterCount, lambda scene, high: scene.with_range(scene.k_min, high)),
    # The Calculator
    **{name: _sets_view(name) for name in ("mode", "compare")},
    **{f"homework-{box}": Event(str, partial(homework_events.type_in, box)) for box in BOXES},
    "homework-roles": Event(homework_events.RoleChoice, homework_events.choose_role),
    "homework-example": Event(homework_events.ExampleNumber, homework_events.load_example),
    "homework-copy": Event(None, lambda state, _: homework_events.copy_scene(state)),
    "homework-back": Event(None, lambda state, _: homework_events.take_back(state)),
    # Learn
    "lesson": Event(_kind(View, "lesson"), lambda state, name: navigation.turn(state, (name, 0))),
    "turn": Event(tuple[_kind(View, "lesson"), _kind(View, "slide")], navigation.turn),  # type: ignore[misc]
    "open-slide": Event(None, lambda state, _: boards.open_in_playground(state)),
    "predict": Event(Prediction, lambda state, made: state.but(progress=state.progress.with_prediction(made))),
    "answer": Event(Answer, lambda state, given: state.but(progress=state.progress.with_answer(given))),
    "set": Event(PracticeSet, lambda state, chosen: state.with_view(practice=chosen.seed, topic=chosen.topic)),
}


def apply(state: State, name: str, sent: object = None) -> State:
    """``name`` and ``sent`` are whatever the browser sent."""
    if (event := EVENTS.get(name)) is None:
        _log.warning("There is no event %r.", name[:40])
        return state
    try:
        value = event.checker.validate_python(sent)
    except ValidationError as error:
        _log.warning("The event %r was ignored: %s", name, error.errors()[0]["msg"])
        return state
    before = state if event.is_automatic or not state.notices else state.but(notices=())
    return guarded(state, name, lambda: event.change(before, value))


def guarded(state: State, name: str, change: Callable[[], State]) -> State:
    """The changed state, or else this one with the reason."""
    try:
        return change()
    except (InputError, NotPublished) as refusal:
        return state.but(notices=(str(refusal),))
    except Exception:
        _log.exception("The event %r failed.", name)
        return state.but(notices=(BUG,))


def answer(state: State, sent: str) -> str:
    """A quick question about the board, and its answer, as JSON. That is empty if the question has none."""
    try:
        question = Question.model_validate_json(sent)
    except ValidationError as error:
        _log.warning("A question was ignored: %s", error.errors()[0]["msg"])
        return "{}"
    try:
        board = boards.board_of(state)
        curve = boards.curve_of(state) if question.setting else None
        return to_json(answers.answer(question, board, curve, state.identify) if board else {}).decode()
    except InputError:  # the same gesture is refused aloud when it ends
        return "{}"
    except Exception:  # the socket stays open, and the event that ends the gesture tells the visitor
        _log.exception("A question failed.")
        return "{}"
