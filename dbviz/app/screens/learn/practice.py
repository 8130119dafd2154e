"""A set of exercises, marked as they are answered."""

import secrets

import streamlit as st

from dbviz.app import prose
from dbviz.app.visit import Visit
from dbviz.app.widgets import action, bound
from dbviz.cache import remembered
from dbviz.export.worksheet import answer_key, worksheet
from dbviz.learn.exercises import KINDS, Exercise, check, exercise_set
from dbviz.limits import LARGEST_SEED

_FIRST_SET = 1
_COUNT = 5


@remembered
def _exercises(seed: int, topic: str) -> list[Exercise]:
    return list(exercise_set(seed, _COUNT, [topic] if topic else list(KINDS)))


def show(visit: Visit) -> None:
    seed = _FIRST_SET if visit.view.practice is None else visit.view.practice
    topic = visit.view.topic if visit.view.topic in KINDS else ""
    exercises, topics = _exercises(seed, topic), {"": "One of each kind", **KINDS}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        bound(
            visit,
            st.selectbox,
            "Exercises",
            "topic",
            topic,
            lambda kind: visit.look(topic=kind),
            options=topics,
            width=290,
        )
        bound(
            visit,
            st.number_input,
            "Set",
            "set",
            seed,
            lambda number: visit.look(practice=number),
            min_value=0,
            max_value=LARGEST_SEED,
            width=130,
        )
        st.button("New set", on_click=action(visit, lambda: visit.look(practice=secrets.randbelow(100_000))))
        st.download_button(
            "Worksheet",
            lambda: worksheet(exercises, seed),
            f"dbviz-worksheet-{seed}.html",
            icon=":material/download:",
            on_click="ignore",
        )
        st.download_button(
            "Answer key",
            lambda: answer_key(exercises, seed),
            f"dbviz-answers-{seed}.html",
            icon=":material/download:",
            on_click="ignore",
        )
    st.caption("Answer with a decimal or a fraction. This page’s link gives everyone the same set.")
    for number, exercise in enumerate(exercises, start=1):
        with st.container(border=True, width=860):
            _exercise(visit, number, exercise, f"{seed}-{topic}-{number}")


def _exercise(visit: Visit, number: int, exercise: Exercise, key: str) -> None:
    st.subheader(f"{number}. {KINDS[exercise.kind]}", anchor=False)
    st.markdown(exercise.question)
    with st.form(f"exercise-{key}", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        if exercise.choices:
            answer = st.radio(
                "Your answer", exercise.choices, None, key=f"answer-{key}", horizontal=True, persist_state="session"
            )
        else:
            answer = st.text_input("Your answer", key=f"answer-{key}", max_chars=60, width=220, persist_state="session")
        st.form_submit_button("Check")
    if answer:
        feedback = check(exercise, answer)
        prose.notices(
            [f"{'✓' if feedback.correct else '✗'} {feedback.message}"], style="right" if feedback.correct else ""
        )
    solution = st.expander("Worked solution", key=f"solution-{key}", on_change="rerun")
    if solution.open:
        solution.markdown(exercise.solution, anchors=False)
