"""Centroid-to-centroid lines: which are drawn, where they run and how they look."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dbviz.arrays import Floats
from dbviz.figures import theme
from dbviz.figures.svg.marks import Mark, Pixels, Style, box, line, often_repeated, path, polyline, text, text_width, xy
from dbviz.indices import DaviesBouldin

ALL_PAIRS_UP_TO = 8
MOST_LINKS = 300
LABEL_HEIGHT = 19
BADGE_RADIUS = 12
BAND_OPACITY = 0.3
_MOST_RIVALS = 12
_CLEARANCE = 19  # a link bends rather than pass this near a third centroid
_BADGE_GAP = BADGE_RADIUS + 2

Pair = tuple[int, int]


def ordered(first: int, second: int) -> Pair:
    return int(min(first, second)), int(max(first, second))


def choose(result: DaviesBouldin, clusters: list[int], focus: int | None, all_pairs: bool) -> list[Pair]:
    """Pairs to draw: those of worst rivals first, and then by falling ratio."""
    if focus is not None:
        rivals = [other for other in np.argsort(-result.ratios[focus], kind="stable") if other != focus]
        return list(dict.fromkeys(ordered(focus, j) for j in [result.rivals[focus], *rivals[:_MOST_RIVALS]]))
    worst = sorted({ordered(i, result.rivals[i]) for i in clusters}, key=lambda pair: -result.ratios[pair])
    rest = []
    if all_pairs or len(result.labels) <= ALL_PAIRS_UP_TO:
        rest = sorted(((i, j) for i in clusters for j in clusters if i < j), key=lambda pair: -result.ratios[pair])
    return list(dict.fromkeys([ordered(*result.worst_pair), *worst, *rest]))[:MOST_LINKS]


@dataclass(frozen=True)
class Link:
    """A quadratic curve, straight unless it must avoid a centroid or leave a number line."""

    pair: Pair
    ratio: float
    start: complex
    control: complex
    end: complex
    is_cut: bool = False  # it ends on the marker of a far cluster, so it is dashed to show that it is really longer

    @classmethod
    def between(
        cls, pair: Pair, ratio: float, start: complex, end: complex, centres: list[complex], arch: float | None
    ) -> "Link":
        control, length = (start + end) / 2, abs(end - start)
        if arch is not None:
            control -= 1j * (36 + arch * length)
        elif length > 3 * _CLEARANCE:
            turn = length / (end - start)
            seen = [(centre - start) * turn for centre in centres]  # along the link, and across it
            if in_the_way := [
                at.imag for at in seen if abs(at.imag) < _CLEARANCE and _CLEARANCE < at.real < length - _CLEARANCE
            ]:
                side = -1j if sum(in_the_way) >= 0 else 1j
                control += side * (end - start) / length * (36 + 0.12 * length)
        return cls(pair, ratio, start, control, end)

    @property
    def key(self) -> str:
        return f"{self.pair[0]}-{self.pair[1]}"

    def at(self, t: float, u: float | None = None) -> complex:
        """The point at ``t``; with ``u``, the control point of the stretch from ``t`` to ``u``."""
        u = t if u is None else u
        return (1 - t) * (1 - u) * self.start + (t + u - 2 * t * u) * self.control + t * u * self.end

    def along(self, ts: Floats) -> Pixels:
        return self.start + ts * (2 * (self.control - self.start) + ts * (self.start - 2 * self.control + self.end))

    @cached_property
    def trail(self) -> Pixels:
        """Places on it, a few pixels apart."""
        count = 2 * int(min(20 + abs(self.end - self.start) / 16, 10_000))
        return self.along(np.arange(count + 1) / count)

    def stretch(self, t: float = 0, u: float = 1) -> str:
        return f"M{xy(self.at(t))}Q{xy(self.at(t, u))} {xy(self.at(u))}"

    def _line(self, outline: str, **style: str | float) -> Mark:
        mark = path(f"link-{self.key}", outline, **style)
        return mark.but(stroke_dasharray="9 6") if self.is_cut else mark

    def ruler(self) -> Mark:
        ruler = self._line(self.stretch(), stroke=theme.GREY, stroke_width=1.3)
        return ruler.entering(d=self.stretch(0.5, 0.5))

    @often_repeated
    def weighted(self, heads: tuple[int, ...] = (), opacity: float = 1, tooltip: str = "") -> tuple[Mark, ...]:
        """The line in its ratio's width and colour, with an arrowhead at each cluster in ``heads``."""
        colour, width = theme.ratio_colour(self.ratio), theme.ratio_width(self.ratio)
        # How far in from either end an arrowhead's tip and base lie, as values of t.
        pace = 2 * abs(self.control - self.start) or 1
        tip, base = min(_BADGE_GAP / pace, 0.25), min((_BADGE_GAP + 10 + 0.9 * width) / pace, 0.44)
        t, u = (0.97 * base * (end in heads) for end in self.pair)
        marks = [self._line(self.stretch(t, 1 - u), stroke=colour, stroke_width=width, opacity=opacity)]
        if tooltip:
            reach: Style = {"stroke": colour, "stroke_width": 14, "stroke_opacity": 0, "data_pair": self.key}
            marks.append(path(f"reach-{self.key}", self.stretch(), **reach).explained(tooltip))
        for head in heads:
            point, foot = (self.at(t if head == self.pair[0] else 1 - t) for t in (tip, base))
            wing = 1j * (point - foot) / (abs(point - foot) or 1) * (4.5 + 0.7 * width)
            outline, seed = polyline([point, foot + wing, foot - wing]), polyline([self.at(0.5)] * 3)
            arrow = path(f"arrow-{sum(self.pair) - head}", outline + "z", fill=colour, opacity=opacity)
            marks.append(arrow.entering(d=seed + "z"))
        return tuple(marks)

    def leader(self, label: complex) -> list[Mark]:
        """A hairline to a value that found no room on the line itself."""
        gaps = np.abs(self.trail - label)
        if gaps.min() < LABEL_HEIGHT / 2:
            return []
        foot = self.at(0.5) if abs(self.at(0.5) - label) < 80 else self.trail[gaps.argmin()]
        return [line(f"leader-{self.key}", foot, label, stroke=theme.INK, stroke_width=1)]

    def band(self, key: str, paint: str, width: float, opacity: float) -> Mark:
        return path(key, self.stretch(), stroke=paint, stroke_width=width, stroke_linecap="round", opacity=opacity)

    def glow(self) -> Mark:
        """The worst pair stands out by weight alone, since its ratio may well be low."""
        return self.band("worst", theme.GREY, theme.ratio_width(self.ratio) + 18, BAND_OPACITY)


def label_width(words: str) -> float:
    return text_width(words) + 7


def label(key: str, at: complex, words: str, emphasis: int) -> list[Mark]:
    """A value on a plate. Emphasis 0 is quiet, 1 marks a worst rival and 2 the worst pair."""
    width = label_width(words)
    fill, ink = (theme.INK, theme.PAPER) if emphasis == 2 else (theme.PAPER, (theme.MUTED, theme.INK)[emphasis])
    corner = at - complex(width, LABEL_HEIGHT) / 2
    edge = theme.MUTED if emphasis == 1 else fill
    return [
        box(f"plate-{key}", corner, width, LABEL_HEIGHT, rx=7, fill=fill, stroke=edge, opacity=1 if emphasis else 0.85),
        text(f"value-{key}", at, words, 14 if emphasis else 13, fill=ink, font_weight=700 if emphasis else 400),
    ]
