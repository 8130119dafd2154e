"""Each point's summed distance to every cluster, for many partitions in one pass over the pairs."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from dbviz.arrays import Floats, Ints
from dbviz.indices.geometry import blocks

_CLOSE = 1e-5  # a squared distance below this share of a squared length has lost too many digits
_BLOCK_ROWS = 128  # with fewer, the fixed cost of each block outweighs its distances


def distance_sums(points: Floats, memberships: Ints) -> Floats:
    """Sum the distances from each point to each cluster, in an arbitrary common unit.

    `memberships` is (partitions, n), with clusters numbered across all partitions. The result is
    (clusters, n). Points that are together in every partition form a cell; once they are sorted
    into cells, a distance is added once to its cell instead of once for each partition.
    """
    order = np.lexsort(memberships)
    memberships = memberships[:, order]
    opens_cell = np.diff(memberships, prepend=-1).any(axis=0)
    starts, cell_of = np.flatnonzero(opens_cell), np.cumsum(opens_cell) - 1
    owners = memberships[:, starts].T  # (cells, partitions)
    holds = np.zeros((memberships.max() + 1, len(starts)))  # 1 where a cluster holds a cell
    holds[owners.T, np.arange(len(starts))] = 1

    sums = np.zeros((len(holds), len(points)))
    for start, distances in _upper_triangle(points[order]):
        height = len(distances)
        stop, first = start + height, cell_of[start]
        edges = np.maximum(starts[first:] - start, 0)
        by_cell = np.add.reduceat(distances, edges, axis=1).T
        if len(memberships) == 1:  # each cell is a whole cluster
            sums[owners[first:, 0], start:stop] += by_cell
        else:
            sums[:, start:stop] += holds[:, first:] @ by_cell
        # Distance is symmetric, so the same block serves the later points too.
        for cell, (top, bottom) in enumerate(pairwise([*edges[edges < height], height]), first):
            sums[owners[cell], stop:] += distances[top:bottom, height:].sum(axis=0)
    return sums.take(np.argsort(order), axis=1)


def _upper_triangle(points: Floats) -> Iterator[tuple[int, Floats]]:
    """Blocks of distances from a run of points to themselves and all later ones, in one reused buffer."""
    points = points * (points != points[0]).any(axis=0)  # a constant feature must not set the unit
    # A power of two rescales exactly; this one leaves the most room for squares of small gaps.
    points = np.ldexp(points, 480 - np.frexp(np.abs(points).max())[1])
    n = len(points)
    some = np.sort(points[:: 1 + n // 64], axis=0)
    centred = points - some[len(some) // 2]  # any central value will do, and np.median is slow to call
    left, right = _factors(centred, centred)
    buffer = np.empty(_BLOCK_ROWS * n)
    for start in range(0, n, _BLOCK_ROWS):
        rows = slice(start, min(start + _BLOCK_ROWS, n))
        block = buffer[: (rows.stop - start) * (n - start)].reshape(-1, n - start)
        np.matmul(left[rows], right[:, start:], out=block)
        # That subtraction cancels for close pairs, so those are measured again. No point pairs with itself.
        np.fill_diagonal(block, np.inf)
        (close,) = (block.min(axis=0) <= _CLOSE * right[-1, start:]).nonzero()
        if len(close):
            block[:, close] = _close_squares(points[rows], points.take(start + close, axis=0))
        np.fill_diagonal(block, 0)
        yield start, np.sqrt(block, out=block)


def _factors(first: Floats, second: Floats) -> tuple[Floats, Floats]:
    """Two matrices whose product is ‖a‖² + ‖b‖² − 2 a·b, for each a and b of these. The second ends with ‖b‖²."""
    left, right = np.ones((len(first), first.shape[1] + 2)), np.ones((first.shape[1] + 2, len(second)))
    left[:, :-2], left[:, -2] = -2 * first, np.einsum("ij,ij->i", first, first)
    right[:-2], right[-1] = second.T, np.einsum("ij,ij->i", second, second)
    return left, right


def _close_squares(first: Floats, second: Floats) -> Floats:
    """Squared distances, measured from nearby. The few pairs that are close even so are subtracted one by one."""
    left, right = _factors(first - first[0], second - first[0])
    found = left @ right
    pairs = np.flatnonzero(found < _CLOSE * right[-1])
    for some in blocks(len(pairs), first.shape[1]):
        rows, columns = np.divmod(pairs[some], len(second))
        gaps = first.take(rows, axis=0) - second.take(columns, axis=0)
        found[rows, columns] = np.einsum("ij,ij->i", gaps, gaps)
    return found
