"""What lies under the points and shows the scale: a grid, or a number line."""

import math

import numpy as np

from dbviz.figures import theme
from dbviz.figures.svg.marks import Mark, line, path, shortened, text, with_halo, xy
from dbviz.figures.svg.viewport import Viewport

_TICK_GAP = 55  # at least, in pixels


def _ticks(viewport: Viewport, axis: int, name: str) -> tuple[list[tuple[float, str]], str]:
    """The places of round values with their labels, and the axis title, which takes any large common offset."""
    low, high = sorted(viewport.units(np.array([viewport.top_left, viewport.bottom_right]))[:, axis])
    power = 10.0 ** math.floor(math.log10(_TICK_GAP / viewport.scale))
    step = next(power * size for size in (1, 2, 5, 10) if power * size * viewport.scale >= _TICK_GAP)
    values = [step * count for count in range(math.ceil(low / step), math.floor(high / step) + 1)]
    offset = values[0] if values and abs(values[0]) > 1e4 * step else 0
    labels = [f"{round((value - offset) / step) * step:g}".replace("-", "−") for value in values]
    name = shortened(name, int((viewport.bottom_right - viewport.top_left).real / 6.5))
    title = f"{name} {'−' if offset > 0 else '+'} {abs(offset):.15g}" if offset else name
    pixels = viewport.pixels(np.where(np.arange(2) == axis, np.array(values)[:, None], viewport.units(viewport.middle)))
    return list(zip((pixels.imag if axis else pixels.real).tolist(), labels, strict=True)), title


def _label(key: str, x: float, y: float, words: str, size: int = 12, anchor: str = "middle") -> list[Mark]:
    return with_halo(text(key, complex(x, y), words, size, anchor, fill=theme.MUTED))


def outline(viewport: Viewport) -> str:
    left, _, right, bottom = viewport.edges
    return f"M{xy(viewport.top_left)}H{right}V{bottom}H{left}z"


def level(viewport: Viewport, y: float) -> Mark:
    left, _, right, _ = viewport.edges
    return line("number-line", complex(left, y), complex(right, y), stroke=theme.GREY)


def grid(viewport: Viewport, names: tuple[str, str]) -> list[Mark]:
    """Faint rules with their values."""
    left, top, right, bottom = viewport.edges
    (across, x_title), (up, y_title) = _ticks(viewport, 0, names[0]), _ticks(viewport, 1, names[1])
    rules = [f"M{x:.1f} {top}V{bottom}" for x, _ in across] + [f"M{left} {y:.1f}H{right}" for y, _ in up]
    marks = [path("grid", "".join(rules) + outline(viewport), stroke=theme.GRID)]
    marks += _label("x-title", right - 6, bottom - 26, x_title, 13, "end")
    for number, (x, words) in enumerate(across):
        if left + 30 < x < right - 16:
            marks += _label(f"x-{number}", x, bottom - 9, words)
    marks += _label("y-title", left + 6, top + 11, y_title, 13, "start")
    for number, (y, words) in enumerate(up):
        if top + 28 < y < bottom - 22:
            marks += _label(f"y-{number}", left + 5, y, words, anchor="start")
    return marks


def number_line(viewport: Viewport, name: str, y: float, is_numbered: bool) -> list[Mark]:
    left, _, right, _ = viewport.edges
    ticks, title = _ticks(viewport, 0, name)
    rules = "".join(f"M{x:.1f} {y - 30}V{y + 30}" for x, _ in ticks)
    marks = [path("grid", rules, stroke=theme.GRID), level(viewport, y)]
    marks += _label("x-title", right - 6, y + 58, title, 13, "end")
    for number, (x, words) in enumerate(ticks):
        if is_numbered and left + 12 < x < right - 16:
            marks += _label(f"x-{number}", x, y + 40, words)
    return marks
