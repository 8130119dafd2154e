"""A lesson's slides, and finding one's way through them."""

import streamlit as st

from dbviz.app import pictures, prose, views
from dbviz.app.visit import Visit
from dbviz.app.widgets import action
from dbviz.app.workarounds import held
from dbviz.board.board import Board
from dbviz.choose_k import sweep
from dbviz.errors import InputError
from dbviz.figures.map.layout import MapOptions
from dbviz.learn.lesson import Lesson, Slide, lessons
from dbviz.web import payloads

PRACTICE, REFERENCE = "practice", "reference"


def place(visit: Visit) -> str:
    """The open lesson's file name, or one of the two other parts of the page."""
    known = [*lessons(visit.settings.content).items, PRACTICE, REFERENCE]
    wanted = visit.view.lesson
    return wanted if wanted in known else known[0]


def in_lesson(visit: Visit) -> bool:
    return place(visit) not in (PRACTICE, REFERENCE)


def slide_number(visit: Visit) -> int:
    return min(visit.view.slide, len(lessons(visit.settings.content).items[place(visit)].slides) - 1)


def turn(visit: Visit, step: int) -> None:
    """Go one slide on or back, across lessons."""
    if not in_lesson(visit):
        return
    slides = [
        (name, number)
        for name, lesson in lessons(visit.settings.content).items.items()
        for number in range(len(lesson.slides))
    ]
    name, number = slides[min(max(slides.index((place(visit), slide_number(visit))) + step, 0), len(slides) - 1)]
    visit.look(lesson=name, slide=number)


def show_scene(visit: Visit, lesson: Lesson, slide: Slide, hidden: bool) -> None:
    scene = lesson.scene(slide.scene)
    board = Board(scene, MapOptions(pictures.map_size(visit, (610, 470), (500, 320))), (270, 160))
    curve = sweep.run(sweep.Plan.of(scene)) if slide.shows_curve and not hidden else None
    data = payloads.player(board, curve, hidden=hidden)
    if hidden:
        data["title"] = ""  # a preset's name can give the answer away
    views.mount(visit, "player", "lesson-player", data)


def ask(visit: Visit, lesson: Lesson) -> None:
    options = [lesson.fill(option) for option in lesson.options]
    if visit.view.present:
        st.markdown("\n".join(f"{number}. {option}" for number, option in enumerate(options, 1)))
        return
    key = f"prediction-{place(visit)}"
    choice = st.radio(
        "Your prediction",
        range(len(options)),
        visit.progress.predictions.get(place(visit)),
        options.__getitem__,
        key=key,
    )

    def commit() -> None:
        visit.progress.predictions[place(visit)] = held(key)
        turn(visit, 1)

    st.button("Commit and reveal", type="primary", disabled=choice is None, on_click=action(visit, commit))


def mark(visit: Visit, lesson: Lesson) -> None:
    answer, chosen = lesson.fill(lesson.options[lesson.answer]), visit.progress.predictions.get(place(visit))
    if chosen == lesson.answer:
        st.success(f"You were right: **{answer}**", icon=":material/check:")
    elif chosen is not None and chosen < len(lesson.options):
        st.info(f"You said “{lesson.fill(lesson.options[chosen])}”. The answer: **{answer}**")
    else:
        st.info(f"The answer: **{answer}**")


def show_text(visit: Visit, lesson: Lesson, number: int) -> None:
    slide, last = lesson.slides[number], number == len(lesson.slides) - 1
    st.caption(f"{lesson.title} · {number + 1} of {len(lesson.slides)}")
    st.header(slide.heading, anchor=False)
    if number == 1:
        mark(visit, lesson)
    st.markdown(lesson.fill(slide.text))
    if number == 0:
        ask(visit, lesson)
    with st.container(horizontal=True):
        if last:
            st.button("Open in the Playground", type="primary", on_click=action(visit, try_it, visit, lesson, slide))
        if number and not visit.view.present:
            st.button("Back", on_click=action(visit, turn, visit, -1))
            if not last:
                st.button("Next", type="primary", on_click=action(visit, turn, visit, 1))
            else:
                following = [*lessons(visit.settings.content).items, PRACTICE]
                after = following[following.index(place(visit)) + 1]
                label = "Practice" if after == PRACTICE else "Next lesson"
                st.button(label, on_click=action(visit, visit.look, lesson=after, slide=0))


def try_it(visit: Visit, lesson: Lesson, slide: Slide) -> None:
    visit.go(lesson.scene(slide.scene))
    visit.history.start(visit.scene)
    visit.destination = "playground"


def show(visit: Visit) -> None:
    lesson, number = lessons(visit.settings.content).items[place(visit)], slide_number(visit)
    views.mount(visit, "clicker", "clicker", {})
    text, picture = st.columns([5, 7], gap="medium")
    try:
        with text, st.container(key="lesson-text"):
            show_text(visit, lesson, number)
        with picture:
            show_scene(visit, lesson, lesson.slides[number], hidden=number == 0)
    except InputError as error:
        prose.notices([f"{place(visit)}.md cannot be shown. {error}"], style="error")
