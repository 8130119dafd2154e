"""A dataset as a small picture to pick it by. It needs no fit."""

import numpy as np

from dbviz.arrays import NOISE, Floats, Ints
from dbviz.figures import theme
from dbviz.figures.svg.marks import Drawing, path
from dbviz.figures.svg.viewport import Viewport

_SIDE = 100
_MOST_POINTS = 110


def draw_icon(flat: Floats, codes: Ints, title: str) -> Drawing:
    viewport = Viewport.around(np.array([flat.min(axis=0), flat.max(axis=0)]), 0, complex(_SIDE, _SIDE), 10)
    rows = np.unique(np.linspace(0, len(flat) - 1, _MOST_POINTS).astype(int))
    places, weight = viewport.pixels(flat[rows]), 7 if len(rows) > 20 else 13
    marks = [
        path(
            f"dots-{code}",
            "".join(f"M{at.real:.0f} {at.imag:.0f}h0" for at in places[codes[rows] == code].tolist()),
            stroke=theme.cluster_colour(max(code, NOISE)),
            stroke_width=weight,
            stroke_linecap="round",
        )
        for code in np.unique(codes[rows]).tolist()
    ]
    return Drawing((_SIDE, _SIDE), marks, title)
