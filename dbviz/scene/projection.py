"""Data on a flat screen: the plane it is seen in, and the rows that are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal

import numpy as np

from dbviz.arrays import Floats, Ints
from dbviz.cache import remembered
from dbviz.datasets.dataset import Dataset, Partition
from dbviz.indices.geometry import lengths
from dbviz.scene.scored import Scored

MAX_DRAWN = 5000
_KEPT_FROM_EACH = 25
_TIE_BREAKERS = 200  # rows

CENTROIDS: Final = "centroids"
Axes = tuple[int, int] | Literal["centroids"] | None  # two features, the centroids' plane, or principal components


@dataclass(frozen=True, eq=False)
class Plane:
    origin: Floats  # (d,)
    basis: Floats  # (d, 2)
    axes: tuple[str, str]
    name: str = "Two features"

    @property
    def features(self) -> int:
        return len(self.basis)

    def of(self, points: Floats) -> Floats:
        return (points - self.origin) @ self.basis

    def lengths_kept(self, points: Floats, pairs: Sequence[tuple[int, int]]) -> Floats:
        """For each pair of points, their distance in the plane over their true distance."""
        first, second = np.transpose(pairs)
        gaps = points[first] - points[second]
        true = lengths(gaps)
        return np.divide(lengths(gaps @ self.basis), true, out=np.ones(len(true)), where=true > 0)


@dataclass(frozen=True, eq=False)
class Fold:
    """Space folded about a line into a half-plane, which keeps every distance to a point of that line."""

    origin: Floats
    direction: Floats  # of length 1

    def along(self, points: Floats) -> Floats:
        return (points - self.origin) @ self.direction

    def of(self, points: Floats) -> Floats:
        along = self.along(points)
        return np.column_stack([along, lengths(points - self.origin - np.outer(along, self.direction))])


def fold(centroids: Floats, first: int, second: int) -> Fold:
    """About the line from one centroid to another; if they coincide, any line through them will do."""
    gap = centroids[[second]] - centroids[first]
    gap = gap if gap.any() else np.eye(*gap.shape)
    return Fold(centroids[first], gap[0] / lengths(gap))


def plane_of(scored: Scored, axes: Axes) -> Plane:
    if scored.dataset.points.shape[1] <= 2:  # not remembered: a drag makes a new dataset for every frame
        return _of_features(scored.dataset, (0, 1))
    return _of_centroids(scored) if isinstance(axes, str) else project(scored.dataset, axes)


def _of_features(dataset: Dataset, axes: tuple[int, int]) -> Plane:
    """One feature lies along y = 0."""
    width, names = len(dataset.features), (*dataset.features, "")
    basis = np.hstack([np.eye(width, 1, -axis) for axis in axes])
    return Plane(np.zeros(width), basis, (names[axes[0]], names[axes[1]]))


@remembered
def _of_centroids(scored: Scored) -> Plane:
    """The plane that best keeps the distances between centroids. Edited links depend on it, so it must not change."""
    points, origin = scored.dataset.points, scored.result.centroids.mean(axis=0)
    # Centroids on one line leave the plane free to turn; some points, all but weightless, then settle it.
    some = points[:: len(points) // _TIE_BREAKERS + 1] - origin
    spread = np.vstack([scored.result.centroids - origin, 1e-7 * some])
    basis = np.linalg.svd(spread / (np.abs(spread).max() or 1), full_matrices=False)[2][:2].T
    # An SVD's signs vary by machine. Unequal weights settle them even where features mirror each other.
    basis *= np.copysign(1, np.sqrt(np.arange(2, len(basis) + 2)) @ basis)
    return Plane(origin, basis, ("direction 1", "direction 2"), "The plane of the centroids")


@remembered
def project(dataset: Dataset, axes: tuple[int, int] | None = None) -> Plane:
    """Two chosen features, or the first two principal components."""
    is_flat = len(dataset.features) <= 2
    if is_flat or axes or not np.ptp(dataset.points, axis=0).any():
        return _of_features(dataset, axes if axes and not is_flat else (0, 1))
    from sklearn.decomposition import PCA

    components = PCA(2, random_state=0).fit(dataset.unit_points)
    origin = dataset.points[0] + components.mean_ * dataset.unit
    shown = float(components.explained_variance_ratio_.sum())
    name = f"PCA view, {'over 99.9%' if shown > 0.999 else f'{shown:.1%}'} of the variance"
    return Plane(origin, components.components_.T, ("PC 1", "PC 2"), name)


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
