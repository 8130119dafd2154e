"""A map in words, for someone who cannot see it: where the clusters lie, how wide they are and which are close.

It says what an eye would find, in rough figures. It names no ratio, rival or index, so it can stand beside a question.
"""

import math

import numpy as np

from dbviz.arrays import Floats
from dbviz.explain.sums import pair_name
from dbviz.scene.projection import CENTROIDS, Axes, corners, drawn_rows, plane_of
from dbviz.scene.scored import Scored
from dbviz.wording import counted, listed, number

_ONE_BY_ONE = 6  # with more clusters than this, only the closest are described
_MOST_PAIRS = 6
_HAS_A_SHAPE = 40  # points; fewer can look long or hollow by chance
_PLACES = (
    ("at the bottom left", "at the bottom", "at the bottom right"),
    ("on the left", "in the middle", "on the right"),
    ("at the top left", "at the top", "at the top right"),
)
_DIRECTIONS = (
    "from left to right",
    "from bottom left to top right",
    "from top to bottom",
    "from top left to bottom right",
)


def describe(scored: Scored, axes: Axes = CENTROIDS, pair: tuple[int, int] | None = None) -> str:
    """``axes`` and ``pair`` are those of the map."""
    if pair:
        return _about_pair(scored, *pair)
    result, k = scored.result, scored.partition.k
    pairs = _closest_pairs(scored, _MOST_PAIRS if k <= _ONE_BY_ONE else 2)
    clusters = range(k) if k <= _ONE_BY_ONE else sorted({cluster for pair in pairs for cluster in pair})
    rows, plane = drawn_rows(scored.partition), plane_of(scored, axes)
    points, codes = plane.of(scored.dataset.points.take(rows, 0)), scored.partition.codes[rows]
    centres, box, sentences = plane.of(result.centroids), corners(points), [_overview(scored)]
    if k > _ONE_BY_ONE:
        least, most = _rough(result.scatter.min()), _rough(result.scatter.max())
        sentences.append(f"Their scatters run from about {least} to {most}. These clusters are the closest.")
    elif k > 2:
        in_order = [scored.names[cluster] for cluster in np.argsort(centres[:, 0], kind="stable")]
        sentences.append(f"From left to right they are {listed(in_order)}.")
    for cluster in clusters:
        centre = centres[cluster]
        sentences.append(f"Cluster {scored.names[cluster]} lies {_place(centre, box)}, with {_size(scored, cluster)}.")
        if plane.features == 2:
            sentences += _shape(points.compress(codes == cluster, axis=0) - centre)
    sentences += [_gap(scored, *pair) for pair in pairs]
    if len(pairs) < math.comb(k, 2):
        sentences.append("All other pairs are farther apart.")
    return " ".join(sentences)


def _about_pair(scored: Scored, first: int, second: int) -> str:
    return (
        f"Two clusters, drawn to scale. Cluster {scored.names[first]} has {_size(scored, first)}. "
        f"Cluster {scored.names[second]} has {_size(scored, second)}. {_gap(scored, first, second)}"
    )


def _overview(scored: Scored) -> str:
    features, noise = len(scored.dataset.features), scored.result.noise_count
    kind = {1: "A number line", 2: "A map"}.get(features, f"A flat view of {features:,} features,")
    among = f" Of these points, {noise:,} are noise, in no cluster." if noise else ""
    return f"{kind} with {counted(len(scored.dataset.points), 'point')} in {scored.partition.k:,} clusters.{among}"


def _closest_pairs(scored: Scored, most: int) -> list[tuple[int, int]]:
    firsts, seconds = np.triu_indices(scored.partition.k, 1)
    closest = np.argsort(scored.result.separation[firsts, seconds], kind="stable")[:most]
    return list(zip(firsts[closest].tolist(), seconds[closest].tolist(), strict=True))


def _rough(length: float) -> str:
    return number(float(f"{length:.2g}"), 2)


def _place(centre: Floats, box: Floats) -> str:
    low, span = box[0], box[1] - box[0]
    share = np.divide(centre - low, span, out=np.full(2, 0.5), where=span > 0)
    column, row = np.digitize(share, (0.38, 0.62))
    return _PLACES[row][column]


def _size(scored: Scored, cluster: int) -> str:
    size, scatter = scored.result.sizes.item(cluster), scored.result.scatter.item(cluster)
    return f"{counted(size, 'point')} and " + (f"a scatter of about {_rough(scatter)}" if scatter else "no scatter")


def _shape(offsets: Floats) -> list[str]:
    """What a flat cluster's ring does not show. A round cluster needs no words."""
    if len(offsets) < _HAS_A_SHAPE or not offsets.any():
        return []
    spokes = offsets @ (1, 1j) / np.abs(offsets).max()
    lengths = np.abs(spokes)
    # Squaring makes opposite spokes agree, so their mean is long only if the cluster is.
    agreement = np.sum(spokes**2) / np.sum(lengths**2)
    sentences = []
    if abs(agreement) > 0.55:
        sentences.append(f"It is long, {_DIRECTIONS[round(np.angle(agreement) / (math.pi / 2)) % 4]}.")
    if np.mean(lengths < 0.35 * lengths.mean()) < 0.015:
        sentences.append("Its points lie around an empty centre.")
    return sentences


def _gap(scored: Scored, first: int, second: int) -> str:
    result, names = scored.result, pair_name(scored, first, second)
    if math.isinf(result.ratios[first, second]):
        return f"{names} have the same centroid."
    has_rings = len(scored.dataset.features) <= 2 and result.p == 2
    crossing = ", and their rings cross" if has_rings and result.ratios[first, second] > 1 else ""
    return f"{names} are about {_rough(result.separation[first, second])} apart{crossing}."
