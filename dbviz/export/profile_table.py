"""The clusters' profiles as a DataFrame, for Python and for the download."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from dbviz.arrays import NOISE
from dbviz.datasets.dataset import coordinate_names
from dbviz.errors import InputError
from dbviz.explain.profiles import Profiles, profiles_of
from dbviz.indices.clusters import clustered_points
from dbviz.scene.scene import Scene

_OUR_COLUMNS = ("cluster", "size", "description")


def profiles(X: Any, labels: Any, noise: object = NOISE, *, features: Sequence[str] | None = None) -> pd.DataFrame:
    """A row for each cluster: its size, each feature's mean, and a few words on what stands out.

    Give X in its own units, even if it was scaled to find the labels. The features are named by a DataFrame's
    columns, or by ``features``. Rows labelled ``noise`` are left out.

    >>> table = profiles([[1, 9], [3, 7], [8, 2], [10, 0]], list("aabb"), features=["Fresh", "Milk"])
    >>> table.loc["b"].to_dict()
    {'size': 2, 'Fresh': 9.0, 'Milk': 1.0, 'description': 'high Fresh, low Milk'}
    """
    points, clusters = clustered_points(X, labels, noise)
    if features is None:
        features = getattr(X, "columns", coordinate_names(points.shape[1]))
    if len(features) != points.shape[1]:
        raise InputError(f"X has {points.shape[1]} features, but {len(features)} names were given.")
    return _frame(Profiles.of(points, clusters, list(map(str, features))), clusters.labels)


def scene_profiles(scene: Scene) -> pd.DataFrame:
    partition = scene.scored().partition
    return _frame(profiles_of(scene.unscaled, partition, scene.log), partition.names).reset_index()


def _frame(found: Profiles, clusters: Any) -> pd.DataFrame:
    features = [f"mean {name}" if name in _OUR_COLUMNS else name for name in found.features]
    columns = [found.sizes, *found.means.T, [", ".join(phrases) for phrases in found.phrases]]
    frame = pd.DataFrame(dict(enumerate(columns)), pd.Index(clusters, name="cluster"))
    frame.columns = pd.Index(["size", *features, "description"])  # set afterwards, since names may repeat
    return frame
