"""From scatter and separation to ratios and worst rivals: the steps that every use of the index shares."""

import numpy as np

from dbviz.arrays import Bools, Floats, Ints

_EPSILON = float(np.finfo(float).eps)
TIE = 1e-11  # values this close, relative to their size, differ only by rounding


def rounding_error(centroids: Floats, scatter: Floats, sizes: Ints | int = 1) -> Floats:
    """How far rounding alone may have moved each coordinate of each centroid, of shape (k, d)."""
    return 2 * _EPSILON * np.abs(centroids) + (8 * _EPSILON * np.sqrt(sizes) * scatter)[:, None]


def ratios_of(scatter_sums: Floats, separation: Floats, shared: Bools) -> Floats:
    """R = (Sᵢ + Sⱼ) / M, and infinity where the centroids are shared."""
    return np.divide(scatter_sums, separation, out=np.full(separation.shape, np.inf), where=~shared)


def first_largest(values: Floats) -> tuple[Ints, Floats]:
    """Along the first axis: where the largest value first occurs, allowing for rounding, and that value."""
    largest = values.max(axis=0)
    return (values >= largest * (1 - TIE)).argmax(axis=0), largest
