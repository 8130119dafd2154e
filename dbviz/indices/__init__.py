"""Cluster validity indices: arrays in, frozen results out."""

from dbviz.indices.dbi import DaviesBouldin, Summary, davies_bouldin, from_summary, point_shares
from dbviz.indices.landscape import Landscape, moved
from dbviz.indices.silhouette_width import Silhouette, silhouette, silhouettes
from dbviz.indices.variance_ratio import CalinskiHarabasz, calinski_harabasz

__all__ = [
    "CalinskiHarabasz",
    "DaviesBouldin",
    "Landscape",
    "Silhouette",
    "Summary",
    "calinski_harabasz",
    "davies_bouldin",
    "from_summary",
    "moved",
    "point_shares",
    "silhouette",
    "silhouettes",
]
