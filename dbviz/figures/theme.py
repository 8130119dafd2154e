"""The one visual language. Figures use the light colours; ``DARK`` holds each one's partner."""

import cmath
import math
from functools import lru_cache

import numpy as np

from dbviz.arrays import NOISE

PAPER, INK, MUTED, GRID, GREY = "#ffffff", "#1c2333", "#566074", "#e9ecf2", "#8b93a3"
ACCENT, ALARM, ON_ALARM, SHADE = "#2457c5", "#c81e2b", "#fffefe", "#b7791f"
FONT = "'Source Sans', 'Source Sans 3', 'Helvetica Neue', Arial, sans-serif"

# No red: that belongs to the lines. Neighbours in the list differ in lightness too, for colour-blind eyes.
_CLUSTERS = {
    "#0b6cb8": "#4da3f0",
    "#cf7c00": "#f5a623",
    "#009672": "#2fcf9f",
    "#7a4fc9": "#b79af7",
    "#2a9dcc": "#9be0fa",
    "#8a5a2b": "#c9966b",
    "#8f9400": "#e3df52",
    "#1f3f77": "#7585e0",
    "#b86bb3": "#e8a9e0",
    "#2f6b3a": "#7fb069",
}
# Corners and turn of each marker; 0 corners is a circle. Seven shapes against ten colours give 70 pairs.
_SHAPES = ((0, 0), (4, 45), (3, -90), (4, 0), (3, 90), (5, -90), (3, 0))
PLOTLY_SYMBOLS = ("circle", "square", "triangle-up", "diamond", "triangle-down", "pentagon", "triangle-right")

TOP_RATIO = 2  # the scale is fixed, so scenes can be compared; it stops growing here
_RATIO_STOPS = (0, 0.25, 0.45, 0.68, 1, TOP_RATIO)
_RATIO_STEP = 0.025


def _ramp(*stops: str) -> list[str]:
    channels = np.array([list(bytes.fromhex(stop[1:])) for stop in stops]).T
    ratios = np.arange(0, TOP_RATIO + _RATIO_STEP / 2, _RATIO_STEP)
    mixed = np.array([np.interp(ratios, _RATIO_STOPS, channel) for channel in channels]).T
    return ["#" + bytes(colour.round().astype(np.uint8)).hex() for colour in mixed]


_RATIO_COLOURS = _ramp("#7197bd", "#6684b8", "#96609f", "#d43d55", "#de1f1f", "#85081a")
DARK = {
    PAPER: "#10141c",
    INK: "#e9edf5",
    MUTED: "#a3adc0",
    GRID: "#232a38",
    GREY: "#737d90",
    ACCENT: "#84adff",
    ALARM: "#ff7078",
    ON_ALARM: "#16090b",
    SHADE: "#e0a84a",
    **_CLUSTERS,
    **dict(zip(_RATIO_COLOURS, _ramp("#55779c", "#6b8cc7", "#b079c4", "#f75f7c", "#ff4f47", "#ff1f3d"), strict=True)),
}


def cluster_colour(colour: int) -> str:
    return GREY if colour == NOISE else list(_CLUSTERS)[colour % len(_CLUSTERS)]


def cluster_symbol(colour: int) -> str:
    return "x" if colour == NOISE else PLOTLY_SYMBOLS[colour % len(_SHAPES)]


def ratio_colour(ratio: float) -> str:
    return _RATIO_COLOURS[round(min(ratio, TOP_RATIO) / _RATIO_STEP)]


def ratio_width(ratio: float) -> float:
    return float(np.interp(ratio, (0, 0.25, 1, TOP_RATIO), (0.8, 1.6, 9, 12)))


@lru_cache(maxsize=1024)
def glyph(colour: int, radius: float) -> str:
    """A cluster's marker as a path relative to its centre, with the area of a circle of that radius."""
    corners, turn = _SHAPES[colour % len(_SHAPES)]
    if colour == NOISE:
        outline = [radius * cmath.rect((1.25, 0.45)[n % 2], (n + 1) * math.pi / 4) for n in range(8)]
    elif corners:
        reach = radius * math.sqrt(math.tau / (corners * math.sin(math.tau / corners)))
        outline = [cmath.rect(reach, math.radians(turn) + math.tau * n / corners) for n in range(corners)]
    else:
        arc = f"a{radius:g} {radius:g} 0 1 0"
        return f"m{-radius:g} 0{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0"
    steps = np.diff(outline, prepend=0)
    return "m" + " ".join(f"{step.real:.1f} {step.imag:.1f}" for step in steps) + "z"
