"""Indices against k, or against eps. Each point's x is the setting that a click on it chooses."""

import math
from collections.abc import Mapping
from typing import Any

import plotly.graph_objects as go

from dbviz.analysis import wording
from dbviz.analysis.scoring import Scored
from dbviz.analysis.stability import RESAMPLES, Stability
from dbviz.analysis.sweep import Sweep
from dbviz.figures import theme
from dbviz.figures.charts import chart, literal

# Title, which way is better, and the word for its pick.
_QUANTITIES = {
    "dbi": ("DBI", "lower is better", "lowest"),
    "calinski_harabasz": ("Calinski–Harabasz", "higher is better", "highest"),
    "silhouette": ("Silhouette", "higher is better", "highest"),
    "within": ("Within-cluster squares W", "look for the bend", "elbow"),
}


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _x_axis(parameter: str, settings: list[float], titled: bool = True) -> dict[str, Any]:
    shown = settings[:: math.ceil(len(settings) / (12 if parameter == "k" else 6))]
    axis = {
        "tickvals": shown,
        "ticktext": [f"{setting:g}" for setting in shown],
        "showgrid": False,
        "showline": True,
    }
    if parameter == "k":
        pad = 0.4 + 0.04 * len(settings)
        axis["range"] = [min(settings) - pad, max(settings) + pad]
    title = {"title": {"text": parameter, "standoff": 2}} if titled else {}
    return axis | title | {"type": "linear" if parameter == "k" else "log"}


def _x(sweep: Sweep, setting: float) -> float:
    """Annotations on a log axis are placed by the logarithm."""
    return setting if sweep.parameter == "k" else math.log10(setting)


def curve(
    sweep: Sweep,
    quantity: str = "dbi",
    current: float | None = None,
    *,
    title: str = "",
    partitions: Mapping[float, Scored] | None = None,
    stability: Stability | None = None,
    given: Scored | None = None,
) -> go.Figure:
    """One quantity over the sweep, with its pick and the current setting marked.

    Behind the DBI go each cluster's Dᵢ (``partitions``), the band over resamples (``stability``) and
    the score of a partition that is not on the curve (``given``).
    """
    name, direction, superlative = _QUANTITIES[quantity]
    values = {trial.setting: getattr(trial, quantity) for trial in sweep.trials}
    pick = sweep.elbow if quantity == "within" else sweep.best[quantity]
    show = wording.index if quantity in ("dbi", "silhouette") else wording.number
    if quantity == "silhouette" and any(trial.silhouette_is_estimate for trial in sweep.trials):
        name += " (estimate)"
    traces = _band(stability) if stability else []
    traces += [_worst_ratio_dots(partitions)] if partitions else []
    traces.append(
        {
            "name": quantity,
            "x": list(values),
            "y": [_finite(value) for value in values.values()],
            "mode": "lines+markers",
            "line": {"color": theme.INK, "width": 2},
            "marker": {"size": 7 if len(values) < 25 else 5},
            "text": [f"{sweep.parameter} = {setting:g}: {show(value)}" for setting, value in values.items()],
            "hoverinfo": "text",
        }
    )
    notes, shapes = [], []
    summary = f"{name} against {sweep.parameter}; {direction}."
    if current in values and not given:
        line = {"color": theme.ACCENT, "width": 16}
        shapes.append(
            {
                "name": "current",
                "type": "line",
                "x0": current,
                "x1": current,
                "yref": "paper",
                "y0": 0,
                "y1": 1,
                "line": line,
                "opacity": 0.16,
                "layer": "below",
            }
        )
        words = f"{sweep.parameter} = {current:g}"
        notes.append(
            {
                "x": _x(sweep, current),
                "yref": "paper",
                "y": 1,
                "yanchor": "bottom",
                "yshift": -2,
                "text": words,
                "font": {"color": theme.ACCENT, "weight": 700},
            }
        )
    if pick is not None:
        summary += f" The {superlative} is at {sweep.parameter} = {pick:g}: {show(values[pick])}."
    if pick is not None and math.isfinite(values[pick]):
        marker = {
            "symbol": "star",
            "size": 16,
            "color": theme.ACCENT,
            "line": {"color": theme.PAPER, "width": 1},
        }
        traces.append(
            {
                "name": "pick",
                "x": [pick],
                "y": [values[pick]],
                "mode": "markers",
                "marker": marker,
                "hoverinfo": "skip",
            }
        )
        place = list(values).index(pick) / max(len(values) - 1, 1)
        notes.append(
            {
                "x": _x(sweep, pick),
                "y": values[pick],
                "text": f"{superlative} {show(values[pick])}" if quantity != "within" else superlative,
                "xanchor": "left"
                if place < 0.1 or quantity == "within"
                else "right"
                if place > 0.9
                else "center",
                "yshift": -16 if quantity == "dbi" else 16,
                "font": {"weight": 600},
            }
        )
    if given and math.isfinite(given.result.score) and given.partition.k in values:
        marker = {"symbol": "diamond-open", "size": 11, "color": theme.INK, "line": {"width": 2}}
        traces.append(
            {
                "name": "given",
                "x": [given.partition.k],
                "y": [given.result.score],
                "mode": "markers",
                "marker": marker,
                "hoverinfo": "skip",
            }
        )
        title += " (◇ shown)"
    undefined = [setting for setting, value in values.items() if not math.isfinite(value)]
    notes += [
        {
            "x": _x(sweep, x),
            "yref": "paper",
            "y": 0,
            "yanchor": "bottom",
            "text": "×",
            "font": {"color": theme.MUTED},
        }
        for x in undefined
    ]
    heights = [y for trace in traces for y in trace["y"] if y is not None] or [0, 1]
    return chart(
        title or f"{name}: {direction}",
        summary,
        traces,
        xaxis=_x_axis(sweep.parameter, list(values), titled=not title),
        yaxis=_y_axis(min(heights), max(heights), room_below=quantity == "dbi"),
        annotations=[note | {"showarrow": False} for note in notes],
        shapes=shapes,
        hovermode="x",
        hoverdistance=-1,
        margin={"l": 36, "r": 14, "t": 42, "b": 24},
    )


