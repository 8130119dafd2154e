"""From the data's plane to the screen, at one scale on both axes, and the grid that shows it."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from dbviz.arrays import Bools, Floats
from dbviz.figures import theme
from dbviz.figures.svg.marks import Mark, line, path, shortened, text, with_halo, xy

Pixels = NDArray[np.complexfloating]
Zoom = tuple[float, float, float]  # a pixel is multiplied by the first, then shifted by the other two
HOME: Zoom = (1, 0, 0)
_TICK_GAP = 55  # at least, in pixels


@dataclass(frozen=True)
class Viewport:
    top_left: complex
    bottom_right: complex
    centre: complex  # in the data's units
    scale: float  # pixels a unit

    @classmethod
    def around(
        cls, corners: Floats, top_left: complex, bottom_right: complex, margin: float, foot: float = 0
    ) -> "Viewport":
        """Fit the box with these low and high corners, with ``margin`` pixels about it and ``foot`` more below."""
        room = bottom_right - top_left - 2 * complex(margin, margin) - 1j * foot
        width, height = corners[1] - corners[0]
        scale = 1 / (max(width / room.real, height / room.imag) or 0.01)
        return cls(top_left, bottom_right, complex(*corners.mean(axis=0)) - 0.5j * foot / scale, float(scale))

    @property
    def middle(self) -> complex:
        return (self.top_left + self.bottom_right) / 2

    def zoomed(self, zoom: Zoom) -> "Viewport":
        factor, across, down = zoom
        centre = self.units((self.middle - complex(across, down)) / factor)
        return replace(self, centre=complex(*centre), scale=self.scale * factor)

    def shows(self, pixels: Pixels) -> Bools:
        low, high = self.top_left, self.bottom_right
        x, y = pixels.real, pixels.imag
        return (low.real <= x) & (x <= high.real) & (low.imag <= y) & (y <= high.imag)

    def pixels(self, points: Floats) -> Pixels:
        offsets = points[..., 0] + 1j * points[..., 1] - self.centre
        return self.middle + (offsets * self.scale).conjugate()

    def units(self, pixels: Pixels | complex) -> Floats:
        points = np.conjugate(pixels - self.middle) / self.scale + self.centre
        return np.stack([points.real, points.imag], axis=-1)

    def clamp(self, position: complex, margin: float = 0) -> complex:
        return complex(
            min(max(position.real, self.top_left.real + margin), self.bottom_right.real - margin),
            min(max(position.imag, self.top_left.imag + margin), self.bottom_right.imag - margin),
        )


def _ticks(low: float, high: float, scale: float, name: str) -> tuple[list[tuple[float, str]], str]:
    """Round values with their labels, and the axis title, which takes any large common offset."""
    power = 10.0 ** math.floor(math.log10(_TICK_GAP / scale))
    step = next(power * size for size in (1, 2, 5, 10) if power * size * scale >= _TICK_GAP)
    values = [step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
    offset = values[0] if values and abs(values[0]) > 1e4 * step else 0
    name = shortened(name, 40)
    title = f"{name} {'−' if offset > 0 else '+'} {abs(offset):.15g}" if offset else name
    return [(value, f"{round((value - offset) / step) * step:g}".replace("-", "−")) for value in values], title


def outline(viewport: Viewport) -> str:
    low, high = viewport.top_left, viewport.bottom_right
    return f"M{xy(low)}H{high.real}V{high.imag}H{low.real}z"


def grid(viewport: Viewport, names: tuple[str, str], baseline: float | None = None) -> list[Mark]:
    """Faint rules with their values; with a baseline, a number line."""
    left, top = viewport.top_left.real, viewport.top_left.imag
    right, bottom = viewport.bottom_right.real, viewport.bottom_right.imag
    (x_low, y_high), (x_high, y_low) = viewport.units(np.array([viewport.top_left, viewport.bottom_right]))
    rules, labels = [], []
    foot = bottom - 9 if baseline is None else baseline + 48

    ticks, title = _ticks(x_low, x_high, viewport.scale, names[0])
    labels.append(text("x-title", complex(right - 6, foot + (-17 if baseline is None else 20)), title, 13, "end"))
    for number, (value, label) in enumerate(ticks):
        x = viewport.pixels(np.array([value, y_low])).real
        ends = (top, bottom) if baseline is None else (baseline - 30, foot - 10)
        rules.append(f"M{x:.1f} {ends[0]}V{ends[1]}")
        if left + (30 if baseline is None else 12) < x < right - 16:
            labels.append(text(f"x-{number}", complex(x, foot), label, 12))
    if baseline is None:
        ticks, title = _ticks(y_low, y_high, viewport.scale, names[1])
        labels.append(text("y-title", complex(left + 6, top + 11), title, 13, "start"))
        for number, (value, label) in enumerate(ticks):
            y = viewport.pixels(np.array([x_low, value])).imag
            rules.append(f"M{left} {y:.1f}H{right}")
            if top + 28 < y < bottom - 22:
                labels.append(text(f"y-{number}", complex(left + 5, y), label, 12, "start"))
        rules.append(outline(viewport))
    marks = [path("grid", "".join(rules), stroke=theme.GRID)]
    if baseline is not None:
        marks.append(line("number-line", complex(left, baseline), complex(right, baseline), stroke=theme.GREY))
    return marks + [mark for label in labels for mark in with_halo(label.but(fill=theme.MUTED))]
