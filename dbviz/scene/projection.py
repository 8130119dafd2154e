"""Data on a flat screen: the plane it is seen in, the part that is framed, and the rows that are drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final, Literal

import numpy as np

from dbviz.arrays import Bools, Floats, Ints
from dbviz.cache import remembered
from dbviz.datasets.dataset import Dataset, Partition
from dbviz.fits import published
from dbviz.indices.geometry import lengths
from dbviz.scene.scored import Scored
from dbviz.wording import listed

MAX_DRAWN = 5000
_KEPT_FROM_EACH = 25
_TIE_BREAKERS = 200  # rows
_STRAY = 0.02  # the share of the points, on any side, that may be left out of the frame
_CROWD = 500  # points
_AXIS_LETTERS = 42  # for the names of an axis's leading features

CENTROIDS: Final = "main-centroids"
# Two features, a plane through the centroids, or principal components. In "centroids", which saved edits may name,
# a tiny cluster turns the plane as much as any other.
Axes = tuple[int, int] | Literal["main-centroids", "centroids"] | None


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
    if isinstance(axes, str):
        return _of_centroids(scored, tiny_give_way=axes == CENTROIDS)
    return project(scored.dataset, axes)


def _of_features(dataset: Dataset, axes: tuple[int, int]) -> Plane:
    """One feature lies along y = 0."""
    width, names = len(dataset.features), (*dataset.features, "")
    basis = np.hstack([np.eye(width, 1, -axis) for axis in axes])
    return Plane(np.zeros(width), basis, (names[axes[0]], names[axes[1]]))


@remembered
def _of_centroids(scored: Scored, tiny_give_way: bool) -> Plane:
    """The plane that best keeps the distances between centroids. Edited links depend on it, so it must not change."""
    points, centroids, sizes = scored.dataset.points, scored.result.centroids, scored.result.sizes
    is_tiny = (sizes <= min(_STRAY * sizes.sum(), sizes.mean() / 5)) & tiny_give_way
    origin = centroids[~is_tiny].mean(axis=0)
    # Centroids on one line leave the plane free to turn; some points, all but weightless, then settle it.
    some = points[:: len(points) // _TIE_BREAKERS + 1] - origin
    spread = np.vstack([(centroids - origin) * np.where(is_tiny, 1e-3, 1)[:, None], 1e-7 * some])
    basis = np.linalg.svd(spread / (np.abs(spread).max() or 1), full_matrices=False)[2][:2].T
    # An SVD's signs vary by machine. Unequal weights settle them even where features mirror each other.
    basis *= np.copysign(1, np.sqrt(np.arange(2, len(basis) + 2)) @ basis)
    return Plane(origin, basis, _axis_names(basis, scored.dataset.features), "The plane of the centroids")


def _axis_names(basis: Floats, features: Sequence[str]) -> tuple[str, str]:
    across, up = (_leading_features(weights, features) for weights in basis.T)
    return (across, up) if across != up else (f"{across} (1)", f"{up} (2)")


def _leading_features(weights: Floats, features: Sequence[str]) -> str:
    """What changes most along a direction of length 1.

    >>> _leading_features(np.array([0.1, -0.5, 0.6, 0.62]), ["Tea", "Fresh", "Milk", "Grocery"])
    'more Grocery and Milk, less Fresh'
    """
    order = np.argsort(-np.abs(weights), kind="stable")[:3]
    letters = np.cumsum([len(features[feature]) + 5 for feature in order])
    is_close = (np.abs(weights[order]) >= 0.6 * abs(weights[order[0]])) & (letters <= _AXIS_LETTERS)
    leading = [order[0], *order[1:][is_close[1:]]]
    by_word: dict[str, list[str]] = {}
    for feature in leading:
        by_word.setdefault("more" if weights[feature] > 0 else "less", []).append(features[feature])
    name = ", ".join(f"{word} {listed(names)}" for word, names in by_word.items())
    return name if np.sum(weights[leading] ** 2) >= 0.5 else f"{name}, among others"


@remembered
def project(dataset: Dataset, axes: tuple[int, int] | None = None) -> Plane:
    """Two chosen features, or the first two principal components."""
    is_flat = len(dataset.features) <= 2
    if is_flat or axes or not np.ptp(dataset.points, axis=0).any():
        return _of_features(dataset, axes if axes and not is_flat else (0, 1))
    return _principal_components(dataset)


@published("principal components")
@remembered
def _principal_components(dataset: Dataset) -> Plane:
    from sklearn.decomposition import PCA

    components = PCA(2, random_state=0).fit(dataset.unit_points)
    origin = dataset.points[0] + components.mean_ * dataset.unit
    shown = float(components.explained_variance_ratio_.sum())
    name = f"PCA view, {'over 99.9%' if shown > 0.999 else f'{shown:.1%}'} of the variance"
    basis = components.components_.T
    return Plane(origin, basis, _axis_names(basis, dataset.features), name)


def corners(*points: Floats) -> Floats:
    """The lowest and the highest corner of the box about some flat points."""
    columns = np.vstack(points).T.copy()  # NumPy is many times slower across rows of two
    return np.array([columns.min(axis=1), columns.max(axis=1)])


def near_bulk(places: Floats, points: Floats) -> Bools:
    """Which places lie within half its width of the bulk of the points, or further if so few need little room."""
    low, high = np.quantile(points[:: len(points) // MAX_DRAWN + 1], (_STRAY, 1 - _STRAY), axis=0)
    spare = (high - low).max() / 2 * max(1, _CROWD / len(points)) or np.inf
    return np.all((low - spare <= places) & (places <= high + spare), axis=1)


def frame(points: Floats, centroids: Floats, radii: Floats) -> Floats:
    """The corners of the points and the rings about centroids, but for a few that lie far from the rest."""
    near = near_bulk(centroids, points)
    centres, reach = centroids[near], radii[near, None]
    return corners(points[near_bulk(points, points)], centres - reach, centres + reach)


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
