"""What a visitor has typed into the Calculator."""

from pydantic import BaseModel, Field


class Homework(BaseModel):
    mode: str = "points"
    texts: dict[str, str] = Field(default_factory=dict)  # by field
    in_grid: bool = False
