"""The Calinski–Harabasz index: between-cluster over within-cluster variance."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from dbviz.arrays import NOISE, Floats
from dbviz.indices.clusters import clustered_points
from dbviz.indices.frozen import Score
from dbviz.indices.geometry import blocks, lengths, measure_spokes


@dataclass(frozen=True)
class CalinskiHarabasz(Score):
    score: float  # infinite when every point lies on its centroid
    within: float  # W
    between: float  # B
    total: float  # summed from the points, so W + B = total is a real check


def calinski_harabasz(X: Any, labels: Any, noise: object = NOISE) -> CalinskiHarabasz:
    """Score a partition of X, of shape (n, d) or (n,); higher is better.

    >>> round(calinski_harabasz([0, 2, 10, 12], [0, 0, 1, 1]).score, 9)
    50.0
    """
    points, clusters = clustered_points(X, labels, noise)
    spokes = measure_spokes(points, clusters)
    n, k = len(points), len(clusters.sizes)
    # Measured from the largest cluster, the overall mean keeps its digits on shifted data.
    largest = int(clusters.sizes.argmax())
    offsets = spokes.centroids.gaps(slice(k), slice(largest, largest + 1))[:, 0]
    mean = clusters.sizes / n @ offsets
    centroid_distances = lengths(offsets - mean)

    # Sums of squares in this unit stay in range, whatever the data's own unit is.
    unit = 2.0 ** math.frexp(max(spokes.lengths.max(), centroid_distances.max(), 1e-300))[1]
    within = _sum_of_squares(spokes.lengths / unit)
    between = float(clusters.sizes @ (centroid_distances / unit) ** 2)
    total = _total(points, spokes.centroids.coarse[largest] + mean, unit)
    score = between * (n - k) / (within * (k - 1)) if within else math.inf
    return CalinskiHarabasz(score, within * unit * unit, between * unit * unit, total * unit * unit)


def _total(points: Floats, near_mean: Floats, unit: float) -> float:
    """Σ‖x − c‖², as the sum about a point near c less what that point's error adds."""
    squares, drift = 0.0, np.zeros(points.shape[1])
    for rows in blocks(*points.shape):
        offsets = np.tile(near_mean, (len(points[rows]), 1))  # broadcasting over short rows is slower
        offsets -= points[rows]
        offsets *= 1 / unit
        squares += _sum_of_squares(offsets.ravel())
        drift += np.ones(len(offsets)) @ offsets
    return squares - _sum_of_squares(drift) / len(points)


def _sum_of_squares(values: Floats) -> float:
    return float(np.einsum("i,i", values, values))
