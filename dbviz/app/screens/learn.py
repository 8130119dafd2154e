"""Learn: the lessons, with practice and a reference beside them."""

import streamlit as st

from dbviz.app import components, learning, pictures, practice, prose, session
from dbviz.app.widgets import action
from dbviz.choose_k import sweep
from dbviz.errors import InputError
from dbviz.figures.map.layout import MapOptions
from dbviz.learn.lesson import REFERENCE, Lesson, Slide, lessons

visit = session.current()
place = learning.place()
predictions: dict[str, int] = st.session_state.setdefault("predictions", {})


def show_scene(lesson: Lesson, slide: Slide, hidden: bool) -> None:
    scene = lesson.scene(slide.scene)
    scored = scene.scored()
    options = MapOptions(pictures.map_size((610, 470), (500, 320)))
    curve = None
    if slide.shows_curve and not hidden:
        curve = pictures.small_curve(scene, scored, sweep.run(*scene.sweep_plan, None))
    script = pictures.script(scored, options, hidden, (270, 160))
    title = "" if hidden else scene.description  # a preset's name can give the answer away
    data = {"title": title, "script": script, "curve": curve, "status": "", "keys": False}
    components.mount("player", "lesson-player", data)


def ask(lesson: Lesson) -> None:
    options = [lesson.fill(option) for option in lesson.options]
    if visit.view.present:
        st.markdown("\n".join(f"{number}. {option}" for number, option in enumerate(options, 1)))
        return
    key = f"prediction-{place}"
    choice = st.radio("Your prediction", range(len(options)), predictions.get(place), options.__getitem__, key=key)

    def commit() -> None:
        predictions[place] = session.held(key)
        learning.turn(1)

    st.button("Commit and reveal", type="primary", disabled=choice is None, on_click=action(commit))


def mark(lesson: Lesson) -> None:
    answer, chosen = lesson.fill(lesson.options[lesson.answer]), predictions.get(place)
    if chosen == lesson.answer:
        st.success(f"You were right: **{answer}**", icon=":material/check:")
    elif chosen is not None and chosen < len(lesson.options):
        st.info(f"You said “{lesson.fill(lesson.options[chosen])}”. The answer: **{answer}**")
    else:
        st.info(f"The answer: **{answer}**")


def show_text(lesson: Lesson, number: int) -> None:
    slide, last = lesson.slides[number], number == len(lesson.slides) - 1
    st.caption(f"{lesson.title} · {number + 1} of {len(lesson.slides)}")
    st.header(slide.heading, anchor=False)
    if number == 1:
        mark(lesson)
    st.markdown(lesson.fill(slide.text))
    if number == 0:
        ask(lesson)
    with st.container(horizontal=True):
        if last and st.button("Open in the Playground", type="primary"):
            visit.go(lesson.scene(slide.scene))
            visit.acted = True
            st.switch_page("screens/playground.py")
        if number and not visit.view.present:
            st.button("Back", on_click=action(learning.turn, -1))
            if not last:
                st.button("Next", type="primary", on_click=action(learning.turn, 1))
            else:
                following = [*lessons().items, learning.PRACTICE]
                after = following[following.index(place) + 1]
                label = "Practice" if after == learning.PRACTICE else "Next lesson"
                st.button(label, on_click=action(visit.look, lesson=after, slide=0))


if place == learning.PRACTICE:
    practice.show()
elif place == learning.REFERENCE:
    with st.container(width=820):
        st.markdown(REFERENCE.read_text(encoding="utf-8"), anchors=False)
else:
    lesson, number = lessons().items[place], learning.slide_number()
    text, picture = st.columns([5, 7], gap="medium")
    try:
        with text, st.container(key="lesson-text"):
            show_text(lesson, number)
        with picture:
            show_scene(lesson, lesson.slides[number], hidden=number == 0)
    except InputError as error:
        prose.notices([f"{place}.md cannot be shown. {error}"], style="error")
