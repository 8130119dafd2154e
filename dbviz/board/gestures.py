"""From what a hand did on the board, in pixels, to an edit in the data's units."""

import cmath
import math
from typing import Annotated, Any, Literal

import numpy as np
from pydantic import Field

from dbviz.arrays import Floats
from dbviz.board.handles import EDGE
from dbviz.errors import InputError
from dbviz.figures.map.layout import Layout
from dbviz.figures.svg.viewport import Pixels, Viewport
from dbviz.scene import edits
from dbviz.scene.projection import long_axis
from dbviz.schema import Model

Pixel = Annotated[float, Field(ge=-1e5, le=1e5)]
_SNAP = 5  # a centroid dropped this near another lands exactly on it
_REACH, _BRUSH = 14, 9
_PAINT_SPREAD, _PAINT_GAP, _PAINT_POINTS = 13, 4, (20, 120)
_KEY_STEPS: dict[str, dict[str, Any]] = {
    "widen": {"scale": 1.1},
    "tighten": {"scale": 1 / 1.1},
    "lengthen": {"stretch": 1.1},
    "shorten": {"stretch": 1 / 1.1},
    "left": {"turn": math.pi / 12},
    "right": {"turn": -math.pi / 12},
}


class Gesture(Model):
    kind: Literal[
        "move", "spread", "stretch", "point", "add", "reassign", "erase", "paint",
        "widen", "tighten", "lengthen", "shorten", "left", "right",
    ]  # fmt: skip
    cluster: edits.Index | None = None  # None means the chosen cluster
    path: tuple[tuple[Pixel, Pixel], ...] = Field(min_length=1, max_length=500)


def interpret(gesture: Gesture, layout: Layout, selected: int = 0) -> tuple[edits.Edit, str]:
    """The edit, and a remark if it is not quite what the hand did. Raises InputError if there is none."""
    cluster = selected if gesture.cluster is None else gesture.cluster
    if cluster >= layout.scored.partition.k:
        raise InputError("That cluster is no longer on the board.")
    viewport, kind = layout.viewport, gesture.kind
    path: Pixels = np.array([complex(*position) for position in gesture.path])
    start, end, centre = complex(path[0]), complex(path[-1]), complex(layout.centroids[cluster])

    if kind == "move":
        return _move(layout, cluster, centre + end - start)
    if kind in ("spread", "stretch"):
        return _reshape(kind, cluster, start - centre, end - centre), ""
    if kind in _KEY_STEPS:
        axis = long_axis(layout.scored.dataset.points[layout.rows[layout.members(cluster)]])
        return edits.Reshape(cluster=cluster, axis=round(axis, 3), **_KEY_STEPS[kind]), ""
    if kind == "point":
        nearest = _nearest(layout, start)
        wanted = complex(layout.points[nearest]) + end - start
        to = viewport.clamp(wanted, 4)
        remark = "The point stops at the edge of the board." if to != wanted else ""
        return edits.MovePoint(row=layout.rows[nearest], to=_rounded(viewport, to).tolist()), remark
    if kind == "add":
        return edits.Add(cluster=cluster, at=(_rounded(viewport, viewport.clamp(end, 4)).tolist(),)), ""
    if kind == "paint":
        return edits.Add(cluster=None, at=_rounded(viewport, _spray(layout, path)).tolist()), ""
    rows = tuple(layout.rows[_swept(layout, path)].tolist())
    return (edits.Erase(rows=rows) if kind == "erase" else edits.Reassign(rows=rows, cluster=cluster)), ""


def _rounded(viewport: Viewport, pixels: Pixels | complex) -> Floats:
    """To a tenth of a pixel or finer, which keeps links short."""
    return viewport.units(pixels).round(math.ceil(math.log10(10 * viewport.scale)))


def _move(layout: Layout, cluster: int, wanted: complex) -> tuple[edits.Move, str]:
    to = layout.viewport.clamp(wanted, EDGE)
    remark = f"{layout.name(cluster)} stops at the edge of the board." if to != wanted else ""
    gaps = np.abs(layout.centroids - to)
    gaps[cluster] = np.inf
    position = layout.result.centroids[gaps.argmin()] if gaps.min() < _SNAP else _rounded(layout.viewport, to)
    return edits.Move(cluster=cluster, to=position.tolist()), remark


def _reshape(kind: str, cluster: int, grabbed: complex, now: complex) -> edits.Reshape:
    """Both offsets are from the centroid, with y downwards."""
    factor = round(min(max(abs(now) / (abs(grabbed) or 1), 0.05), 20), 3)
    if kind == "spread":
        return edits.Reshape(cluster=cluster, scale=factor)
    axis = -cmath.phase(grabbed)
    return edits.Reshape(cluster=cluster, stretch=factor, axis=round(axis, 3), turn=round(-cmath.phase(now) - axis, 3))


def _nearest(layout: Layout, position: complex) -> int:
    gaps = np.abs(layout.points - position)
    if gaps.min() > _REACH:
        raise InputError("There is no point there.")
    return int(gaps.argmin())


def _evenly_along(path: Pixels, gap: float, least: int, most: int) -> Pixels:
    travelled = np.cumsum(np.abs(np.diff(path, prepend=path[0])))
    count = min(max(round(travelled[-1] / gap), least), most)
    return np.interp(np.linspace(0, travelled[-1], count), travelled, path)


def _swept(layout: Layout, path: Pixels) -> list[int]:
    """A click takes the nearest point, and a stroke all that it passes over."""
    if len(path) > 1:
        touched = np.zeros(len(layout.points), dtype=bool)
        for position in _evenly_along(path, _BRUSH / 2, 2, 1000):
            touched |= np.abs(layout.points - position) <= _BRUSH
        if touched.any():
            return np.flatnonzero(touched).tolist()
    return [_nearest(layout, complex(path[0]))]


def _spray(layout: Layout, path: Pixels) -> Pixels:
    centres = _evenly_along(path, _PAINT_GAP, *_PAINT_POINTS)
    jitter = np.random.RandomState(len(layout.rows)).normal(0, _PAINT_SPREAD, (len(centres), 2)) @ (1, 1j)
    return np.array([layout.viewport.clamp(position, 4) for position in centres + jitter])
