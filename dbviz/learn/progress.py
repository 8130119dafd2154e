"""What a student has answered so far."""

from pydantic import BaseModel, Field

from dbviz.schema import Model

LONGEST_ANSWER = 60


class _Prediction(Model):
    key: str = Field(max_length=250)
    option: int = Field(ge=0, lt=100)


class _Answer(Model):
    key: str = Field(max_length=250)
    text: str = Field(max_length=LONGEST_ANSWER)


class Progress(BaseModel):
    predictions: dict[str, int] = Field(default_factory=dict)  # the option chosen, by question
    answers: dict[str, str] = Field(default_factory=dict)  # as typed, by exercise
    boards: dict[str, dict[str, str]] = Field(default_factory=dict)  # each edited slide's scene, as a whole link

    def predict(self, sent: object) -> None:
        prediction = _Prediction.model_validate(sent)
        self.predictions[prediction.key] = prediction.option

    def answer(self, sent: object) -> None:
        answer = _Answer.model_validate(sent)
        self.answers[answer.key] = answer.text
