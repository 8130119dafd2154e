"""Learn: the lessons, with practice and a reference beside them."""

from typing import Any

import streamlit as st

from dbviz.app import prose, views
from dbviz.app.page import Page
from dbviz.app.visit import Visit
from dbviz.app.widgets import bound
from dbviz.export import worksheet
from dbviz.learn import course, progress
from dbviz.learn.lesson import Slide
from dbviz.web import practice, slides
from dbviz.web.slide_figures import Screen

_FROM_LESSON = "lesson"  # as a link's challenge: the task is that of its lesson and slide


def _sidebar(visit: Visit) -> None:
    lessons = course.load(visit.settings.content)
    name, _ = lessons.place(visit.view)
    titles = {name: title.replace(". ", "\\. ") for name, title in lessons.contents.items()}  # not a Markdown list
    bound(visit, st.radio, "Lessons", "lesson", name, lambda name: visit.look(lesson=name, slide=0), options=titles)
    prose.notices(lessons.faults, style="error")
    if visit.view.lesson not in ("", name):
        prose.notices([f"There is no lesson “{visit.view.lesson[:40]}”, so this is the first."])


def _show(visit: Visit) -> None:
    lessons, view = course.load(visit.settings.content), visit.view
    name, _ = place = lessons.place(view)
    if name == course.PRACTICE:
        papers = worksheet.papers(*practice.chosen_set(view))
        views.mount(visit, "practice", "practice", practice.practice(view, visit.progress, papers))
    elif name == course.REFERENCE:
        with st.container(width=820):
            st.markdown(course.REFERENCE_FILE.read_text(encoding="utf-8"), anchors=False)
    else:
        screen = Screen(view.present, visit.narrow)
        views.mount(visit, "slide", "slide", slides.slide(lessons, place, screen, visit.desk, visit.progress))


def _slide(visit: Visit) -> Slide | None:
    """The slide that the link names, if it has a scene."""
    lessons = course.load(visit.settings.content)
    name, number = lessons.place(visit.view)
    slide = lessons.lessons[name].slides[number] if name in lessons.lessons else None
    return slide if slide and slide.scenes else None


def _challenge(slide: Slide) -> str:
    return slide.links.open(slide.scenes[0])[1].challenge or _FROM_LESSON


def show_task(visit: Visit) -> None:
    """On the Playground, the task of the slide that led there."""
    if visit.view.challenge and (slide := _slide(visit)) and visit.view.challenge == _challenge(slide):
        views.mount(visit, "task", "task", slides.task(slide))


def _open_in_playground(visit: Visit, _: Any) -> None:
    """The slide's scene goes along with any edits made on the slide."""
    if not (slide := _slide(visit)):
        return
    scene, view = slide.links.open(slide.scenes[0])
    visit.go(scene)
    visit.history.start(scene)
    if attempt := visit.desk.current:
        visit.go(attempt.editor.history.scene)
        view = attempt.view
    visit.look(challenge=_challenge(slide), **view.model_dump(include={"across", "up", "pca", "start"}))
    visit.destination = "playground"


PAGE = Page(
    "Learn",
    "learn",
    _sidebar,
    _show,
    {
        **progress.EVENTS,
        "slide-board": lambda visit, event: visit.desk.handle(event),
        "open-slide": _open_in_playground,
        "back-to-lesson": lambda visit, _: setattr(visit, "destination", "learn"),
    },
)
