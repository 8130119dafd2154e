"""What the index would be if one cluster were somewhere else."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dbviz.arrays import Floats, Ints
from dbviz.errors import InputError
from dbviz.indices.dbi import DaviesBouldin
from dbviz.indices.frozen import Frozen
from dbviz.indices.geometry import blocks, lengths
from dbviz.indices.inputs import finite_points
from dbviz.indices.ratios import first_largest, ratios_of, rounding_error


@dataclass(frozen=True, eq=False)
class Landscape(Frozen):
    """One entry a position: the index, and the moved cluster's own worst rival and ratio."""

    scores: Floats
    rivals: Ints
    worst_ratios: Floats


def moved(result: DaviesBouldin, cluster: int, positions: Any) -> Landscape:
    """Move the centroid of `cluster`, a position in `result.labels`, to each row of `positions` (m, d)."""
    positions = finite_points(positions, "The list of positions")
    k, d = result.centroids.shape
    if not 0 <= cluster < k:
        raise InputError(f"The cluster to move must be a position from 0 to {k - 1}, not {cluster}.")
    if positions.shape[1] != d:
        raise InputError(f"Each position needs {d} coordinates, not {positions.shape[1]}.")
    others = np.delete(np.arange(k), cluster)
    centroids = result.centroids[others]
    scatter_sums = (result.scatter[others] + result.scatter[cluster])[:, None]
    worst_without = result.ratios[np.ix_(others, others)].max(axis=1, keepdims=True)
    error = rounding_error(centroids, scatter_sums[:, 0], result.sizes[others]).max(axis=1, keepdims=True)

    count = len(positions)
    scores, rivals, worst = np.empty(count), np.empty(count, np.intp), np.empty(count)
    for rows in blocks(count, k * d):
        # Features first, so that NumPy's inner loops run along the many positions.
        gaps = np.ascontiguousarray(positions[rows].T)[:, None] - centroids.T[:, :, None].copy()
        separation = lengths(gaps.reshape(d, -1).T, result.p).reshape(k - 1, -1)
        ratios = ratios_of(scatter_sums, separation, separation <= 2 * error)
        rivals[rows], worst[rows] = first_largest(ratios)
        scores[rows] = (worst[rows] + np.maximum(ratios, worst_without).sum(axis=0)) / k
    return Landscape(scores, others[rivals], worst)
