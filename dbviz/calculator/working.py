"""The numbers behind a worked solution: exact for small, plainly written input, and fast otherwise."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from numbers import Rational
from typing import Any

import numpy as np

from dbviz.arrays import NOISE
from dbviz.calculator.latex import MOST_TERMS
from dbviz.indices import calinski_harabasz, davies_bouldin, from_summary, reference
from dbviz.indices.clusters import clustered_points
from dbviz.indices.reference import Index, Number, Variance, Vector

WORKED_CLUSTERS = 6  # later clusters appear only in tables
DUST = 1e-13  # what rounding leaves of a length of 0, relative to the data's spread
_EXACT_CELLS = 1_000
_SHORT_DIGITS = 12


@dataclass(frozen=True)
class Working:
    """A partition of points, worked through. Sequences have one entry a cluster."""

    labels: Sequence[str]
    sizes: Sequence[int]
    members: Sequence[Sequence[Vector]]  # the first few points of the first few clusters
    centroids: Sequence[Vector]
    index: Index
    variance: Variance
    noise_count: int
    p: float
    q: float


def as_number(value: Any) -> Number:
    """A float that prints as a short decimal was typed as that decimal; any other stays a float.

    >>> as_number(0.1), as_number(1 / 3)
    (Fraction(1, 10), 0.3333333333333333)
    """
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    value = float(value)
    decimal = Decimal(repr(value)).normalize()
    is_short = decimal.is_finite() and len(decimal.as_tuple().digits) <= _SHORT_DIGITS
    return Fraction(decimal) if is_short or (value.is_integer() and abs(value) < 2**53) else value


def work_points(points: Any, labels: Any, p: float, q: float, names: Sequence[str] = ()) -> Working:
    fast = davies_bouldin(points, labels, p, q, NOISE)
    scored, clusters = clustered_points(points, labels, NOISE)
    (n, d), k = scored.shape, len(fast.sizes)
    exact = _exact_rows(np.asarray(points, object)[clusters.rows]) if (n + k * k) * d <= _EXACT_CELLS else []
    rows: Any = np.array(exact, object) if exact else scored
    members = [rows[np.flatnonzero(clusters.codes == code)[:MOST_TERMS]] for code in range(min(k, WORKED_CLUSTERS))]
    centroids: Any
    if exact:
        rebuilt = reference.rebuild(exact, clusters.codes.tolist(), p, q)
        centroids, index, variance = rebuilt.centroids, rebuilt.index, rebuilt.variance
        if p == 2 and q in (1, 2):
            index = _roots_cancelled(index, centroids, [rows[clusters.codes == code] for code in range(k)], q)
    else:
        centroids, index = fast.centroids, _as_index(fast)
        variance = Variance(**vars(calinski_harabasz(scored, clusters.codes)))
    if isinstance(variance.between, float) and variance.between < DUST**2 * variance.total < math.inf:
        variance = replace(variance, between=0.0, score=0.0)
    names = names or [*map(str, fast.labels)]
    return Working(names, fast.sizes.tolist(), members, centroids, index, variance, fast.noise_count, p, q)


def work_summary(scatter: Vector, centroids: Sequence[Vector] | None, separation: Any, p: float) -> Index:
    """From fractions, with either the centroids or the distances between them."""
    fast = from_summary(scatter, centroids, separation, p)
    if len(scatter) ** 2 * (len(centroids[0]) if centroids else 1) > _EXACT_CELLS:
        return _as_index(fast)
    return reference.index_of(scatter, reference.separations(centroids, p) if centroids else separation)


def _roots_cancelled(
    index: Index, centroids: Sequence[Vector], clusters: Sequence[Sequence[Vector]], q: float
) -> Index:
    """With each ratio exact that is rational, as (√2/2 + √2) / (9√2/2) is.

    A sum of square roots is rational only if every one is, so each is divided by the separation on its own.
    """
    squares = [[reference.squared_distance(x, c) for x in own] for own, c in zip(clusters, centroids, strict=True)]
    squares = [own if q == 1 else [reference.mean(own)] for own in squares]  # a scatter is the mean root of these
    ratios = [list(row) for row in index.ratios]
    for i, j in combinations(range(len(ratios)), 2):
        if gap := reference.squared_distance(centroids[i], centroids[j]):
            ratio = sum(reference.mean([_root(Fraction(square / gap)) for square in squares[own]]) for own in (i, j))
            if isinstance(ratio, Fraction):
                ratios[i][j] = ratios[j][i] = ratio
    worst = [row[rival] for row, rival in zip(ratios, index.rivals, strict=True)]
    return replace(index, ratios=ratios, worst_ratios=worst, score=reference.mean(worst))


def _root(square: Fraction) -> Number:
    """NaN if it is irrational."""
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return root if root * root == square else math.nan


def _exact_rows(table: Any) -> list[list[Number]]:
    """The table as Fractions, or nothing if any cell is not exact."""
    rows = [[as_number(cell) for cell in row] for row in table.reshape(len(table), -1)]
    return rows if all(isinstance(cell, Fraction) for row in rows for cell in row) else []


def _as_index(fast: Any) -> Index:
    return Index(**{field: getattr(fast, field) for field in Index.__annotations__})
