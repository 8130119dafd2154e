"""Noticing when one feature's units decide the distances."""

import numpy as np

from dbviz.datasets.dataset import Dataset

_SAMPLE_ROWS = 5_000
_DOMINANT_SHARE = 0.8
_MOST_GAPS = 9
# Clusters along one axis widen it too, but seldom this much.
_SPREAD_RATIO = 15


def dominant_feature(dataset: Dataset) -> str | None:
    """A sentence naming the feature that outweighs the others by its scale, if there is one."""
    points = dataset.points
    if len(points) > _SAMPLE_ROWS:
        points = points[np.random.default_rng(0).integers(len(points), size=_SAMPLE_ROWS)]
    offsets = points / 2 - points[0] / 2  # halved, so that no difference overflows
    varying = np.flatnonzero(offsets.any(axis=0))
    if len(varying) < 2:
        return None
    ordered = np.sort(offsets[:, varying] / np.abs(offsets).max(), axis=0)
    variances = ordered.var(axis=0)
    widest = int(variances.argmax())
    share = variances[widest] / variances.sum()
    # Without its few largest gaps, a feature that only parts tight groups is as narrow as the rest.
    gaps = np.diff(ordered[:, widest])
    steps = np.count_nonzero(gaps)
    gaps[np.argsort(-gaps)[: min(_MOST_GAPS, steps // 30 + 1, steps - 1)]] = 0
    others = np.median(np.delete(variances, widest))
    if share < _DOMINANT_SHARE or np.r_[0, np.cumsum(gaps)].var() < _SPREAD_RATIO**2 * others:
        return None
    amount = "over 99%" if share > 0.99 else f"{share:.0%}"
    name = dataset.features[varying[widest]]
    return f"“{name}” holds {amount} of the variance, so its units decide the distances."
