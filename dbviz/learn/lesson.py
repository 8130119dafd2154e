"""Lessons: Markdown files whose sections are slides, each with a live scene."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from dbviz.datasets.content import Catalogue, catalogue
from dbviz.errors import InputError
from dbviz.learn.quantities import QUANTITIES, quantity
from dbviz.scene import url
from dbviz.scene.scene import Scene

FOLDER = Path(__file__).with_name("lessons")
REFERENCE = Path(__file__).with_name("reference.md")

_TITLE = re.compile(r"^# +(.+)$", re.MULTILINE)
_HEADING = re.compile(r"^## +(.+?)(?: +\[([\w-]+)\])? *$", re.MULTILINE)
_SCENE = re.compile(r'^\[([\w-]+)\]: +(\S+)( +"curve")? *$', re.MULTILINE)
_OPTION = re.compile(r"^[-*] \[([ xX])\] +(.+)$", re.MULTILINE)
_NUMBER = re.compile(r"\{([A-Za-z][\w-]*)\.(\w+)(?:\(([^()]*)\))?\}")


@dataclass(frozen=True)
class Slide:
    heading: str
    text: str  # Markdown, with its numbers still to be filled in
    scene: str
    shows_curve: bool


@dataclass(frozen=True)
class Lesson:
    title: str
    links: dict[str, str]
    slides: list[Slide]  # the first asks for the prediction, and the last leads to the Playground
    options: list[str]
    answer: int
    content: Path | None  # the teacher's folder, whose presets its scenes may use

    def scene(self, name: str) -> Scene:
        return url.read(self.links[name], self.content)

    def fill(self, text: str) -> str:
        """Replace each ``{scene.quantity}`` with its value, computed now."""
        return _NUMBER.sub(lambda found: quantity(self.scene(found[1]), found[2], found[3])(), text)


def parse(text: str, content: Path | None = None) -> Lesson:
    scenes = {name: (address, bool(curve)) for name, address, curve in _SCENE.findall(text)}
    title, (_, *sections) = _TITLE.search(text), _HEADING.split(_SCENE.sub("", text))
    if not title or len(sections) < 6:
        raise InputError("A lesson needs a “# Title” and at least two “## Heading [scene]” sections.")
    slides: list[Slide] = []
    for heading, name, body in zip(sections[::3], sections[1::3], sections[2::3], strict=True):
        name = name or (slides[-1].scene if slides else "")
        if name not in scenes:
            raise InputError(
                f"The section “{heading}” needs a [scene] that a line such as “[scene]: ?preset=iris” defines."
            )
        slides.append(
            Slide(heading, _OPTION.sub("", body).strip() if not slides else body.strip(), name, scenes[name][1])
        )
    options = _OPTION.findall(sections[2])
    ticked = [number for number, (tick, _) in enumerate(options) if tick != " "]
    if len(options) < 2 or len(ticked) != 1:
        raise InputError("The first section needs “- [ ]” options, with exactly one of them marked “- [x]”.")
    links = {name: address for name, (address, _) in scenes.items()}
    opened = {name: url.read(address, content) for name, address in links.items()}
    for found in _NUMBER.finditer(text):
        if found[1] not in scenes or found[2] not in QUANTITIES:
            raise InputError(f"{found[0]} names no scene and quantity; the quantities are {', '.join(QUANTITIES)}.")
        quantity(opened[found[1]], found[2], found[3])  # a wrong name must not wait for the lecture
    return Lesson(title[1].strip(), links, slides, [option for _, option in options], ticked[0], content)


@cache
def _parser(content: Path | None) -> Callable[[str], Lesson]:
    """The same one each time, since parsed files are cached by their parser."""
    return partial(parse, content=content)


def lessons(content: Path | None = None) -> Catalogue[Lesson]:
    return catalogue(FOLDER, content, "*.md", _parser(content))
