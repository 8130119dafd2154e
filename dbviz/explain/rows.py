"""How each row sits in its cluster."""

from dataclasses import dataclass

import numpy as np

from dbviz.arrays import NOISE, Floats, Ints
from dbviz.cache import remembered
from dbviz.indices.geometry import lengths
from dbviz.scene.lloyd import nearest
from dbviz.scene.scored import Scored


@dataclass(frozen=True, eq=False)
class Placing:
    """One entry a row. Noise has no centroid of its own, so its distance is NaN."""

    distance: Floats  # to its own centroid
    other: Ints  # the nearest other centroid
    other_distance: Floats


@remembered
def placing(scored: Scored) -> Placing:
    data, codes = scored.dataset, scored.partition.codes
    points, centroids = data.unit_points, (scored.result.centroids - data.points[0]) / data.unit
    other, other_distance = nearest(points, centroids, excluded=codes)
    distance = np.where(codes == NOISE, np.nan, lengths(points - centroids[codes]))
    return Placing(distance * data.unit, other.astype(codes.dtype), other_distance * data.unit)


@remembered
def most_doubtful(scored: Scored, count: int, clusters: tuple[int, ...] = ()) -> list[int]:
    """The rows that are nearest to another centroid, for how far they are from their own. Of these clusters, if any."""
    found, codes = placing(scored), scored.partition.codes
    rows = np.flatnonzero((found.distance > 0) & (np.isin(codes, clusters) if clusters else True))
    margins = found.other_distance[rows] / found.distance[rows]
    return rows[np.argsort(margins, kind="stable")[:count]].tolist()
