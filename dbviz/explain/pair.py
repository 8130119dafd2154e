"""Why a pair's ratio is what it is, and where the index comes from point by point."""

import math
from dataclasses import dataclass

import numpy as np

from dbviz.arrays import Floats
from dbviz.cache import remembered
from dbviz.explain.sums import arithmetic, pair_name
from dbviz.indices import Silhouette, davies_bouldin, point_shares, silhouette
from dbviz.scene.scored import Scored
from dbviz.wording import index, ratio

NO_SHARES = "The index splits exactly over points only when it is defined and q = 1."


@dataclass(frozen=True)
class PairStory:
    parts: tuple[float, float]  # each scatter over the separation; they add up to the ratio
    feature_shares: Floats  # of the separation, raised to p; they add up to 1
    sentences: list[str]


@remembered
def explain(scored: Scored, first: int, second: int) -> PairStory:
    result, names = scored.result, scored.names
    merged = None
    if scored.partition.k > 2:
        codes = np.where(scored.partition.codes == second, first, scored.partition.codes)
        merged = davies_bouldin(scored.dataset.points, codes, result.p, result.q).score
    merging = _about_merging(result.score, merged)
    if math.isinf(result.ratios[first, second]):
        shared = f"{pair_name(scored, first, second)} share a centroid, so no feature separates them."
        return PairStory((math.inf, math.inf), np.zeros(0), [shared, merging])

    parts = result.scatter[[first, second]] / result.separation[first, second]
    gaps = np.abs(result.centroids[first] - result.centroids[second])
    shares = (gaps / gaps.max()) ** result.p
    shares /= shares.sum()
    sentences = [
        f"R = {arithmetic(scored, first, second)}: {ratio(parts[0])} comes from the scatter of {names[first]} "
        f"and {ratio(parts[1])} from that of {names[second]}.",
        f"They differ most in {scored.dataset.features[shares.argmax()]}, which makes {shares.max():.0%} of "
        f"their {'squared ' if result.p == 2 else ''}separation{'' if result.p in (1, 2) else ' to the power p'}.",
        merging,
    ]
    return PairStory((parts[0], parts[1]), shares, sentences)


def _about_merging(score: float, merged: float | None) -> str:
    if merged is None:
        return "Merging them would leave one cluster, which the index cannot score."
    verb = "lower" if merged < score else "raise" if merged > score else "keep"
    return f"Merging them would {verb} the index: {index(score)} → {index(merged)}."


@remembered
def _shares(scored: Scored) -> Floats:
    return point_shares(scored.dataset.points, scored.partition.codes, scored.result)


def shares(scored: Scored) -> Floats | None:
    """Each point's exact share of the index, where there is such a split."""
    return _shares(scored) if scored.result.q == 1 and math.isfinite(scored.result.score) else None


@remembered
def point_silhouettes(scored: Scored) -> Silhouette:
    return silhouette(scored.dataset.points, scored.partition.codes)
