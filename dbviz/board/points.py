"""Which row is that? Finding a point on the map, and what is said of it."""

from html import escape

import numpy as np

from dbviz.arrays import NOISE
from dbviz.board.board import Board
from dbviz.board.picture import DoubtfulRow, PointCard
from dbviz.datasets.dataset import Identify
from dbviz.explain import pair, rows
from dbviz.figures.map.layout import Layout
from dbviz.figures.svg.marks import short_names, shortened
from dbviz.wording import number

_MOST_VALUES = 12
_DOUBTFUL = 8


def nearest_row(layout: Layout, position: complex) -> int | None:
    return None if (nearest := layout.point_near(position)) is None else int(layout.rows[nearest])


def row_after(layout: Layout, row: int | None, step: int) -> int | None:
    """The next or previous row in view, going round."""
    shown = layout.rows[layout.viewport.shows(layout.points)]
    if not len(shown):
        return None
    if row is None:
        return int(shown[0 if step > 0 else -1])
    after = np.searchsorted(shown, row, "right") if step > 0 else np.searchsorted(shown, row) - 1
    return int(shown[after % len(shown)])


def _identity(board: Board, row: int, identify: Identify | None) -> tuple[str, str, int | None]:
    if (source := int(board.scene.source_rows[row])) < 0:
        return "Added by hand", "", None
    place, line, name = identify(source) if identify else (source, None, "")
    return f"Row {place + 1:,}", shortened(name, 30), line


def card(board: Board, row: int | None, identify: Identify | None = None) -> PointCard | None:
    scored = board.scored
    if row is None or row >= len(scored.dataset.points):
        return None
    data = scored.dataset if board.use == "edit" else board.scene.unscaled
    code = scored.partition.codes[row]
    values = zip(scored.dataset.features[:_MOST_VALUES], data.points[row], strict=False)
    digits = 4 if board.scene.preset else 10
    facts = [(shortened(name, 24), f"{value:.{digits}g}") for name, value in values]
    if (more := len(data.features) - _MOST_VALUES) > 0:
        facts.append((f"{more:,} more features", ""))
    if code != NOISE:
        facts.append(("distance to centroid", number(scored.distances_to_centroid(np.array([row]))[0])))
        if (shares := pair.shares(scored)) is not None:
            facts.append(("share of the index", f"{number(100 * shares[row] / (scored.result.score or 1), 2)}%"))
    cluster = "noise" if code == NOISE else f"in {short_names(scored.names, 30)[code]}"
    place, identifier, line = _identity(board, row, identify)
    facts += [("line of the file", f"{line:,}")] if line else []
    heading = ", ".join(filter(None, [place, identifier, cluster]))
    listing = "".join(f"<dt>{escape(name)}</dt><dd>{escape(value)}</dd>" for name, value in facts)
    at = board.layout.viewport.clamp(board.layout.position_of(row))
    return {"row": row, "at": (at.real, at.imag), "html": f"<b>{escape(heading)}</b><dl>{listing}</dl>"}


def doubtful(board: Board, identify: Identify | None) -> list[DoubtfulRow]:
    scored, found = board.scored, rows.placing(board.scored, board.options.pair or ())

    def name(row: int) -> str:
        place, identifier, _ = _identity(board, row, identify)
        place = place.removeprefix("Row ")
        return f"{place} ({shortened(identifier, 12)})" if identifier else place

    def centroid(code: int, distance: float) -> str:
        return f"{short_names(scored.names, 10)[code]}: {number(distance)}"

    return [
        {
            "point": point,
            "cells": [
                name(row),
                centroid(scored.partition.codes[row], found.distance[row]),
                centroid(found.other[row], found.other_distance[row]),
            ],
        }
        for row in rows.most_doubtful(scored, _DOUBTFUL, board.options.pair or ())
        if (point := card(board, row, identify))
    ]
