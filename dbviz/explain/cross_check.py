"""One index computed three ways, with the reason for any difference."""

import math
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from dbviz.arrays import NOISE, Floats, Ints
from dbviz.indices import DaviesBouldin, davies_bouldin, reference
from dbviz.indices.clusters import clustered_points, find_clusters
from dbviz.indices.inputs import as_points
from dbviz.wording import counted, number

REFERENCE_CELLS = 200_000  # of (points + clusters²) × features; about two seconds of plain Python


@dataclass(frozen=True)
class CrossCheck:
    ours: float
    reference: float | None
    scikit_learn: float | None
    reasons: tuple[str, ...]  # empty when all three ran and agree

    @property
    def agreement(self) -> str:
        """The whole check in one line, or nothing if it needs its reasons."""
        if self.reasons:
            return ""
        return f"Cross-check: scikit-learn and a plain reference pass also give {number(self.ours, 6)}."


def cross_check(points: Any, labels: Any, p: float = 2, q: float = 1, noise: object = NOISE) -> CrossCheck:
    ours = davies_bouldin(points, labels, p, q, noise)
    scored, clusters = clustered_points(points, labels, noise)
    reasons, slow = [], None
    if (len(scored) + len(ours.sizes) ** 2) * scored.shape[1] > REFERENCE_CELLS:
        reasons.append(
            "The reference pass was not run: it is too slow once (points + clusters²) × features "
            f"is above {REFERENCE_CELLS:,}."
        )
    else:
        slow = float(reference.rebuild(scored.tolist(), clusters.codes.tolist(), p, q).index.score)
        if not _agree(ours.score, slow):
            reasons.append("The reference pass differs from dbviz, and no known cause explains it.")
    every_row = as_points(points)
    codes = find_clusters(labels, len(every_row), None).codes
    theirs = _scikit_learn(every_row, codes)
    if theirs is None:
        reasons.append("scikit-learn gave no value for these points.")
    elif not _agree(ours.score, theirs):
        reasons += _differences(ours, theirs, every_row, labels, codes)
    return CrossCheck(ours.score, slow, theirs, tuple(reasons))


def _agree(first: float, second: float | None) -> bool:
    return second is not None and math.isclose(first, second, rel_tol=1e-9)


def _scikit_learn(points: Floats, codes: Ints) -> float | None:
    from sklearn.metrics import davies_bouldin_score

    with np.errstate(all="ignore"), warnings.catch_warnings(action="ignore", category=RuntimeWarning):
        try:
            value = float(davies_bouldin_score(points, codes))
        except ValueError:
            return None
    return None if math.isnan(value) else value


def _differences(ours: DaviesBouldin, theirs: float, points: Floats, labels: Any, codes: Ints) -> Iterator[str]:
    """Adopt scikit-learn's conventions one at a time, and name each one that moves the value."""
    if (ours.p, ours.q) != (2, 1):
        before, ours = ours, davies_bouldin(points, labels, noise=ours.noise)
        if not _agree(before.score, ours.score):
            yield f"scikit-learn always uses p = 2 and q = 1, which gives {number(ours.score, 6)}."
    if ours.noise_count:
        before, ours = ours, davies_bouldin(points, codes)
        if not _agree(before.score, ours.score):
            yield (
                f"dbviz leaves out {counted(before.noise_count, 'noise point')}, while scikit-learn scores "
                f"noise as one more cluster. That way, the index is {number(ours.score, 6)}."
            )
    if ours.shared_pairs:
        yield (
            "Two clusters share a centroid, so the index is undefined. scikit-learn’s rule counts "
            f"such a pair as 0, which gives {number(ours.guarded_score, 6)}."
        )
    if not _agree(ours.guarded_score, theirs):
        yield _rounding(ours, theirs, points, codes)


def _rounding(ours: DaviesBouldin, theirs: float, points: Floats, codes: Ints) -> str:
    centred = points - np.median(points, axis=0)
    if _agree(ours.guarded_score, _scikit_learn(centred / (np.abs(centred).max() or 1), codes)):
        return (
            "scikit-learn loses digits on data that is far from the origin, or in very small or large units. "
            f"On the same points centred and rescaled, it too gives {number(ours.guarded_score, 6)}."
        )
    if ours.shared_pairs and theirs > 1e4 * (1 + ours.guarded_score):
        return "Here rounding left those centroids a hair apart, and scikit-learn divided by that gap."
    gap = number(abs(theirs - ours.guarded_score), 2)
    return f"scikit-learn differs by {gap}, and no known cause explains it."
