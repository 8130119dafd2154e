"""What a student has answered so far, and the events from Learn's views, which every host handles with these."""

import secrets
from collections.abc import Callable
from typing import Any, Protocol

from pydantic import BaseModel, Field

from dbviz.schema import Model

LONGEST_ANSWER = 60


class Progress(BaseModel):
    predictions: dict[str, int] = Field(default_factory=dict)  # the option chosen, by question
    answers: dict[str, str] = Field(default_factory=dict)  # as typed, by exercise
    boards: dict[str, dict[str, str]] = Field(default_factory=dict)  # each edited slide's scene, as a whole link


class Student(Protocol):
    progress: Progress

    def look(self, **settings: Any) -> None:
        """Change these fields of the link's View. Raises ValueError for a value that it cannot hold."""


class _Prediction(Model):
    key: str = Field(max_length=250)
    option: int = Field(ge=0, lt=100)


class _Answer(Model):
    key: str = Field(max_length=250)
    text: str = Field(max_length=LONGEST_ANSWER)


def _turn(student: Student, place: Any) -> None:
    lesson, slide = place
    student.look(lesson=lesson, slide=slide)


def _predict(student: Student, value: Any) -> None:
    prediction = _Prediction.model_validate(value)
    student.progress.predictions[prediction.key] = prediction.option


def _answer(student: Student, value: Any) -> None:
    answer = _Answer.model_validate(value)
    student.progress.answers[answer.key] = answer.text


EVENTS: dict[str, Callable[[Student, Any], None]] = {
    "turn": _turn,
    "predict": _predict,
    "answer": _answer,
    "topic": lambda student, kind: student.look(topic=kind),
    "set": lambda student, seed: student.look(practice=seed),
    "new-set": lambda student, _: student.look(practice=secrets.randbelow(100_000)),
}
