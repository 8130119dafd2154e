"""Explore: the map, its build-up and the curve on one screen, with the details below."""

import json
from dataclasses import replace
from typing import Any

import streamlit as st

from dbviz.app import more, pictures, prose, sidebar, views
from dbviz.app.page import Page
from dbviz.app.screens.explore import details
from dbviz.app.visit import Visit
from dbviz.app.widgets import viewing
from dbviz.board.board import Board
from dbviz.choose_k import sweep
from dbviz.errors import InputError
from dbviz.explain import findings, pair
from dbviz.figures.map.small_curve import draw_curve
from dbviz.scene.scored import Scored
from dbviz.web import payloads


def _sidebar(visit: Visit) -> None:
    sidebar.scene(visit)
    more.panel(visit, _map_options)


def _map_options(visit: Visit) -> None:
    viewing(visit, st.toggle, "Hide scores for a vote", "hide_scores")
    viewing(visit, st.toggle, "Every pair and its ratio", "all_pairs")
    viewing(visit, st.toggle, "Size points by share of DBI", "shares")
    more.axes(visit)


def _player(visit: Visit, scored: Scored, curve: sweep.Sweep) -> None:
    view, clusters = visit.view, range(scored.partition.k)
    focus = view.focus if view.focus in clusters and not view.hide_scores else None
    against = view.against if focus is not None and view.against in clusters and view.against != focus else None
    options = replace(pictures.map_options(visit, (700, 520)), focus=focus, against=against)
    board = Board(visit.scene, options, pictures.bars_size(visit), "grab", view.shares)
    data = payloads.explorer(visit.editor, board, curve, hidden=view.hide_scores, present=view.present)
    views.mount(visit, "player", "player", data)
    if view.shares and pair.shares(scored) is None:
        prose.notices([pair.NO_SHARES])


def _show(visit: Visit) -> None:
    scene, view = visit.scene, visit.view
    plan = sweep.Plan.of(scene)
    curve, scored = sweep.so_far(plan), None
    try:
        scored = scene.scored()
    except InputError as error:
        prose.notices([str(error)], style="error")
        if curve.ranked("dbi"):
            drawing = json.dumps(draw_curve(curve, scene.setting, None, (560, 280)).packed())
            views.gallery(visit, "fallback-curve", [{"name": "curve", "drawing": drawing}], "tall")
    else:
        _player(visit, scored, curve)
    if curve.is_pending:
        # The map is already on its way to the browser; the curve fills in on the next runs.
        with st.sidebar, prose.progress("Fitting the curve", at_once=scene.is_large, redraw=True) as report:
            sweep.run(plan, report)
        st.rerun()
    if scored and not (view.present or view.hide_scores):
        prose.notices([findings.duplicates(scored.dataset)])
        details.show(visit, scored)


def _focus(visit: Visit, cluster: Any) -> None:
    visit.look(focus=None if cluster == visit.view.focus else cluster, against=None)


def _pair(visit: Visit, clusters: Any) -> None:
    first, second = clusters
    visit.look(focus=first, against=second)


PAGE = Page(
    "Explore",
    "explore",
    _sidebar,
    _show,
    {"focus": _focus, "pair": _pair, "hide": lambda visit, hidden: visit.look(hide_scores=hidden)},
)
