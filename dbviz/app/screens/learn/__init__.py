"""Learn: the lessons, with practice and a reference beside them."""

import streamlit as st

from dbviz.app import prose
from dbviz.app.page import Page
from dbviz.app.screens.learn import practice, slides
from dbviz.app.screens.learn.slides import PRACTICE, REFERENCE, place
from dbviz.app.visit import Visit
from dbviz.app.widgets import bound
from dbviz.learn import lesson


def _sidebar(visit: Visit) -> None:
    available = lesson.lessons(visit.settings.content)
    titles = {name: f"{number}\\. {item.title}" for number, (name, item) in enumerate(available.items.items(), 1)}
    titles |= {PRACTICE: "**Practice**", REFERENCE: "**Reference**"}
    bound(
        visit,
        st.radio,
        "Lessons",
        "lesson",
        place(visit),
        lambda name: visit.look(lesson=name, slide=0),
        options=titles,
    )
    prose.notices(available.faults, style="error")
    if visit.view.lesson not in ("", place(visit)):
        prose.notices([f"There is no lesson “{visit.view.lesson[:40]}”, so this is the first."])


def _show(visit: Visit) -> None:
    if place(visit) == PRACTICE:
        practice.show(visit)
    elif place(visit) == REFERENCE:
        with st.container(width=820):
            st.markdown(lesson.REFERENCE.read_text(encoding="utf-8"), anchors=False)
    else:
        slides.show(visit)


PAGE = Page(
    "Learn", "learn", _sidebar, _show, {"turn": lambda visit, way: slides.turn(visit, -1 if way == "back" else 1)}
)
