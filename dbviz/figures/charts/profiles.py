"""Charts for one pair of clusters, and for the points behind the index."""

import numpy as np
import plotly.graph_objects as go

from dbviz import wording
from dbviz.explain.pair import PairStory
from dbviz.figures import theme
from dbviz.figures.charts.style import chart, literal
from dbviz.figures.svg.marks import shortened
from dbviz.indices import Silhouette
from dbviz.scene.scored import Scored

_MOST_FEATURES = 6
_MOST_CLUSTERS = 20
_PROFILE_POINTS = 60


def _rows(title: str, names: list[str], values: list[float], labels: list[str], colours: list[str]) -> go.Figure:
    bars = {"type": "bar", "orientation": "h", "x": values, "y": list(range(len(names))), "text": labels}
    ticks = {"tickvals": bars["y"], "ticktext": [literal(shortened(name, 22)) for name in names]}
    return chart(
        title,
        f"{title}: {wording.listed([f'{name} {label}' for name, label in zip(names, labels, strict=True)], 10)}.",
        [bars | {"marker": {"color": colours}, "textposition": "outside", "hoverinfo": "skip", "width": 0.6}],
        xaxis={"visible": False, "range": [0, 1.2 * max(values) or 1]},
        yaxis=ticks | {"range": [max(len(names), 4) - 0.5, -0.5], "showgrid": False, "ticklabelstandoff": 6},
    )


def scatter_parts(scored: Scored, pair: tuple[int, int], story: PairStory) -> go.Figure:
    colours = [theme.cluster_colour(scored.partition.colours[cluster]) for cluster in pair]
    names = [scored.names[cluster] for cluster in pair]
    return _rows("Each scatter’s part of R", names, [*story.parts], [*map(wording.ratio, story.parts)], colours)


def separating_features(scored: Scored, story: PairStory) -> go.Figure:
    order = np.argsort(-story.feature_shares, kind="stable")
    names = [scored.dataset.features[feature] for feature in order[:_MOST_FEATURES]]
    shares = story.feature_shares[order[:_MOST_FEATURES]].tolist()
    if len(rest := order[_MOST_FEATURES:]):
        names.append(f"{len(rest)} more")
        shares.append(story.feature_shares[rest].sum())
    return _rows(
        "Each feature’s share of the gap", names, shares, [f"{s:.0%}" for s in shares], [theme.GREY] * len(names)
    )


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
    return chart(
        title,
        f"{title}. {below} lie below 0, nearer to another cluster than to their own.",
        traces,
        xaxis={
            "tickvals": middles,
            "ticktext": [literal(shortened(scored.names[c], 10)) for c in clusters],
            "showgrid": False,
        },
        yaxis={"range": [min(0, np.nanmin(samples)) - 0.02, 1]},
        shapes=[
            {
                "type": "line",
                "xref": "paper",
                "x0": 0,
                "x1": 1,
                "y0": mean,
                "y1": mean,
                "line": {"color": theme.INK, "dash": "dash", "width": 1.5},
            }
        ],
    )
