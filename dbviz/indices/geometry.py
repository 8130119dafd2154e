"""Centroids and distances that keep their digits wherever the data sits, in whatever units."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dbviz.arrays import Floats, largest, smallest
from dbviz.errors import InputError
from dbviz.indices.clusters import Clusters
from dbviz.indices.inputs import require_finite

_BLOCK_CELLS = 2**16  # temporaries of this size stay in cache
_FAR = 256  # a centroid this many scatters from the origin has lost digits worth recovering


def blocks(count: int, width: int) -> Iterator[slice]:
    """Slices of `count` rows, each small enough for the cache at `width` cells a row."""
    step = max(1, _BLOCK_CELLS // width)
    return (slice(start, start + step) for start in range(0, count, step))


@lru_cache(maxsize=16)
def _ones(count: int) -> Floats:
    return np.ones(count)


@np.errstate(over="ignore", under="ignore")
def lengths(vectors: Floats, p: float = 2) -> Floats:
    """The Minkowski-p length of each row, with no overflow or underflow on the way."""
    if p != 2:
        return _scaled_lengths(vectors, p)
    if vectors.shape[1] > 16:
        squares = np.einsum("ij,ij->i", vectors, vectors)
    else:  # einsum is slow on short rows
        squares = np.square(vectors).dot(_ones(vectors.shape[1]))
    found = np.sqrt(squares, out=squares)
    if not (smallest(found) > 1e-140 and largest(found) < np.inf):
        (unsafe,) = ((found <= 1e-140) | (found == np.inf)).nonzero()
        if (redone := vectors.take(unsafe, axis=0)).any():
            found[unsafe] = _scaled_lengths(redone, p)
    return found


def _scaled_lengths(vectors: Floats, p: float) -> Floats:
    sides = np.abs(vectors.T, order="C")
    if p == 1:
        return sides.sum(axis=0)
    longest = sides.max(axis=0)
    if p == np.inf:
        return longest
    sides /= np.where(longest > 0, longest, 1)
    return longest * (sides ** float(p)).sum(axis=0) ** (1 / float(p))


@dataclass(frozen=True, eq=False)
class Centroids:
    """Centroids as `coarse + fine`, since far from the origin one float cannot hold enough digits."""

    coarse: Floats  # (k, d)
    fine: Floats | None = None

    @property
    def rounded(self) -> Floats:
        return self.coarse if self.fine is None else self.coarse + self.fine

    def gaps(self, first: slice, second: slice) -> Floats:
        """The vectors between two runs of centroids, of shape (first, second, d)."""
        gaps = self.coarse[first, None] - self.coarse[second]
        if self.fine is not None:
            gaps += self.fine[first, None] - self.fine[second]
        return gaps

    def separation(self, p: float) -> Floats:
        k, d = self.coarse.shape
        separation = np.empty((k, k))
        for rows in blocks(k, k * d):
            later = slice(rows.start, k)
            gaps = self.gaps(rows, later)
            gaps[..., 0].flat[:: gaps.shape[1] + 1] = 1  # zeros would send the diagonal the slow, careful way
            found = lengths(gaps.reshape(-1, d), p).reshape(gaps.shape[:2])
            separation[rows, later] = found
            separation[later, rows] = found.T
        separation.flat[:: k + 1] = 0
        return separation


@dataclass(frozen=True, eq=False)
class Spokes:
    """Each point's distance to its centroid, and each cluster's mean of those."""

    centroids: Centroids
    lengths: Floats  # (n,)
    means: Floats  # (k,)


@np.errstate(over="ignore", invalid="ignore")
def measure_spokes(points: Floats, clusters: Clusters) -> Spokes:
    coarse = clusters.means(points)
    reach = np.abs(coarse).max(axis=1)
    if not largest(reach) < 1e305:
        require_finite(points)
        raise InputError("X has values too large to add up. Divide every feature by the same large number.")
    found = _distances_to(coarse, points, clusters)
    means = clusters.average(found)
    if not np.count_nonzero((reach > _FAR * means) & (clusters.sizes > 1)):
        return Spokes(Centroids(coarse), found, means)
    # Offsets from a nearby value are exact, so their mean recovers what the first sum rounded away.
    offsets = points - coarse.take(clusters.codes, axis=0)
    fine = clusters.means(offsets)
    found = _distances_to(fine, offsets, clusters)
    return Spokes(Centroids(coarse, fine), found, clusters.average(found))


def _distances_to(centres: Floats, points: Floats, clusters: Clusters) -> Floats:
    found = np.empty(len(points))
    for rows in blocks(*points.shape):
        offsets = centres.take(clusters.codes[rows], axis=0)
        offsets -= points[rows]
        found[rows] = lengths(offsets)
    return found
