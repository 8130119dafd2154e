"""Learn: the lessons, with practice and a reference beside them."""

import streamlit as st

from dbviz.app import components, prose
from dbviz.app.page import Page
from dbviz.app.visit import Visit
from dbviz.export import worksheet
from dbviz.learn import course
from dbviz.tab import practice, slides
from dbviz.tab.controls import listing
from dbviz.tab.illustrations import Screen


def _sidebar(visit: Visit) -> None:
    lessons = course.load(visit.content)
    name, _ = lessons.place(visit.view)
    components.controls(visit, "sidebar", listing("Lessons", "lesson", name, lessons.contents))
    prose.notices(lessons.faults, style="error")
    prose.notices(lessons.missing(visit.view))


def _show(visit: Visit) -> None:
    lessons, view = course.load(visit.content), visit.view
    name, _ = place = lessons.place(view)
    if name == course.PRACTICE:
        papers = worksheet.papers(*practice.chosen_set(view))
        components.mount(visit, "practice", "practice", practice.practice(view, visit.progress, papers))
    elif name == course.REFERENCE:
        with st.container(width=820):
            st.markdown(course.REFERENCE_FILE.read_text(encoding="utf-8"), anchors=False)
    else:
        screen = Screen(view.present, visit.narrow)
        components.mount(visit, "slide", "slide", slides.slide(lessons, place, screen, visit.desk, visit.progress))


PAGE = Page("Learn", "learn", _sidebar, _show, answer=lambda visit, question: visit.desk.answer(question))
