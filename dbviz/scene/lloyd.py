"""k-means one step at a time, from one random start, so that it can be watched. Real fits are scikit-learn's."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from dbviz.arrays import NOISE, Floats, Ints
from dbviz.datasets.dataset import Dataset, Partition, compact, overlap, renumbered

MOST_ROUNDS = 30


@dataclass(frozen=True, eq=False)
class Step:
    kind: Literal["Start", "Assign", "Move"]
    centroids: Floats
    codes: Ints  # NOISE until the first assignment; a centroid may have no points
    within: float  # W, about these centroids


def steps(dataset: Dataset, like: Partition, start: int) -> list[Step]:
    """Until an assignment changes nothing, which is the last step, or for at most MOST_ROUNDS.

    It looks for as many clusters as ``like`` has, and numbers them after those that they end up most like.
    """
    points, unit, k = dataset.unit_points, dataset.unit, like.k
    centroids = points[np.random.RandomState(start).permutation(len(points))[:k]]
    codes: Ints = np.full(len(points), NOISE, dtype=np.int8)
    taken = [Step("Start", dataset.points[0] + centroids * unit, codes, np.nan)]

    def record(kind: Literal["Assign", "Move"]) -> None:
        within = float(np.sum((points - centroids[codes]) ** 2)) * unit * unit
        taken.append(Step(kind, dataset.points[0] + centroids * unit, codes, within))

    for _ in range(MOST_ROUNDS):
        before, codes = codes, compact(nearest(points, centroids)[0])
        record("Assign")
        if np.array_equal(before, codes):
            break
        sizes = np.bincount(codes, minlength=k)[:, None]
        sums = np.column_stack([np.bincount(codes, feature, k) for feature in points.T])
        centroids = np.where(sizes > 0, sums / np.maximum(sizes, 1), centroids)
        record("Move")
    numbers = _matched(overlap(codes, like.codes, (k, k)))
    return [
        replace(step, centroids=step.centroids[numbers.argsort()], codes=renumbered(step.codes, numbers))
        for step in taken
    ]


def _matched(shared: Ints) -> Ints:
    """For each row of a square table a column of its own, the largest counts first."""
    numbers = np.zeros(k := len(shared), dtype=int)
    for _ in range(k):
        ours, theirs = divmod(int(shared.argmax()), k)
        numbers[ours], shared[ours], shared[:, theirs] = theirs, -1, -1
    return numbers


def nearest(points: Floats, centroids: Floats, excluded: Ints | None = None) -> tuple[Ints, Floats]:
    """Each point's nearest centroid, other than its ``excluded`` one, and the distance to it."""
    codes, least = np.zeros(len(points), dtype=np.intp), np.full(len(points), np.inf)
    for code, centroid in enumerate(centroids):
        offsets = points - centroid
        squares = np.einsum("ij,ij->i", offsets, offsets)
        is_nearer = (squares < least) & (excluded != code)
        codes[is_nearer], least[is_nearer] = code, squares[is_nearer]
    return codes, np.sqrt(least)