def _y_axis(low: float, high: float, room_below: bool) -> dict[str, Any]:
    """Leave room for the pick's label."""
    span = high - low or abs(high) or 1
    below, above = (0.3, 0.1) if room_below else (0.08, 0.25)
    return {"range": [low - below * span, high + above * span], "nticks": 5}


def _worst_ratio_dots(partitions: Mapping[float, Scored]) -> dict[str, Any]:
    dots = [
        (
            setting,
            value,
            scored.partition.colours[i],
            f"{scored.names[i]} → {scored.names[scored.result.rivals[i]]}",
        )
        for setting, scored in partitions.items()
        for i, value in enumerate(scored.result.worst_ratios[:100].tolist())
    ]
    return {
        "name": "worst_ratios",
        "x": [dot[0] for dot in dots],
        "y": [_finite(dot[1]) for dot in dots],
        "text": [literal(f"{dot[3]}: {wording.ratio(dot[1])}") for dot in dots],
        "mode": "markers",
        "marker": {
            "color": [theme.cluster_colour(dot[2]) for dot in dots],
            "symbol": [theme.cluster_symbol(dot[2]) for dot in dots],
            "size": 9,
            "opacity": 0.7,
        },
        "hoverinfo": "skip",
    }


def _band(stability: Stability) -> list[dict[str, Any]]:
    edge = {"x": stability.settings, "mode": "lines", "line": {"width": 0}, "hoverinfo": "skip"}
    return [
        edge | {"name": "low", "y": list(map(_finite, stability.low))},
        edge
        | {
            "name": "high",
            "y": list(map(_finite, stability.high)),
            "fill": "tonexty",
            "fillcolor": "rgba(110,140,200,0.3)",
        },
    ]


def _columns(
    title: str, parameter: str, settings: list[float], heights: list[float], labels: list[str]
) -> go.Figure:
    pairs = [
        f"{parameter} = {setting:g}: {label}"
        for setting, label in zip(settings, labels, strict=True)
        if label
    ]
    bars = {
        "type": "bar",
        "x": settings,
        "y": heights,
        "text": labels,
        "textposition": "outside",
        "cliponaxis": False,
    }
    return chart(
        title,
        f"{title}. {wording.listed(pairs, 20)}.",
        [bars | {"marker": {"color": theme.GREY}, "hoverinfo": "none"}],
        xaxis={"type": "category", "title": {"text": parameter, "standoff": 2}},
        yaxis={"visible": False, "range": [0, 1.15 * max(heights) or 1]},
        hovermode="x",
    )


def wins(stability: Stability, parameter: str) -> go.Figure:
    title = f"Times each {parameter} had the lowest DBI, of {RESAMPLES}"
    return _columns(
        title, parameter, stability.settings, [*stability.wins], [str(n or "") for n in stability.wins]
    )


def clusters_found(sweep: Sweep) -> go.Figure:
    counts = [trial.clusters for trial in sweep.trials]
    return _columns(
        "Clusters found", "eps", [t.setting for t in sweep.trials], [*counts], list(map(str, counts))
    )


def noise_share(sweep: Sweep) -> go.Figure:
    shares = [100 * trial.noise_share for trial in sweep.trials]
    labels = [f"{share:.0f}" if share >= 1 or not share else "<1" for share in shares]
    return _columns("Points discarded as noise, %", "eps", [t.setting for t in sweep.trials], shares, labels)
