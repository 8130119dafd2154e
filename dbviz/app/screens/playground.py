"""Playground: move the geometry and watch the ratios respond."""

import streamlit as st

from dbviz.app import components, more, prose, sidebar
from dbviz.app.page import Page
from dbviz.app.visit import Visit
from dbviz.app.widgets import bound
from dbviz.errors import InputError
from dbviz.tab import scene_pages


def _sidebar(visit: Visit) -> None:
    sidebar.scene(visit)
    titles = scene_pages.CHALLENGE_TITLES
    chosen = visit.view.challenge if visit.view.challenge in titles else ""
    bound(visit, st.selectbox, "Challenge", "challenge", chosen, visit.choose_challenge, options=titles)
    more.panel(visit)


def _show(visit: Visit) -> None:
    if task := scene_pages.task(visit):
        components.mount(visit, "task", "task", task)
    try:
        components.mount(visit, "board", "board", scene_pages.playground(visit))
    except InputError as error:
        prose.notices([str(error)], style="error")


PAGE = Page("Playground", "playground", _sidebar, _show)
