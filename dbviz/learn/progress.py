"""What a student has answered so far."""

from pydantic import BaseModel, Field


class Progress(BaseModel):
    predictions: dict[str, int] = Field(default_factory=dict)  # the option chosen, by lesson
    answers: dict[str, str] = Field(default_factory=dict)  # as typed, by exercise
