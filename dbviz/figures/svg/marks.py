"""Drawings as lists of keyed SVG shapes. The browser animates between two drawings by matching keys.

Screen positions are complex numbers, x + iy with y downwards, which keeps the geometry short.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from os.path import commonprefix
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from dbviz.figures import theme

Pixels = NDArray[np.complexfloating]
Attributes = Mapping[str, str | float]
Style = dict[str, Any]  # SVG attributes, with underscores for hyphens
Size = tuple[int, int]
PackedMark = tuple[str, str, Attributes, str, Attributes, str]  # the fields of a Mark, in order
_WORD, _MOST_WORDS = re.compile(r"[^\W_]+"), 30
_IDEOGRAPH = re.compile("[^\x00-\u2e80]")
# Most marks are the same from one frame of a drag or of the build-up to the next.
often_repeated = lru_cache(maxsize=2048, typed=True)


def _svg_names(attributes: Attributes) -> dict[str, str | float]:
    # round(value, 2) is several times slower, and a drag comes here hundreds of times a frame.
    return {
        name.replace("_", "-"): value if isinstance(value, (str, int)) else round(float(value) * 100) / 100
        for name, value in attributes.items()
    }


@dataclass(frozen=True)
class Mark:
    """Marks that look the same are equal, so frames that share one need send it only once."""

    key: str
    tag: str
    attributes: Attributes = field(hash=False)
    text: str = ""  # the words of a text mark, or the tooltip of any other
    start: Attributes = field(default_factory=dict, hash=False)  # what differs at the moment it enters
    motif: str = ""  # a piece that its path repeats, which need be sent only once

    def but(self, **attributes: str | float) -> "Mark":
        changed = {**self.attributes, **_svg_names(attributes)}
        return Mark(self.key, self.tag, changed, self.text, self.start, self.motif)

    def explained(self, tooltip: str) -> "Mark":
        return Mark(self.key, self.tag, self.attributes, tooltip, self.start, self.motif)

    def entering(self, **attributes: str | float) -> "Mark":
        return Mark(self.key, self.tag, self.attributes, self.text, _svg_names(attributes), self.motif)

    def packed(self) -> PackedMark:
        attributes = self.attributes
        if self.motif:
            attributes = {**attributes, "d": str(attributes["d"]).replace(self.motif, "~")}
        return self.key, self.tag, attributes, self.text, self.start, self.motif


def xy(position: complex) -> str:
    return f"{position.real:.1f} {position.imag:.1f}"


def polyline(places: Iterable[complex | None]) -> str:
    """The pen lifts at each None.

    >>> polyline([0, 1j, None, 2])
    'M0.0 0.0L0.0 1.0M2.0 0.0'
    """
    steps = pairwise([None, *places])
    return "".join(("M" if last is None else "L") + xy(place) for last, place in steps if place is not None)


def stamped(places: Pixels, glyphs: list[str]) -> str:
    """A path with one glyph at each place. Thousands of numbers are written far faster by one format than by many."""
    return "M%.1f %.1f".join(["", *glyphs]) % tuple(np.column_stack([places.real, places.imag]).ravel().tolist())


def path(key: str, d: str, **style: str | float) -> Mark:
    return Mark(key, "path", _svg_names({"opacity": 1, "d": d, "fill": "none", **style}))


def line(key: str, start: complex, end: complex, **style: str | float) -> Mark:
    return path(key, f"M{xy(start)}L{xy(end)}", **style)


@often_repeated
def ellipse(key: str, centre: complex, rx: float, ry: float | None = None, **style: str | float) -> Mark:
    shape = {"opacity": 1, "cx": centre.real, "cy": centre.imag, "rx": rx, "ry": rx if ry is None else ry}
    return Mark(key, "ellipse", _svg_names({**shape, "fill": "none", **style}))


@often_repeated
def box(key: str, corner: complex, width: float, height: float, **style: str | float) -> Mark:
    shape = {"opacity": 1, "x": corner.real, "y": corner.imag, "width": width, "height": height}
    return Mark(key, "rect", _svg_names({**shape, **style}))


@often_repeated
def text(key: str, at: complex, words: str, size: float = 14, anchor: str = "middle", **style: str | float) -> Mark:
    """Words centred vertically on ``at``."""
    place: Style = {"opacity": 1, "x": at.real, "y": at.imag + 0.34 * size, "font_size": size, "text_anchor": anchor}
    return Mark(key, "text", _svg_names({**place, "fill": theme.INK, **style}), words)


def with_halo(mark: Mark) -> list[Mark]:
    """Words over an outlined copy of themselves. SVG 1.1, which office programs read, has no paint order."""
    halo = mark.but(fill=theme.PAPER, stroke=theme.PAPER, stroke_width=3.5, stroke_linejoin="round")
    return [Mark(f"halo-{mark.key}", "text", halo.attributes, mark.text), mark]


def text_width(words: str, size: float = 14) -> float:
    """A generous estimate; ideographs are twice as wide."""
    return 0.55 * size * (len(words) + len(_IDEOGRAPH.findall(words)))


def shortened(name: str, most: int = 14) -> str:
    return name if len(name) <= most else name[: most - 1] + "…"


@lru_cache(maxsize=64)
def short_names(names: tuple[str, ...], most: int = 14) -> tuple[str, ...]:
    """Names that would be cut alike keep the words at which they part, and are numbered as a last resort.

    >>> short_names(("Enterprise customers North new", "Enterprise customers North old", "Enterprise customers South"))
    ('Ent…North…new', 'Ent…North…old', 'Ent…South')
    """
    short = [shortened(name, most) for name in names]

    def part(alike: list[int], kept: str, depth: int) -> None:
        by_word = defaultdict(list)
        for place in alike:
            by_word["".join(_WORD.findall(names[place])[depth : depth + 1])].append(place)
        shared = max(len(commonprefix(list(by_word))) - 4, 0)  # noqa: RUF071 (of words, not paths)
        for word, places in by_word.items():
            label = kept if len(by_word) == 1 else f"{kept}…{shortened(word[shared:], 10)}"
            if word and len(places) > 1 and depth < _MOST_WORDS:
                part(places, label, depth + 1)
            else:
                for place in places:
                    short[place] = label

    for clash in [name for name, count in Counter(short).items() if count > 1]:
        part([place for place, name in enumerate(short) if name == clash], clash[:3], 0)
    counts = Counter(short)
    return tuple(name if counts[name] == 1 else f"{name} ({place + 1})" for place, name in enumerate(short))


Layers = dict[str, list[Mark]]  # by name, from the bottom up; the browser repaints each alone


class PackedDrawing(TypedDict):
    size: Size
    marks: list[PackedMark]
    summary: str


@dataclass(frozen=True)
class Drawing:
    """A whole figure, with a summary for those who cannot see it."""

    size: Size
    marks: list[Mark]
    summary: str

    def __getitem__(self, key: str) -> Mark:
        return {mark.key: mark for mark in self.marks}[key]

    def packed(self) -> PackedDrawing:
        return {"size": self.size, "marks": [mark.packed() for mark in self.marks], "summary": self.summary}
