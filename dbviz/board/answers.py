"""Answers to a browser's quick questions about a board. They change nothing."""

from dataclasses import replace

from dbviz.board.board import Board
from dbviz.board.picture import Picture
from dbviz.board.points import card, nearest_row, row_after
from dbviz.board.requests import Question
from dbviz.choose_k.sweep import Sweep
from dbviz.datasets.dataset import Identify
from dbviz.figures.map.small_curve import draw_curve


def answer(question: Question, board: Board, curve: Sweep | None, identify: Identify | None) -> Picture:
    """Raises InputError for a gesture that would change nothing."""
    board = question.picture_of(board)
    if question.gesture:
        return board.during(question.gesture)
    if question.setting:
        return _elsewhere(board, curve, question.setting)
    if question.at:
        return {"point": card(board, nearest_row(board.layout, complex(*question.at)), identify)}
    if question.step:
        return {"point": card(board, row_after(board.layout, question.row, question.step), identify)}
    return board.at_rest()


def _elsewhere(board: Board, curve: Sweep | None, setting: float) -> Picture:
    """What a click on the curve will show, so that the browser can have it ready. No question starts a fit."""
    if not curve or setting not in (trial.setting for trial in curve.ranked("dbi")):
        return {}
    there = replace(board, scene=board.scene.at(setting), options=replace(board.options, focus=None, against=None))
    drawn = draw_curve(curve, setting, None, board.bars_size)
    return there.at_rest() | {"title": there.scene.description, "curve": drawn.packed()}
