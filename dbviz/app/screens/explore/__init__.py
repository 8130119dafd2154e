"""Explore: fitting the rest of the curve, and the details that only the app has."""

import streamlit as st

from dbviz.app import downloads, prose
from dbviz.app.screens.explore import details
from dbviz.app.visit import Visit
from dbviz.choose_k import sweep
from dbviz.errors import InputError
from dbviz.pages import explore
from dbviz.scene.scene import Scene

_SECTIONS = {"profiles": downloads.beside_profiles, "pair": details.why_this_pair, "downloads": downloads.show}


def show(visit: Visit) -> None:
    state = visit.state
    if not state.is_uploading:  # the dialog would have to wait for each fit
        _fill_in_curve(state.scene)
    if not (explore.shows_details(state) and state.view.detail in _SECTIONS):
        return
    try:
        scored = state.scene.scored()
    except InputError:  # the page has said why
        return
    _SECTIONS[state.view.detail](visit, scored)


def _fill_in_curve(scene: Scene) -> None:
    """The map is already on its way to the browser. The next runs bring the curve, and then its yardstick."""
    curve = sweep.so_far(plan := sweep.Plan.of(scene))
    if curve.is_pending:
        with st.sidebar, prose.progress("Fitting the curve", at_once=scene.is_large, redraw=True) as report:
            sweep.run(plan, report)
        st.rerun()
    if curve.lacks_yardstick and not scene.edits:
        sweep.measured(plan, curve)
        st.rerun()
