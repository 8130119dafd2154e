"""Explore: the map, its build-up and the curve on one screen, with the details below."""

import streamlit as st

from dbviz.app import components, details, pictures, prose, session, stage
from dbviz.choose_k import sweep
from dbviz.errors import InputError
from dbviz.explain import findings

visit = session.current()
scene, view = visit.scene, visit.view
found = sweep.so_far(*scene.sweep_plan)
scored = None
try:
    scored = scene.scored()
except InputError as error:
    prose.notices([str(error)], style="error")
    if found and found.ranked("dbi"):
        curve = {"name": "curve", "plot": pictures.small_curve(scene, None, found), "pickable": True}
        components.gallery("fallback-curve", [curve], "tall")
else:
    stage.show(scored, found)

if found is None:
    # The map is already on its way to the browser; the curve joins it on the next run.
    with st.sidebar, prose.progress("Fitting the curve", at_once=scene.is_large) as report:
        sweep.run(*scene.sweep_plan, report)
    st.rerun()
if scored and not (view.present or view.hide_scores):
    prose.notices([findings.duplicates(scored.dataset)])
    details.show(scene, scored)
