"""Calculator: a worked solution for typed points, the current scene, or the figures of an exam question."""

import streamlit as st

from dbviz.app import components, prose, sidebar
from dbviz.app.page import Page
from dbviz.app.screens.calculator import inputs, results
from dbviz.app.visit import Visit
from dbviz.errors import InputError
from dbviz.tab import scene_choices


def _sidebar(visit: Visit) -> None:
    if visit.homework.mode == "scene":
        sidebar.for_scene(visit, scene_choices.more(visit))
    else:
        prose.say(f"Choose “Current scene” to work through “{visit.scene.unscaled.title}” instead.", "aside")


def _show(visit: Visit) -> None:
    prose.style("calculator.css")
    inputs.choose_mode(visit)
    left, right = st.columns([1, 2], gap="large")
    # The button has a place of its own, so that a press lands while the page redraws for what was just typed.
    boxes, button, options = left.container(), left.container(), left.container()
    with button, st.container(horizontal=True):
        if visit.homework.mode != "scene":
            st.button("Solve", type="primary")  # a phone has no Ctrl+Enter
        results.download_button(visit)
    try:
        with boxes:
            sheet, partitions = inputs.ask(visit, options)
    except InputError as error:
        visit.homework.download = None
        with right:
            prose.notices([str(error)], style="error")
        return
    with right:
        results.show(visit, sheet, partitions)
    with options:
        if sheet.convention_matters:
            components.controls(visit, "convention", *scene_choices.convention(visit))
    with left:
        results.deliver(visit, sheet)


PAGE = Page("Calculator", "calculator", _sidebar, _show)
