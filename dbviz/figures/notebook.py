"""Figures straight from arrays."""

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

from dbviz.arrays import NOISE
from dbviz.choose_k.sweep import Sweep
from dbviz.datasets.dataset import Dataset, Partition
from dbviz.errors import InputError
from dbviz.figures.charts.curves import QUANTITIES, curve
from dbviz.figures.map.bars import draw_bars
from dbviz.figures.map.layout import MapOptions
from dbviz.figures.map.still import draw_map
from dbviz.figures.svg.marks import Drawing
from dbviz.indices import davies_bouldin
from dbviz.indices.inputs import as_points
from dbviz.scene.scored import Scored


def _scored(X: ArrayLike, labels: ArrayLike, p: float, q: float) -> Scored:
    result, points = davies_bouldin(X, labels, p, q), as_points(X)
    code_of = {str(label): code for code, label in enumerate(result.labels.tolist())}
    codes = np.array([code_of.get(str(label), NOISE) for label in np.asarray(labels).ravel().tolist()])
    features = getattr(X, "columns", [f"feature {number + 1}" for number in range(points.shape[1])])
    partition = Partition(codes, tuple(code_of), tuple(code_of.values()))
    return Scored(Dataset("", points, tuple(map(str, features))), partition, result)


def ratio_map(X: ArrayLike, labels: ArrayLike, p: float = 2, q: float = 1, *, all_pairs: bool = False) -> Drawing:
    """Points, centroids, scatter rings and lines weighted by Rᵢⱼ. Save it with ``.to_svg()``."""
    return draw_map(_scored(X, labels, p, q), MapOptions(all_pairs=all_pairs))


def worst_ratio_bars(X: ArrayLike, labels: ArrayLike, p: float = 2, q: float = 1) -> Drawing:
    """Each cluster's Dᵢ, with their mean."""
    return draw_bars(_scored(X, labels, p, q))


def index_curve(sweep: Sweep, quantity: str = "dbi") -> go.Figure:
    """``dbi``, ``calinski_harabasz``, ``silhouette`` or ``within`` against k, with its pick marked."""
    if quantity not in QUANTITIES:
        raise InputError(f"The quantity must be one of {', '.join(QUANTITIES)}.")
    return curve(sweep, quantity)
