"""Data on a flat screen: the plane it is seen in, and the rows that are drawn."""

from dataclasses import dataclass

import numpy as np

from dbviz.arrays import Floats, Ints
from dbviz.cache import remembered
from dbviz.datasets.dataset import Dataset, Partition

MAX_DRAWN = 5000
_KEPT_FROM_EACH = 25


@dataclass(frozen=True, eq=False)
class Plane:
    origin: Floats  # (d,)
    basis: Floats  # (d, 2)
    axes: tuple[str, str]
    variance_shown: float | None = None  # for principal components

    @property
    def features(self) -> int:
        return len(self.basis)

    def of(self, points: Floats) -> Floats:
        return (points - self.origin) @ self.basis


@remembered
def project(dataset: Dataset, axes: tuple[int, int] | None = None) -> Plane:
    """Two chosen features, or the first two principal components; one feature lies along y = 0."""
    width = dataset.points.shape[1]
    if width == 1:
        return Plane(np.zeros(1), np.eye(1, 2), (dataset.features[0], ""))
    if width == 2 or axes or not np.ptp(dataset.points, axis=0).any():
        across, up = axes if axes and width > 2 else (0, 1)
        names = (dataset.features[across], dataset.features[up])
        return Plane(np.zeros(width), np.eye(width)[:, [across, up]], names)
    from sklearn.decomposition import PCA

    components = PCA(2, random_state=0).fit(dataset.unit_points)
    origin = dataset.points[0] + components.mean_ * dataset.unit
    shown = float(components.explained_variance_ratio_.sum())
    return Plane(origin, components.components_.T, ("PC 1", "PC 2"), shown)


def drawn_rows(partition: Partition, limit: int = MAX_DRAWN) -> Ints:
    """Every row, or a seeded sample of ``limit`` rows that keeps some of each cluster."""
    return np.arange(len(partition.codes)) if len(partition.codes) <= limit else _sample(partition, limit)


@remembered
def _sample(partition: Partition, limit: int) -> Ints:
    shuffled = np.random.RandomState(0).permutation(len(partition.codes))
    groups = (partition.codes[shuffled] + 1).astype(np.int16)  # noise is a group too
    by_group = np.argsort(groups, kind="stable")
    sizes = np.bincount(groups)
    rank = np.empty(len(groups), dtype=np.intp)
    rank[by_group] = np.arange(len(groups)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    reserved = rank < max(1, min(_KEPT_FROM_EACH, limit // len(sizes)))
    return np.sort(np.concatenate([shuffled[reserved], shuffled[~reserved]])[: max(limit, reserved.sum())])


def long_axis(points: Floats) -> float:
    """The direction in which flat points spread most, in radians from −π/2 to π/2."""
    offsets = (points - points.mean(axis=0)) @ (1, 1j)
    return float(np.angle(np.sum((offsets / (np.abs(offsets).max() or 1)) ** 2)) / 2)
