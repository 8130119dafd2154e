"""Explore: the map, its build-up and the curve on one screen, with the details below."""

from dataclasses import replace

from dbviz.board.board import Board
from dbviz.board.points import card, doubtful
from dbviz.choose_k.sweep import Plan, Sweep
from dbviz.errors import InputError
from dbviz.explain import findings, pair
from dbviz.figures.map.captions import followed
from dbviz.figures.svg.viewport import HOME
from dbviz.pages import boards, parts, payloads, scene_controls, stills
from dbviz.pages.controls import listing
from dbviz.pages.parts import Parts
from dbviz.pages.payloads import PlayerData
from dbviz.pages.state import State
from dbviz.scene.scored import Scored
from dbviz.scene.view import Detail

IN_SHORT = (
    "A cluster’s centroid is the mean of its points. Its scatter is their mean distance from that centroid.",
    "The separation of two clusters is the distance between their centroids.",
    "Their ratio is the sum of their scatters, divided by their separation. It is large when they are wide and close.",
    "A cluster’s largest ratio is with its worst rival. The index is the mean of these largest ratios.",
    "Use it to compare clusterings of the same points. No value is “good” by itself.",
)
_DETAILS: dict[Detail, str] = {"": "In short", "profiles": "What the clusters are", "numbers": "The numbers"}
_DETAILS_OF_THE_APP: dict[Detail, str] = {"pair": "Why this pair?", "downloads": "Take it away"}


def describe(state: State) -> Parts:
    options = scene_controls.more(state, *scene_controls.map_options(state))
    yield parts.sidebar(*scene_controls.for_scene(state), options)
    try:
        scored = state.scene.scored()
    except InputError as error:
        yield from parts.notices("refusal", [str(error)], "error")
        if (curve := boards.curve_of(state)) and curve.ranked("dbi"):
            yield parts.gallery("fallback-curve", [stills.plain_curve(curve, state.scene.setting)], "tall")
        return
    board = boards.board_of(state)
    assert board
    yield parts.main("player", _player(state, board, boards.curve_of(state)))
    if state.view.shares and pair.shares(scored) is None:
        yield from parts.notices("no-shares", [pair.NO_SHARES])
    if shows_details(state):
        yield from _details(state, scored)


def shows_details(state: State) -> bool:
    return not (state.view.present or state.view.hide_scores)


def explained_pair(state: State) -> tuple[int, int]:
    """The pair that "Why this pair?" is about, which is the one that the map points to."""
    scored = state.scene.scored()
    return followed(scored, *state.view.chosen(scored.partition.k))


def choose_against(state: State, cluster: int) -> State:
    return state.with_view(focus=explained_pair(state)[0], against=cluster)


def _player(state: State, board: Board, curve: Sweep | None) -> PlayerData:
    view, editor = state.view, state.editor
    has_frames = bool(state.wants_frames or view.present or view.step)
    data = payloads.player(board, curve, hidden=view.hide_scores, keys=True, frames=has_frames)
    options = replace(board.options, focus=None, against=None)
    family = hash((Plan.of(board.scene).digest, options, board.bars_size, board.shares))
    data["explorer"] = {
        "present": view.present,
        "step": view.step,
        "family": str(family) if curve and not curve.is_pending and options.zoom == HOME else None,
        "notice": scene_controls.about_dataset(state) if state.is_narrow else "",
        "edited": editor.history.can_reset,
        "point": card(board, editor.pinned_row(board), state.identify),
        "doubtful": doubtful(board, state.identify) if state.lists_doubtful and shows_details(state) else None,
    }
    return data


def _details(state: State, scored: Scored) -> Parts:
    """The app draws its own two sections, with Streamlit and Plotly."""
    titles = _DETAILS | _DETAILS_OF_THE_APP if state.host.is_app else _DETAILS
    opened = state.view.detail if state.view.detail in titles else ""
    yield from parts.notices("duplicates", [findings.duplicates(scored.dataset)])
    yield parts.controls("details", listing("Details", "detail", opened, titles, "tabs"))
    if opened == "":
        yield parts.text("detail", parts.bullets_html(IN_SHORT))
    elif opened in _DETAILS:
        from dbviz.pages import detail_tables  # a published site need not wait for it to start

        table = detail_tables.profiles if opened == "profiles" else detail_tables.numbers
        yield parts.text("detail", table(state))
