"""A result as tables."""

import numpy as np
import pandas as pd

from dbviz.arrays import NOISE
from dbviz.datasets.dataset import Dataset, Partition
from dbviz.scene.scored import Scored


def labelled_points(dataset: Dataset, partition: Partition) -> pd.DataFrame:
    """The features, then each point's cluster; noise is labelled −1."""
    frame = pd.DataFrame(dataset.points, columns=list(dataset.features))
    names = np.array([*partition.names, str(NOISE)], dtype=object)[partition.codes]
    frame.insert(frame.shape[1], "cluster", names, allow_duplicates=True)
    return frame


def per_cluster(scored: Scored) -> pd.DataFrame:
    result = scored.result
    columns = {
        "cluster": scored.names,
        "size": result.sizes,
        "scatter": result.scatter,
        "worst_rival": [scored.names[rival] for rival in result.rivals],
        "separation": result.separation[np.arange(len(result.rivals)), result.rivals],
        "worst_ratio": result.worst_ratios,
    }
    centroids = pd.DataFrame(result.centroids, columns=[f"centroid {name}" for name in scored.dataset.features])
    return pd.concat([pd.DataFrame(columns), centroids], axis=1)


def ratio_matrix(scored: Scored) -> pd.DataFrame:
    """The diagonal is empty, since a cluster is not its own rival."""
    ratios = np.where(np.eye(scored.partition.k, dtype=bool), np.nan, scored.result.ratios)
    frame = pd.DataFrame(ratios, columns=list(scored.names))
    frame.insert(0, "cluster", np.array(scored.names), allow_duplicates=True)
    return frame
