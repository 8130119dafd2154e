"""Drawings as lists of keyed SVG shapes. The browser animates between two drawings by matching keys.

Screen positions are complex numbers, x + iy with y downwards, which keeps the geometry short.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from html import escape
from os.path import commonprefix
from typing import Any, TypedDict

from dbviz.figures import theme

Attributes = Mapping[str, str | float]
Style = dict[str, Any]  # SVG attributes, with underscores for hyphens
Size = tuple[int, int]
PackedMark = tuple[str, str, Attributes, str, Attributes, str]  # the fields of a Mark, in order
_WORD, _MOST_WORDS = re.compile(r"[^\W_]+"), 30


def _svg_names(attributes: Attributes) -> dict[str, str | float]:
    # round(value, 2) is several times slower, and a drag comes here hundreds of times a frame.
    return {
        name.replace("_", "-"): value if isinstance(value, (str, int)) else round(float(value) * 100) / 100
        for name, value in attributes.items()
    }


@dataclass(frozen=True, eq=False)
class Mark:
    key: str
    tag: str
    attributes: Attributes
    text: str = ""  # the words of a text mark, or the tooltip of any other
    start: Attributes = field(default_factory=dict)  # what differs at the moment it enters
    motif: str = ""  # a piece that its path repeats, which need be sent only once

    def but(self, **attributes: str | float) -> "Mark":
        return Mark(
            self.key, self.tag, {**self.attributes, **_svg_names(attributes)}, self.text, self.start, self.motif
        )

    def explained(self, tooltip: str) -> "Mark":
        return replace(self, text=tooltip)

    def entering(self, **attributes: str | float) -> "Mark":
        return Mark(self.key, self.tag, self.attributes, self.text, _svg_names(attributes), self.motif)

    def packed(self) -> PackedMark:
        attributes = self.attributes
        if self.motif:
            attributes = {**attributes, "d": str(attributes["d"]).replace(self.motif, "~")}
        return self.key, self.tag, attributes, self.text, self.start, self.motif

    def to_svg(self) -> str:
        attributes = "".join(f' {name}="{escape(str(value))}"' for name, value in self.attributes.items())
        inside = escape(self.text) if self.tag == "text" or not self.text else f"<title>{escape(self.text)}</title>"
        return f"<{self.tag}{attributes}>{inside}</{self.tag}>"


def _mark(key: str, tag: str, words: str, attributes: Attributes) -> Mark:
    return Mark(key, tag, _svg_names({"opacity": 1, **attributes}), words)


def xy(position: complex) -> str:
    return f"{position.real:.1f} {position.imag:.1f}"


def path(key: str, d: str, tooltip: str = "", **style: str | float) -> Mark:
    return _mark(key, "path", tooltip, {"d": d, "fill": "none", **style})


def line(key: str, start: complex, end: complex, **style: Any) -> Mark:
    return path(key, f"M{xy(start)}L{xy(end)}", **style)


def ellipse(key: str, centre: complex, rx: float, ry: float | None = None, **style: str | float) -> Mark:
    shape = {"cx": centre.real, "cy": centre.imag, "rx": rx, "ry": rx if ry is None else ry}
    return _mark(key, "ellipse", "", {**shape, "fill": "none", **style})


def box(key: str, corner: complex, width: float, height: float, **style: str | float) -> Mark:
    return _mark(key, "rect", "", {"x": corner.real, "y": corner.imag, "width": width, "height": height, **style})


def text(key: str, at: complex, words: str, size: float = 14, anchor: str = "middle", **style: str | float) -> Mark:
    """Words centred vertically on ``at``."""
    place: Style = {"x": at.real, "y": at.imag + 0.34 * size, "font_size": size, "text_anchor": anchor}
    return _mark(key, "text", words, {**place, "fill": theme.INK, "pointer_events": "none", **style})


def with_halo(mark: Mark) -> list[Mark]:
    """Words over an outlined copy of themselves. SVG 1.1, which office programs read, has no paint order."""
    halo = mark.but(fill=theme.PAPER, stroke=theme.PAPER, stroke_width=3.5, stroke_linejoin="round")
    return [replace(halo, key=f"halo-{mark.key}"), mark]


def text_width(words: str, size: float = 14) -> float:
    """A generous estimate; ideographs are twice as wide."""
    return 0.55 * size * sum(2 if ord(character) > 0x2E80 else 1 for character in words)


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
    """A figure that shows in a notebook and saves as SVG."""

    size: Size
    marks: list[Mark]
    summary: str

    def __getitem__(self, key: str) -> Mark:
        return {mark.key: mark for mark in self.marks}[key]

    def packed(self) -> PackedDrawing:
        return {"size": self.size, "marks": [mark.packed() for mark in self.marks], "summary": self.summary}

    def to_svg(self) -> str:
        width, height = self.size
        paper = box("paper", 0, width, height, fill=theme.PAPER)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" version="1.1" viewBox="0 0 {width} {height}" '
            f'width="{width}" font-family="{theme.FONT}" role="img" aria-label="{escape(self.summary)}">'
            f"{''.join(mark.to_svg() for mark in [paper, *self.marks])}</svg>"
        )

    _repr_svg_ = to_svg
