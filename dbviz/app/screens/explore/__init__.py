"""Explore: the map, its build-up and the curve on one screen, with the details below."""

import streamlit as st

from dbviz.app import components, prose, sidebar, stills
from dbviz.app.page import Page
from dbviz.app.screens.explore import details
from dbviz.app.visit import Visit
from dbviz.choose_k import sweep
from dbviz.errors import InputError
from dbviz.explain import findings, pair
from dbviz.scene.scored import Scored
from dbviz.tab import scene_choices, scene_pages


def _sidebar(visit: Visit) -> None:
    sidebar.for_scene(visit, scene_choices.more(visit, *scene_choices.map_options(visit)))


def _player(visit: Visit, scored: Scored, curve: sweep.Sweep) -> None:
    components.mount(visit, "player", "player", scene_pages.explore(visit, curve))
    if visit.view.shares and pair.shares(scored) is None:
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
            components.gallery(visit, "fallback-curve", [stills.plain_curve(curve, scene.setting)], "tall")
    else:
        _player(visit, scored, curve)
    if curve.is_pending and not visit.is_uploading:  # the dialog would have to wait for each fit
        # The map is already on its way to the browser; the curve fills in on the next runs.
        with st.sidebar, prose.progress("Fitting the curve", at_once=scene.is_large, redraw=True) as report:
            sweep.run(plan, report)
        st.rerun()
    if scored and not (view.present or view.hide_scores):
        prose.notices([findings.duplicates(scored.dataset)])
        details.show(visit, scored)


PAGE = Page("Explore", "explore", _sidebar, _show, {"detail": details.open_section}, has_steps=True)
