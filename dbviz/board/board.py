"""The board's picture, both at rest and in the middle of a gesture, which changes nothing until it ends."""

import json
from dataclasses import dataclass
from functools import cached_property
from html import escape
from typing import Any

from pydantic import Field

from dbviz.arrays import NOISE
from dbviz.board.gestures import Gesture, interpret
from dbviz.board.handles import draw_handles, invitation, new_rivalries, viewport
from dbviz.board.shading import Shading, shade
from dbviz.cache import remembered
from dbviz.explain import changes, findings
from dbviz.figures.map import layers
from dbviz.figures.map.bars import draw_bars
from dbviz.figures.map.captions import readout
from dbviz.figures.map.layout import Layout, MapOptions
from dbviz.figures.svg.marks import Mark, Size
from dbviz.learn.challenges import Challenge
from dbviz.scene.edits import Board, Move, Reshape
from dbviz.scene.scene import Scene
from dbviz.scene.scored import Scored, score
from dbviz.schema import Model

_shade = remembered(shade)


@dataclass(frozen=True, eq=False)
class Table:
    """A scene laid out on the board."""

    scene: Scene  # as Scene.on_board gives it
    size: Size
    bars_size: Size
    selected: int = 0
    challenge: Challenge | None = None

    @cached_property
    def layout(self) -> Layout:
        return self._lay_out(self.scene.board)

    def _lay_out(self, state: Board) -> Layout:
        assert state.bounds is not None
        scored = score(state.dataset, state.partition, self.scene.p, self.scene.q)
        return Layout(scored, MapOptions(self.size), viewport(state.bounds, self.size))

    def at_rest(self, before: Scored | None, remark: str, shading: Shading | None) -> dict[str, Any]:
        layout = self.layout
        shade = _shade(layout.scored, self.selected, layout.viewport, shading) if shading else []
        handles = draw_handles(layout, self.selected)
        if before is None and len(self.scene.edits) == 1:
            handles += invitation(layout)
        sheets = {"backdrop": layers.backdrop(layout) + layers.legend(layout), "shade": shade}
        picture = self._picture(layout, before, remark, sheets | _clouds(layout), handles)
        return picture | {"size": self.size, "summary": findings.summary(layout.scored)}

    def answer(self, text: str) -> str:
        """The picture for a gesture in progress, or an empty reply if the question makes no sense."""
        try:
            question = _Question.model_validate_json(text)
            return json.dumps(self._during(question.gesture) | {"id": question.id})
        except ValueError:
            return "{}"

    def _during(self, gesture: Gesture) -> dict[str, Any]:
        edit, remark = interpret(gesture, self.layout, self.selected)
        layout = self._lay_out(edit.apply(self.scene.board))
        selected = self.selected if gesture.cluster is None else gesture.cluster
        handles = draw_handles(layout, min(selected, layout.scored.partition.k - 1))
        if isinstance(edit, Move):  # the browser carries the points and handles itself
            return self._picture(layout, self.layout.scored, remark, {}, None)
        if isinstance(edit, Reshape):
            clouds = {f"points-{edit.cluster}": [layers.cloud(layout, edit.cluster)]}
        else:
            clouds = {f"points-{code}": [] for code in range(NOISE, self.layout.scored.partition.k)} | _clouds(layout)
        return self._picture(layout, self.layout.scored, remark, clouds, handles)

    def _picture(
        self,
        layout: Layout,
        before: Scored | None,
        remark: str,
        sheets: dict[str, list[Mark]],
        handles: list[Mark] | None,
    ) -> dict[str, Any]:
        scored = layout.scored
        changed = changes.new_rivals(before, scored) if before else []
        sheets = sheets | {"lines": new_rivalries(layout, changed) + layers.finished(layout)}
        if handles is not None:
            sheets["handles"] = handles
        story = [("change", changes.describe(before, scored) if before else ""), ("remark", remark)]
        if self.challenge:
            solved = self.challenge.is_met(self.scene, scored.result)
            story.insert(
                0,
                ("solved", f"✓ Solved: {self.challenge.task}")
                if solved
                else ("challenge", f"Challenge: {self.challenge.task}"),
            )
        return {
            "layers": {name: [mark.packed() for mark in marks] for name, marks in sheets.items()},
            "bars": draw_bars(scored, size=self.bars_size, changed=changed).packed(),
            "readout": readout(scored),
            "story": "".join(f'<p class="{style}">{escape(text)}</p>' for style, text in story if text),
        }


def _clouds(layout: Layout) -> dict[str, list[Mark]]:
    """A layer for each cluster, so that the browser can slide one without repainting the rest."""
    spare = f"points-{layout.scored.partition.k}"  # for a cluster that is being painted
    return {mark.key: [mark] for mark in layers.points(layout)} | {spare: []}


@dataclass
class Seat:
    """What the Playground remembers of one visitor."""

    selected: int = 0
    answered: int = 0  # the id of the last gesture dealt with
    last_change: tuple[Scene, Scene] | None = None
    remark: str = ""


class _Question(Model):
    id: float = Field(allow_inf_nan=False)
    gesture: Gesture
