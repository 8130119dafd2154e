"""What the index would be with one cluster moved to each place on the board."""

from dataclasses import dataclass

import numpy as np

from dbviz.arrays import Floats, Ints
from dbviz.figures.svg.viewport import Pixels, Viewport
from dbviz.indices import moved
from dbviz.scene.scored import Scored

_CELLS = (180, 120)


@dataclass(frozen=True)
class Survey:
    pixels: Pixels  # all four have one entry a cell
    scores: Floats
    rivals: Ints
    worst_ratios: Floats


def survey(scored: Scored, cluster: int, viewport: Viewport) -> Survey:
    across = np.linspace(viewport.top_left.real, viewport.bottom_right.real, _CELLS[0])
    down = np.linspace(viewport.top_left.imag, viewport.bottom_right.imag, _CELLS[1])
    pixels = across + 1j * down[:, None]
    land = moved(scored.result, cluster, viewport.units(pixels.ravel()))
    shape = pixels.shape
    return Survey(pixels, land.scores.reshape(shape), land.rivals.reshape(shape), land.worst_ratios.reshape(shape))
