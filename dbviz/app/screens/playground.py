"""Playground: move the geometry and watch the ratios respond."""

from dbviz.app import components, prose, sidebar
from dbviz.app.page import Page
from dbviz.app.visit import Visit
from dbviz.errors import InputError
from dbviz.tab import scene_choices, scene_pages


def _sidebar(visit: Visit) -> None:
    sidebar.for_scene(visit, scene_choices.challenge(visit), scene_choices.more(visit))


def _show(visit: Visit) -> None:
    if task := scene_pages.task(visit):
        components.mount(visit, "task", "task", task)
    try:
        components.mount(visit, "board", "board", scene_pages.playground(visit))
    except InputError as error:
        prose.notices([str(error)], style="error")


PAGE = Page("Playground", "playground", _sidebar, _show)
