"""Why a pair's ratio is what it is, and where the index comes from point by point."""

import math
from dataclasses import dataclass

import numpy as np

from dbviz.arrays import Floats
from dbviz.cache import remembered
from dbviz.explain.findings import arithmetic, pair_name
from dbviz.indices import davies_bouldin, point_shares, silhouette
from dbviz.scene.scored import Scored
from dbviz.wording import index, ratio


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
def shares(scored: Scored) -> Floats:
    """Each point's exact share of the index. Raises InputError where there is no such split."""
    return point_shares(scored.dataset.points, scored.partition.codes, scored.result)


@remembered
def point_silhouettes(scored: Scored) -> tuple[Floats, float, bool]:
    """Each point's silhouette (NaN for noise and unsampled rows), their mean, and whether it is an estimate."""
    found = silhouette(scored.dataset.points, scored.partition.codes)
    return found.samples, found.score, found.is_estimate
