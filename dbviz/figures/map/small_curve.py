"""The DBI curve that stands beside the map. It is marks, not Plotly, so that it changes in the same frame."""

import math

import numpy as np

from dbviz import wording
from dbviz.choose_k.sweep import Sweep, Trial
from dbviz.figures import theme
from dbviz.figures.svg.marks import Drawing, Mark, Size, Style, box, ellipse, line, path, polyline, text, text_width, xy
from dbviz.scene.scored import Scored

_LEFT, _TOP, _FOOT = 34, 44, 20
_STAR = "m0 -9l2.6 5.6l6 .7l-4.4 4.1l1.2 6l-5.4 -3l-5.4 3l1.2 -6l-4.4 -4.1l6 -.7z"


def with_noise(trial: Trial) -> str:
    """Discarding points flatters every index, so no value is shown without its share of noise."""
    return f", with {wording.percent(trial.noise_share)} noise" if trial.noise_share else ""


def draw_curve(sweep: Sweep, current: float, given: Scored | None, size: Size) -> Drawing:
    """``given`` is the map's partition where it is not one of the curve's. Each column reports its setting."""
    (width, height), name = size, sweep.parameter
    pitch, bottom = (width - _LEFT) / len(sweep.trials), height - _FOOT
    across = {trial.setting: _LEFT + pitch * (place + 0.5) for place, trial in enumerate(sweep.trials)}
    values = {trial.setting: trial.dbi for trial in sweep.trials if math.isfinite(trial.dbi)}
    # A score far above the curve would flatten it.
    shows_given = given and given.partition.k in across and given.result.score <= 3 * max(values.values(), default=0)
    heights = [*values.values(), *([given.result.score] if given and shows_given else [])] or [0]
    low, high = min(heights), max(heights)

    def at(setting: float, value: float) -> complex:
        return complex(across[setting], np.interp(value, (low, high), (bottom - 12, _TOP + 8)))

    title = f"DBI against {name}, by {sweep.method.title}"
    marks = [text("title", 9j, title, 14, "start", font_weight=600)]
    marks += _columns(sweep, across, pitch, bottom, None if given else current)
    for end, value in {"low": low, "high": high}.items() if values else ():
        y = at(sweep.trials[0].setting, value).imag
        marks.append(line(f"rule-{end}", complex(_LEFT, y), complex(width, y), stroke=theme.GRID))
        marks.append(text(f"tick-{end}", complex(_LEFT - 3, y), wording.ratio(value), 12, "end", fill=theme.MUTED))
    trail = polyline(at(setting, values[setting]) if setting in values else None for setting in across)
    marks.append(path("curve", trail, stroke=theme.INK, stroke_width=2, stroke_linejoin="round"))
    radius = min(3.5, pitch / 2.5)
    marks += [ellipse(f"dot-{key:g}", at(key, value), radius, fill=theme.INK) for key, value in values.items()]

    verdict = "Fitting the rest…" if sweep.is_pending else ""
    if not sweep.is_pending and (ranked := sweep.ranked("dbi")):
        best = ranked[0]
        amount = f" {wording.index(best.dbi)}" if given or best.setting != current else ""
        verdict = f"★ lowest{amount} at {name} = {best.setting:g}{with_noise(best)}"
        marks.append(path("pick", f"M{xy(at(best.setting, best.dbi))}{_STAR}", fill=theme.ACCENT))
    marks.append(text("verdict", 28j, verdict, 13, "start", fill=theme.MUTED))
    if given and shows_given:
        outline = f"M{xy(at(given.partition.k, given.result.score))}m0 -7l7 7l-7 7l-7 -7z"
        marks.append(path("given", outline, stroke=theme.ACCENT, stroke_width=2))
        marks.append(text("given-key", width + 28j, "◇ the map", 13, "end", fill=theme.ACCENT, font_weight=700))
    return Drawing(size, marks, f"{title}. {verdict.removeprefix('★ ').capitalize()}")


def _columns(sweep: Sweep, across: dict[float, float], pitch: float, bottom: float, now: float | None) -> list[Mark]:
    marks = [line("axis", complex(_LEFT, bottom), complex(_LEFT + pitch * len(across), bottom), stroke=theme.GREY)]
    every = math.ceil((6 + max(text_width(f"{setting:g}", 12) for setting in across)) / pitch)
    for place, trial in enumerate(sweep.trials):
        setting, x = trial.setting, across[trial.setting]
        column = complex(x - pitch / 2, _TOP - 4), pitch, bottom + _FOOT - _TOP + 4
        if setting == now:
            marks.append(box("now", *column, rx=5, fill=theme.ACCENT, opacity=0.18))
        if place % every == 0:
            marks.append(text(f"at-{setting:g}", complex(x, bottom + 11), f"{setting:g}", 12, fill=theme.MUTED))
        if not (math.isfinite(trial.dbi) or trial.is_pending):
            marks.append(text(f"undefined-{setting:g}", complex(x, bottom - 9), "×", 13, fill=theme.MUTED))
        value = "not fitted yet" if trial.is_pending else wording.index(trial.dbi)
        style: Style = {"rx": 5, "fill": theme.ACCENT, "fill_opacity": 0, "data_setting": repr(setting)}
        target = box(f"choose-{setting:g}", *column, **style)
        marks.append(target.explained(f"{sweep.parameter} = {setting:g}: {value}"))
    return marks
