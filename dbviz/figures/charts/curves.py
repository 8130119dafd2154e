"""Indices against k, or against eps. Each point's x is the setting that a click on it chooses."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
import plotly.graph_objects as go

from dbviz import wording
from dbviz.choose_k.stability import RESAMPLES, Stability
from dbviz.choose_k.sweep import Sweep
from dbviz.figures import theme
from dbviz.figures.charts.style import chart, literal
from dbviz.figures.map.small_curve import with_noise
from dbviz.figures.svg.marks import Drawing, ellipse, line, path, polyline, text
from dbviz.scene.scored import Scored

# Title, which way is better, and the word for its pick.
QUANTITIES = {
    "dbi": ("DBI", "lower is better", "lowest"),
    "calinski_harabasz": ("Calinski–Harabasz", "higher is better", "highest"),
    "silhouette": ("Silhouette", "higher is better", "highest"),
    "within": ("Within-cluster squares W", "look for the bend", "elbow"),
}


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None


def _x_axis(parameter: str, settings: list[float]) -> dict[str, Any]:
    shown = settings[:: math.ceil(len(settings) / (12 if parameter == "k" else 6))]
    axis = {"tickvals": shown, "ticktext": [f"{setting:g}" for setting in shown], "showgrid": False, "showline": True}
    if parameter == "k":
        pad = 0.4 + 0.04 * len(settings)
        axis["range"] = [min(settings) - pad, max(settings) + pad]
    return axis | {"title": {"text": parameter, "standoff": 2}, "type": "linear" if parameter == "k" else "log"}


def _x(sweep: Sweep, setting: float) -> float:
    """Annotations on a log axis are placed by the logarithm."""
    return setting if sweep.parameter == "k" else math.log10(setting)


def _marker(name: str, x: float, y: float, **style: Any) -> dict[str, Any]:
    return {"name": name, "x": [x], "y": [y], "mode": "markers", "marker": style, "hoverinfo": "skip"}


def _key(words: str, side: int, **font: Any) -> dict[str, Any]:
    """Words above the plot, at the left (0) or right (1), where they can collide with nothing."""
    place = {"xref": "paper", "x": side, "xanchor": ("left", "right")[side], "xshift": -30 * (1 - side)}
    return place | {"yref": "paper", "y": 1, "yanchor": "bottom", "text": words, "font": font}


def curve(
    sweep: Sweep,
    quantity: str = "dbi",
    current: float | None = None,
    *,
    title: str = "",
    partitions: Mapping[float, Scored] | None = None,
    stability: Stability | None = None,
) -> go.Figure:
    """One quantity over the sweep, with its pick and the current setting marked.

    Behind the DBI go the worst ratios (``partitions``) and the band over resamples (``stability``).
    """
    name, direction, superlative = QUANTITIES[quantity]
    values = dict(sorted((trial.setting, getattr(trial, quantity)) for trial in sweep.trials))
    losses = {trial.setting: with_noise(trial) for trial in sweep.trials}
    show = wording.index if quantity in ("dbi", "silhouette") else wording.number
    if quantity == "silhouette" and any(trial.silhouette_is_estimate for trial in sweep.trials):
        name += " (estimate)"
    traces = _band(stability) if stability else []
    if partitions:
        traces.append(_worst_ratio_dots(partitions))
    traces.append(
        {
            "name": quantity,
            "x": list(values),
            "y": [_finite(value) for value in values.values()],
            "mode": "lines+markers",
            "line": {"color": theme.INK, "width": 2},
            "marker": {"size": 7 if len(values) < 25 else 5},
            "text": [f"{sweep.parameter} = {at:g}: {show(value)}{losses[at]}" for at, value in values.items()],
            "hoverinfo": "text",
        }
    )
    notes: list[dict[str, Any]] = [
        {"x": _x(sweep, setting), "yref": "paper", "y": 0, "yanchor": "bottom", "text": "×"}
        for setting, value in values.items()
        if not math.isfinite(value)
    ]
    summary, shapes = f"{name} against {sweep.parameter}; {direction}.", []
    if (pick := sweep.elbow if quantity == "within" else sweep.best[quantity]) is not None:
        amount = "" if quantity == "within" or math.isinf(values[pick]) else f" {show(values[pick])}"
        where = f" at {sweep.parameter} = {pick:g}"
        summary += f" {superlative.capitalize()}{amount}{where}{losses[pick]}."
        notes.append(_key(f"★ {superlative}{amount}{losses[pick] or where}", 0))
        if math.isfinite(values[pick]):
            traces.append(_marker("pick", pick, values[pick], symbol="star", size=16, color=theme.ACCENT))
    if current in values:
        band = {"line": {"color": theme.ACCENT, "width": 16}, "opacity": 0.2, "layer": "below"}
        shapes.append(band | {"type": "line", "x0": current, "x1": current, "yref": "paper", "y0": 0, "y1": 1})
        notes.append(_key(f"now {current:g}", 1, color=theme.ACCENT, weight=700))
    heights = [y for trace in traces for y in trace["y"] if y is not None] or [0, 1]
    margin = 0.14 * (max(heights) - min(heights) or abs(heights[0]) or 1)
    return chart(
        literal(title) or f"{name}: {direction}",
        summary,
        traces,
        xaxis=_x_axis(sweep.parameter, list(values)),
        yaxis={"range": [min(heights) - margin, max(heights) + margin], "nticks": 6},
        annotations=[note | {"showarrow": False} for note in notes],
        shapes=shapes,
        hovermode="x",
        hoverdistance=-1,
        margin={"l": 36, "r": 6, "t": 44, "b": 24},
    )


def as_drawing(figure: go.Figure) -> Drawing:
    """A curve over k in our own marks, since Plotly needs a browser to make a picture."""
    across, up, (left, right, top, bottom) = figure.layout.xaxis, figure.layout.yaxis, (64, 560, 8, 280)

    def at(x: float, y: float) -> complex:
        return complex(np.interp(x, across.range, (left, right)), np.interp(y, up.range, (bottom, top)))

    values = figure.data[0]
    spots = {x: at(x, y) for x, y in zip(values.x, values.y, strict=True) if y is not None}
    heights = [y for y in values.y if y is not None]
    marks = [text("x-title", complex((left + right) / 2, bottom + 30), across.title.text)]
    marks += [text(f"x-{x}", at(x, up.range[0]) + 12j, f"{x:g}", 13, fill=theme.MUTED) for x in across.tickvals]
    for y in np.unique(np.linspace(min(heights), max(heights), 5)) if heights else ():
        start = at(across.range[0], y)
        marks.append(line(f"rule-{y}", start, start + right - left, stroke=theme.GRID))
        marks.append(text(f"y-{y}", start - 6, wording.number(y), 13, "end", fill=theme.MUTED))
    marks.append(path("curve", polyline(map(spots.get, values.x)), stroke=theme.INK, stroke_width=2))
    marks += [ellipse(f"dot-{x}", spot, 3.5, fill=theme.INK) for x, spot in spots.items()]
    for pick in figure.select_traces({"name": "pick"}):
        marks.append(ellipse("pick", spots[pick.x[0]], 9, stroke=theme.ACCENT, stroke_width=3))
    return Drawing((right, bottom + 40), marks, figure.layout.meta["summary"])


def _worst_ratio_dots(partitions: Mapping[float, Scored]) -> dict[str, Any]:
    dots = [
        (setting, value, scored.partition.colours[i])
        for setting, scored in partitions.items()
        for i, value in enumerate(scored.result.worst_ratios[:100].tolist())
    ]
    return {
        "name": "worst_ratios",
        "x": [dot[0] for dot in dots],
        "y": [_finite(dot[1]) for dot in dots],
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
    low, high = ([*map(_finite, heights)] for heights in (stability.low, stability.high))
    between = {"fill": "tonexty", "fillcolor": "rgba(110,140,200,0.3)"}
    return [edge | {"name": "low", "y": low}, edge | {"name": "high", "y": high} | between]


def _columns(title: str, parameter: str, settings: list[float], heights: list[float], labels: list[str]) -> go.Figure:
    pairs = [f"{parameter} = {setting:g}: {label}" for setting, label in zip(settings, labels, strict=True) if label]
    bars = {"type": "bar", "x": settings, "y": heights, "text": labels, "textposition": "outside", "cliponaxis": False}
    return chart(
        title,
        f"{title}. {wording.listed(pairs, 20)}.",
        [bars | {"marker": {"color": theme.GREY}, "hoverinfo": "none"}],
        xaxis={"type": "category", "showgrid": False, "title": {"text": parameter, "standoff": 2}},
        yaxis={"visible": False, "range": [0, 1.15 * max(heights) or 1]},
        hovermode="x",
    )


def wins(stability: Stability, parameter: str) -> go.Figure:
    title = f"Times each {parameter} had the lowest DBI, of {RESAMPLES}"
    return _columns(title, parameter, stability.settings, [*stability.wins], [str(n or "") for n in stability.wins])


def clusters_found(sweep: Sweep) -> go.Figure:
    counts = [trial.clusters for trial in sweep.trials]
    return _columns("Clusters found", "eps", [t.setting for t in sweep.trials], [*counts], list(map(str, counts)))


def noise_share(sweep: Sweep) -> go.Figure:
    shares = [100 * trial.noise_share for trial in sweep.trials]
    labels = [wording.percent(trial.noise_share).removesuffix("%") for trial in sweep.trials]
    return _columns("Points called noise, %", "eps", [t.setting for t in sweep.trials], shares, labels)
