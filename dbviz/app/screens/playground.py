"""Playground: move the geometry and watch the ratios respond."""

import streamlit as st

from dbviz.app import more, pictures, prose, sidebar, views
from dbviz.app.page import Page
from dbviz.app.screens import learn
from dbviz.app.visit import Visit
from dbviz.app.widgets import bound
from dbviz.board.board import Board
from dbviz.datasets.presets import presets
from dbviz.errors import InputError
from dbviz.learn.challenges import CHALLENGES
from dbviz.scene.scene import Scene
from dbviz.web import payloads


def _sidebar(visit: Visit) -> None:
    def start(name: str) -> None:
        if name and (preset := presets(visit.settings.content).items.get(CHALLENGES[name].preset)):
            visit.go(Scene.of_preset(CHALLENGES[name].preset, preset))
        visit.look(challenge=name)

    sidebar.scene(visit)
    titles = {"": "None"} | {name: challenge.title for name, challenge in CHALLENGES.items()}
    chosen = visit.view.challenge if visit.view.challenge in titles else ""
    bound(visit, st.selectbox, "Challenge", "challenge", chosen, start, options=titles)
    more.panel(visit)


def _show(visit: Visit) -> None:
    learn.show_task(visit)
    options, challenge = pictures.map_options(visit, (700, 560), (600, 400)), CHALLENGES.get(visit.view.challenge)
    board = Board(visit.scene, options, pictures.bars_size(visit), "edit", challenge=challenge)
    try:
        views.mount(visit, "board", "board", payloads.playground(visit.editor, board, visit.view.start))
    except InputError as error:
        prose.notices([f"This scene cannot go on the board. {error}"], style="error")


PAGE = Page("Playground", "playground", _sidebar, _show, {"watch": lambda visit, start: visit.look(start=start)})
