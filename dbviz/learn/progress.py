"""What a student has answered so far."""

from typing import Self

from pydantic import Field

from dbviz.schema import Model, Seed

LONGEST_ANSWER = 60


class Prediction(Model):
    key: str = Field(max_length=250)
    option: int = Field(ge=0, lt=100)


class Answer(Model):
    key: str = Field(max_length=250)
    text: str = Field(max_length=LONGEST_ANSWER)


class PracticeSet(Model):
    seed: Seed
    topic: str = Field(max_length=100)


class Progress(Model):
    predictions: dict[str, int] = Field(default={})  # the option chosen, by question
    answers: dict[str, str] = Field(default={})  # as typed, by exercise
    boards: dict[str, dict[str, str]] = Field(default={})  # each edited slide's scene, as a whole link

    def with_prediction(self, prediction: Prediction) -> Self:
        return self.but(predictions=self.predictions | {prediction.key: prediction.option})

    def with_answer(self, answer: Answer) -> Self:
        return self.but(answers=self.answers | {answer.key: answer.text})

    def with_board(self, slide: str, edited: dict[str, str] | None) -> Self:
        others = {key: link for key, link in self.boards.items() if key != slide}
        return self.but(boards=others | {slide: edited} if edited else others)
