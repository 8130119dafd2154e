"""A curve in SVG marks. Beside the map it changes in the same frame, and it needs neither Plotly nor a browser."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dbviz import wording
from dbviz.choose_k.sweep import Sweep
from dbviz.figures import theme
from dbviz.figures.curve import LEGEND, Curve, describe
from dbviz.figures.svg.marks import Drawing, Mark, Size, Style, box, ellipse, line, path, polyline, text, text_width, xy
from dbviz.scene.scored import Scored

_TOP, _AXIS, _LEGEND = 40, 19, 15  # heights in pixels
_PIXELS_A_RULE = 70
_SECOND_ENTRY = 126  # of the legend, in pixels from the left
_BAND: Style = {"fill": theme.GREY, "fill_opacity": 0.28}
_DASHED: Style = {"stroke": theme.MUTED, "stroke_width": 1.5, "stroke_dasharray": "4 3"}
_STAR = "m0 -9l2.6 5.6l6 .7l-4.4 4.1l1.2 6l-5.4 -3l-5.4 3l1.2 -6l-4.4 -4.1l6 -.7z"

Place = Callable[[float, float], complex]  # from a setting and a value


@dataclass(frozen=True)
class PlottedCurve(Drawing):
    at: Place


def draw_curve(sweep: Sweep, current: float, given: Scored | None, size: Size) -> Drawing:
    """The DBI beside a map. ``given`` is the map's partition where it is not one of the curve's."""
    title = f"DBI against {sweep.parameter}, by {sweep.method.title}"
    if given:
        return draw(describe(sweep), size, title, given=(given.partition.k, given.result.score))
    return draw(describe(sweep), size, title, current)


def draw(
    curve: Curve, size: Size, title: str = "", current: float | None = None, given: tuple[int, float] | None = None
) -> PlottedCurve:
    """Each column reports its setting when it is clicked. ``given`` is the k and score of one more partition."""
    width, bottom, heights = size[0], size[1] - _AXIS - _LEGEND, curve.heights
    if given and (given[0] not in curve.settings or given[1] > 3 * max(heights, default=0)):
        given = None  # a score far above the curve would flatten it
    heights += [given[1]] if given else []
    low, high = min(heights, default=0), max(heights, default=0)
    rules = np.unique(np.linspace(low, high, max(2, (bottom - _TOP) // _PIXELS_A_RULE + 1))) if heights else ()
    ticks = {value: wording.ratio(value) for value in rules}
    left = 8 + max((text_width(words, 12) for words in ticks.values()), default=0)
    pitch = (width - left) / len(curve.points)
    across = {setting: left + pitch * (place + 0.5) for place, setting in enumerate(curve.settings)}

    def at(setting: float, value: float) -> complex:
        return complex(across[setting], np.interp(value, (low, high), (bottom - 10, _TOP + 7)))

    marks = [text("title", 9j, title or f"{curve.name} against {curve.parameter}", 14, "start", font_weight=600)]
    marks.append(line("axis", complex(left, bottom), complex(width, bottom), stroke=theme.GREY))
    for number, (value, words) in enumerate(ticks.items()):
        y = at(curve.settings[0], value).imag
        marks.append(line(f"rule-{number}", complex(left, y), complex(width, y), stroke=theme.GRID))
        marks.append(text(f"tick-{number}", complex(left - 3, y), words, 12, "end", fill=theme.MUTED))
    marks += _yardstick(curve, at, pitch)
    marks += _trail(curve, at, min(3.5, pitch / 2.5))
    marks.append(text("verdict", 28j, curve.key, 13, "start", fill=theme.MUTED))
    marks += _legend(curve, size)
    if given:
        marks.append(path("given", f"M{xy(at(*given))}m0 -7l7 7l-7 7l-7 -7z", stroke=theme.ACCENT, stroke_width=2))
        corner = complex(width, size[1] - 7)
        marks.append(text("given-key", corner, "◇ the map’s DBI", 12, "end", fill=theme.ACCENT, font_weight=600))
    return PlottedCurve(size, marks + _columns(curve, across, pitch, bottom, current), curve.summary, at)


def _yardstick(curve: Curve, at: Place, pitch: float) -> list[Mark]:
    if not curve.yardstick:
        return []
    lows = [at(setting, low) for setting, low, _ in curve.yardstick]
    highs = [at(setting, high) for setting, _, high in curve.yardstick]
    overhang = pitch / 3  # so that a band at a single k has a width
    outline = [lows[0] - overhang, *lows, lows[-1] + overhang, highs[-1] + overhang, *highs[::-1], highs[0] - overhang]
    return [path("yardstick", polyline(outline) + "z", **_BAND).entering(opacity=0)]


def _legend(curve: Curve, size: Size) -> list[Mark]:
    start, marks = complex(0, size[1] - 7), []

    def entry(name: str, swatch: Mark, at: complex) -> list[Mark]:
        return [swatch, text(f"{name}-key", at + 16, LEGEND[name], 12, "start", fill=theme.MUTED)]

    if curve.yardstick:
        marks += entry("yardstick", box("yardstick-swatch", start - 5j, 12, 10, **_BAND), start)
    if curve.charged:
        marks += entry("charged", line("charged-swatch", start, start + 13, **_DASHED), start)
    if curve.hollow:
        start += _SECOND_ENTRY if marks else 0
        marks += entry("tiny", ellipse("tiny-swatch", start + 8, 3.5, stroke=theme.INK), start)
    return marks


def _trail(curve: Curve, at: Place, radius: float) -> list[Mark]:
    spots = {point.setting: at(point.setting, point.value) for point in curve.drawn}
    trail = polyline(map(spots.get, curve.settings))
    marks = [path("curve", trail, stroke=theme.INK, stroke_width=2, stroke_linejoin="round")]
    if curve.charged:
        in_view = (at(setting, score) if score <= max(curve.heights) else None for setting, score in curve.charged)
        marks.append(path("charged", polyline(in_view), **_DASHED))
    for point in curve.drawn:
        fill = theme.PAPER if point.is_hollow else theme.INK
        marks.append(ellipse(f"dot-{point.setting:g}", spots[point.setting], radius, fill=fill, stroke=theme.INK))
    if curve.star:
        marks.append(path("pick", f"M{xy(spots[curve.star.setting])}{_STAR}", fill=theme.ACCENT))
    return marks


def _columns(curve: Curve, across: dict[float, float], pitch: float, bottom: float, now: float | None) -> list[Mark]:
    marks = []
    every = math.ceil((6 + max(text_width(f"{setting:g}", 12) for setting in across)) / pitch)
    for place, point in enumerate(curve.points):
        setting, x = point.setting, across[point.setting]
        column = complex(x - pitch / 2, _TOP - 2), pitch, bottom + _AXIS - _TOP + 2
        if setting == now:
            marks.append(box("now", *column, rx=5, fill=theme.ACCENT, opacity=0.18))
        if place % every == 0:
            marks.append(text(f"at-{setting:g}", complex(x, bottom + 10), f"{setting:g}", 12, fill=theme.MUTED))
        if not (math.isfinite(point.value) or point.is_pending):
            marks.append(text(f"undefined-{setting:g}", complex(x, bottom - 9), "×", 13, fill=theme.MUTED))
        style: Style = {"rx": 5, "fill": theme.ACCENT, "fill_opacity": 0, "data_setting": repr(setting)}
        marks.append(box(f"choose-{setting:g}", *column, **style).explained(point.words))
    return marks
