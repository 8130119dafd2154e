"""What the clusters are: each feature's mean in each cluster, and how far it stands out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from dbviz.arrays import NOISE, Floats, Ints
from dbviz.cache import remembered
from dbviz.datasets.dataset import Dataset, Partition
from dbviz.datasets.scaling import Scaling
from dbviz.indices.clusters import Clusters, clustered_points
from dbviz.indices.geometry import blocks, lengths
from dbviz.indices.inputs import require_finite

NOTABLE = 0.25  # standard deviations; a mean that is nearer the overall one is not called high or low
_MOST_PHRASES = 3


@dataclass(frozen=True, eq=False)
class Profiles:
    """Noise is in none of these numbers."""

    features: tuple[str, ...]
    sizes: Ints  # (k,)
    means: Floats  # (k, d)
    overall: Floats  # (d,): the mean of all the clusters' points
    spread: Floats  # (d,): their standard deviation
    standing: Floats  # (k, d): how many standard deviations each mean is above the overall one

    @classmethod
    def of(cls, points: Floats, clusters: Clusters, features: Sequence[str]) -> "Profiles":
        with np.errstate(invalid="ignore"):
            means = clusters.means(points)
        if not np.isfinite(means).all():
            require_finite(points)
        overall = clusters.sizes / len(points) @ means
        by_block = [lengths((points[rows] - overall).T) for rows in blocks(*points.shape)]
        spread = lengths(np.array(by_block).T) / np.sqrt(len(points))
        is_constant = spread <= 1e-12 * np.abs(overall)  # but for the rounding of its mean
        standing = (means - overall) / np.where(is_constant, np.inf, spread)
        return cls(tuple(features), clusters.sizes, means, overall, np.where(is_constant, 0, spread), standing)

    @property
    def phrases(self) -> list[list[str]]:
        """A few for each cluster, such as "high Fresh" and "low Milk"."""
        return list(map(self._described, self.standing))

    def _described(self, standing: Floats) -> list[str]:
        sizes = np.abs(standing)
        leading = np.argsort(-sizes, kind="stable")[:_MOST_PHRASES]
        leading = leading[sizes[leading] >= max(NOTABLE, sizes.max() / 3)]
        high = [_phrase("high", self.features[feature]) for feature in leading if standing[feature] > 0]
        low = [_phrase("low", self.features[feature]) for feature in leading if standing[feature] < 0]
        return high + low or ["near the average"]


def _phrase(level: str, feature: str) -> str:
    """“Low more Fresh” would make no sense, and a map's axes have such names.

    >>> _phrase("low", "Fresh"), _phrase("low", "more Fresh")
    ('low Fresh', 'low on “more Fresh”')
    """
    return f"{level} on “{feature}”" if feature.startswith(("more ", "less ")) else f"{level} {feature}"


@remembered
def profiles_of(unscaled: Dataset, partition: Partition, is_logged: bool = False) -> Profiles:
    """``unscaled`` holds the partition's rows as the table has them."""
    found = Profiles.of(*clustered_points(unscaled.points, partition.codes, NOISE), unscaled.features)
    if not is_logged:
        return found
    # One huge row inflates a standard deviation until no mean stands out, but not that of the logs.
    standing = profiles_of(unscaled.scaled(Scaling.LOGGED), partition).standing
    is_true_of_the_mean = np.sign(standing) == np.sign(found.standing)
    return replace(found, standing=np.where(is_true_of_the_mean, standing, 0))
