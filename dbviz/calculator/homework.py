"""What a visitor has typed into the Calculator."""

from typing import Literal

from pydantic import BaseModel, Field

from dbviz.calculator.columns import Roles, as_text, safe_header
from dbviz.calculator.examples import EXAMPLES, Example
from dbviz.scene.scored import Scored

Mode = Literal["points", "scene", "summary", "calinski_harabasz"]


class Download(BaseModel):
    """A press of the button. The run that it starts supplies the text, and so sees all that was typed before it."""

    id: str
    text: str | None = None


class Grid(BaseModel):
    """The table that the grid opened on. Edits are relative to it, so it stays fixed while the grid shows."""

    key: str
    header: list[str]
    rows: list[list[str]]


class Homework(BaseModel):
    mode: Mode = "points"
    points: str = EXAMPLES[0].inputs["points"]
    roles: Roles | None = None  # if they chose a table's columns themselves
    in_grid: bool = False
    scatter: str = "0.6, 1.0"
    centroids: str = ""
    separation: str = "8"
    n: str = "8"
    k: str = "2"
    between: str = "72"
    within: str = "24"
    compared_with: str = ""  # the title of a partition to compare the scene with
    grid: Grid | None = Field(default=None, exclude=True)
    download: Download | None = Field(default=None, exclude=True)

    def load(self, example: Example) -> None:
        self.mode, self.roles, self.grid = example.kind, None, None
        if example.kind == "summary":
            self.centroids = self.separation = ""
        for name, text in example.inputs.items():
            setattr(self, name, text)

    def copy_points(self, scored: Scored) -> None:
        names = [*scored.names, "-1"]
        points = zip(scored.dataset.points.tolist(), scored.partition.codes, strict=True)
        rows = ([*(repr(value).removesuffix(".0") for value in point), names[code]] for point, code in points)
        self.load(Example("", "points", {"points": as_text(safe_header(scored.dataset.features), rows)}))
