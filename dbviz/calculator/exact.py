"""The numbers behind a worked solution: exact for small, plainly written input, and fast otherwise."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from itertools import combinations
from numbers import Rational
from typing import Any

import numpy as np

from dbviz.calculator.latex import MOST_TERMS
from dbviz.datasets.dataset import letter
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


def symbols(labels: Sequence[str]) -> list[str]:
    """What formulas call the clusters: their labels if all are short and plain, and otherwise letters."""
    if len(set(labels)) == len(labels) and all(re.fullmatch("[A-Za-z0-9]{1,12}", label) for label in labels):
        return list(labels)
    return [letter(position) for position in range(len(labels))]


def work_points(points: Any, labels: Any, p: float, q: float, noise: object) -> Working:
    fast = davies_bouldin(points, labels, p, q, noise)
    scored, clusters = clustered_points(points, labels, noise)
    (n, d), k = scored.shape, len(fast.sizes)
    exact = _exact_rows(np.asarray(points, object)[clusters.rows]) if (n + k * k) * d <= _EXACT_CELLS else []
    members = [
        [exact[row] if exact else scored[row] for row in np.flatnonzero(clusters.codes == code)[:MOST_TERMS]]
        for code in range(min(k, WORKED_CLUSTERS))
    ]
    centroids: Any
    if exact:
        rebuilt = reference.rebuild(exact, clusters.codes.tolist(), p, q)
        centroids, index, variance = rebuilt.centroids, rebuilt.index, rebuilt.variance
        if p == 2 and q in (1, 2):
            groups = [[exact[row] for row in np.flatnonzero(clusters.codes == code)] for code in range(k)]
            squares = [
                [reference.squared_distance(x, c) for x in own] for own, c in zip(groups, centroids, strict=True)
            ]
            index = _roots_cancelled(index, centroids, [own if q == 1 else [reference.mean(own)] for own in squares])
    else:
        centroids, index = fast.centroids, _as_index(fast)
        variance = Variance(**vars(calinski_harabasz(scored, clusters.codes)))
    if isinstance(variance.between, float) and variance.between < DUST**2 * variance.total < math.inf:
        variance = replace(variance, between=0.0, score=0.0)
    names = [str(label).removesuffix(".0" if isinstance(label, float) else "") for label in fast.labels]
    return Working(names, fast.sizes.tolist(), members, centroids, index, variance, fast.noise_count)


def work_summary(scatter: Any, centroids: Any, separation: Any, p: float) -> tuple[Index, Sequence[Vector]]:
    """The index, and the centroids as rows if they were given."""
    fast = from_summary(scatter, centroids, separation, p)
    k = len(fast.scatter)
    given = np.asarray(separation if centroids is None else centroids, object).reshape(k, -1)
    cells = k * k * (1 if centroids is None else given.shape[1])
    rows = _exact_rows(given) if cells <= _EXACT_CELLS else []
    if not rows:
        return _as_index(fast), [] if centroids is None else given.astype(float).tolist()
    spreads = [as_number(value) for value in np.asarray(scatter, object).flat]
    if centroids is None:
        return reference.index_of(spreads, rows), []
    return reference.index_of(spreads, reference.separations(rows, p)), rows


def _roots_cancelled(index: Index, centroids: Sequence[Vector], squares: Sequence[Vector]) -> Index:
    """With each ratio exact that is rational, as (√2/2 + √2) / (9√2/2) is. A scatter is the mean root of `squares`.

    A sum of square roots is rational only if every one is, so each is divided by the separation on its own.
    """
    ratios = [list(row) for row in index.ratios]
    for i, j in combinations(range(len(ratios)), 2):
        if gap := reference.squared_distance(centroids[i], centroids[j]):
            parts = [[_root(Fraction(square / gap)) for square in squares[own]] for own in (i, j)]
            if all(root is not None for roots in parts for root in roots):
                means = (sum(filter(None, roots), Fraction()) / len(roots) for roots in parts)
                ratios[i][j] = ratios[j][i] = sum(means, Fraction())
    worst = [row[rival] for row, rival in zip(ratios, index.rivals, strict=True)]
    return replace(index, ratios=ratios, worst_ratios=worst, score=reference.mean(worst))


def _root(square: Fraction) -> Fraction | None:
    root = Fraction(math.isqrt(square.numerator), math.isqrt(square.denominator))
    return root if root * root == square else None


def _exact_rows(table: Any) -> list[list[Number]]:
    """The table as Fractions, or nothing if any cell is not exact."""
    rows = [[as_number(cell) for cell in row] for row in table.reshape(len(table), -1)]
    return rows if all(isinstance(cell, Fraction) for row in rows for cell in row) else []


def _as_index(fast: Any) -> Index:
    return Index(**{field: getattr(fast, field) for field in Index.__annotations__})
