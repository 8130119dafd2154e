"""Which row is that? Finding a point on the map, and what is said of it."""

from html import escape

import numpy as np

from dbviz.arrays import NOISE
from dbviz.board.board import Board
from dbviz.board.gestures import REACH
from dbviz.board.picture import PointCard
from dbviz.explain import pair
from dbviz.figures.map.layout import Layout
from dbviz.figures.svg.marks import shortened
from dbviz.wording import number

_MOST_VALUES = 12


def nearest_row(layout: Layout, position: complex) -> int | None:
    gaps = np.abs(layout.points - position)
    return int(layout.rows[gaps.argmin()]) if gaps.min() <= REACH else None


def row_after(layout: Layout, row: int | None, step: int) -> int | None:
    """The next or previous row in view, going round."""
    rows = np.sort(layout.rows[layout.viewport.shows(layout.points)])
    if not len(rows):
        return None
    if row is None:
        return int(rows[0 if step > 0 else -1])
    after = np.searchsorted(rows, row, "right") if step > 0 else np.searchsorted(rows, row) - 1
    return int(rows[after % len(rows)])


def card(board: Board, row: int | None) -> PointCard | None:
    scored = board.scored
    if row is None or not len(place := np.flatnonzero(board.layout.rows == row)):
        return None
    data = scored.dataset if board.use == "edit" else board.scene.unscaled
    code = scored.partition.codes[row]
    values = zip(data.features[:_MOST_VALUES], data.points[row], strict=False)
    facts = [(shortened(name, 24), f"{value:.6g}") for name, value in values]
    if (more := len(data.features) - _MOST_VALUES) > 0:
        facts.append((f"{more:,} more features", ""))
    if code != NOISE:
        facts.append(("distance to centroid", number(scored.distances_to_centroid(np.array([row]))[0])))
        if (shares := pair.shares(scored)) is not None:
            facts.append(("share of the index", f"{number(100 * shares[row] / (scored.result.score or 1), 2)}%"))
    heading = f"Row {row + 1:,}, {'noise' if code == NOISE else f'in {shortened(scored.names[code], 30)}'}"
    listing = "".join(f"<dt>{escape(name)}</dt><dd>{escape(value)}</dd>" for name, value in facts)
    at = complex(board.layout.points[place[0]])
    return {"row": row, "at": (at.real, at.imag), "html": f"<b>{escape(heading)}</b><dl>{listing}</dl>"}
