"""A chart of the points behind the index."""

import numpy as np
import plotly.graph_objects as go

from dbviz import wording
from dbviz.figures import theme
from dbviz.figures.charts.style import chart, literal
from dbviz.figures.svg.marks import short_names
from dbviz.indices import Silhouette
from dbviz.scene.scored import Scored

_MOST_CLUSTERS = 20
_PROFILE_POINTS = 60


def silhouette_profile(scored: Scored, found: Silhouette) -> go.Figure:
    """Each cluster's points from best placed to worst, thinned evenly by rank where there are many."""
    samples, mean, is_estimate = found.samples, found.score, found.is_estimate
    clusters = sorted(scored.worst_clusters(_MOST_CLUSTERS))
    total = scored.result.sizes[clusters].sum()
    traces, middles, start = [], [], 0.0
    for cluster in clusters:
        own = samples[scored.partition.codes == cluster]
        own = np.sort(own[~np.isnan(own)])[::-1]
        heights = own[np.linspace(0, len(own) - 1, min(len(own), _PROFILE_POINTS)).round().astype(int)].tolist()
        width, colour = (scored.result.sizes[cluster] / total, theme.cluster_colour(scored.partition.colours[cluster]))
        edges = np.linspace(start, start + width, len(heights) + 1).tolist()
        area = {"mode": "none", "fill": "tozeroy", "fillcolor": colour, "line": {"shape": "hv"}, "hoverinfo": "skip"}
        traces.append(area | {"x": edges, "y": [*heights, heights[-1]]})
        middles.append(start + width / 2)
        start += width + 0.012
    title = f"Each point’s silhouette ({'estimated mean' if is_estimate else 'mean'} {wording.index(mean)})"
    below = f"{np.count_nonzero(samples < 0):,} of {np.isfinite(samples).sum():,}"
    names = [literal(short_names(scored.names, 10)[cluster]) for cluster in clusters]
    dashes = {"color": theme.INK, "dash": "dash", "width": 1.5}
    return chart(
        title,
        f"{title}. {below} lie below 0, nearer to another cluster than to their own.",
        traces,
        xaxis={"tickvals": middles, "ticktext": names, "showgrid": False},
        yaxis={"range": [min(0, np.nanmin(samples)) - 0.02, 1]},
        shapes=[{"type": "line", "xref": "paper", "x0": 0, "x1": 1, "y0": mean, "y1": mean, "line": dashes}],
    )
