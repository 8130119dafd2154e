"""What a visitor has typed into the Calculator."""

from typing import Any, Self

from dbviz.calculator.examples import EXAMPLES
from dbviz.calculator.roles import Roles
from dbviz.scene.view import Mode
from dbviz.schema import Model


class Problem(Model):
    points: str = EXAMPLES[0].inputs["points"]
    scatter: str = "0.6, 1.0"
    centroids: str = ""
    separation: str = "8"
    n: str = "8"
    k: str = "2"
    between: str = "72"
    within: str = "24"
    roles: Roles | None = None  # if they chose a table's columns themselves


BOXES = tuple(name for name in Problem.model_fields if name != "roles")


class Homework(Model):
    problem: Problem = Problem()
    typed_in: Mode | None = None  # where they last typed, unless an example has taken its place
    earlier: tuple[tuple[Mode, Problem], ...] = ()  # what they had typed before each example, latest first

    def typed(self, mode: Mode, **changes: Any) -> Self:
        return self.but(problem=self.problem.but(**changes), typed_in=mode)

    def replaced(self, roles: Roles | None, **boxes: str) -> Self:
        """By an example or by copied points. What they had typed can be taken back."""
        problem = self.problem.but(roles=roles, **boxes)
        return self.but(problem=problem, typed_in=None, earlier=(*self._own_work, *self.earlier))

    def taken_back(self) -> Self:
        """If they have typed since, that goes to the end of the line."""
        (mode, problem), *rest = self.earlier
        return self.but(problem=problem, typed_in=mode, earlier=(*rest, *self._own_work))

    @property
    def _own_work(self) -> list[tuple[Mode, Problem]]:
        return [(self.typed_in, self.problem)] if self.typed_in else []
