"""Finding one's way through the lessons."""

import streamlit as st

from dbviz.app import prose, session
from dbviz.app.widgets import bound
from dbviz.learn.lesson import lessons

PRACTICE, REFERENCE = "practice", "reference"


def place() -> str:
    """The open lesson's file name, or one of the two other parts of the page."""
    known = [*lessons().items, PRACTICE, REFERENCE]
    wanted = session.current().view.lesson
    return wanted if wanted in known else known[0]


def in_lesson() -> bool:
    return place() not in (PRACTICE, REFERENCE)


def slide_number() -> int:
    return min(session.current().view.slide, len(lessons().items[place()].slides) - 1)


def turn(step: int) -> None:
    """Go one slide on or back, across lessons."""
    if not in_lesson():
        return
    slides = [(name, number) for name, lesson in lessons().items.items() for number in range(len(lesson.slides))]
    name, number = slides[min(max(slides.index((place(), slide_number())) + step, 0), len(slides) - 1)]
    session.current().look(lesson=name, slide=number)


def contents() -> None:
    available, visit = lessons(), session.current()
    titles = {name: f"{number}\\. {lesson.title}" for number, (name, lesson) in enumerate(available.items.items(), 1)}
    titles |= {PRACTICE: "**Practice**", REFERENCE: "**Reference**"}
    bound(st.radio, "Lessons", "lesson", place(), lambda name: visit.look(lesson=name, slide=0), options=titles)
    prose.notices(available.faults, style="error")
    if visit.view.lesson not in ("", place()):
        prose.notices([f"There is no lesson “{visit.view.lesson[:40]}”, so this is the first."])
