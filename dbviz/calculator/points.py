"""Labelled points as people type them. Every line is used whole, or refused.

text    = [header] row+  |  listing+  |  cluster+  |  column+
header  = name+                                          x, y, cluster
row     = [name] number+ label*                          0, 2, A
listing = points in brackets, as in `reader.listing`     (0, 2) A    A: (0, 2), (1, 3)
cluster = label (":" | "=") number+                      A = {0, 2}
column  = name (":" | "=") (number | point | label)+     x = 0, 2    labels = [1, 2]
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import count

import numpy as np

from dbviz.arrays import NOISE
from dbviz.calculator.columns import HOW, Parsed, Point, UnclearRole, as_text, read_rows
from dbviz.calculator.lists import read_lists
from dbviz.calculator.notation import Line, Notation, Row, lines_of, only_reading, written
from dbviz.calculator.roles import Roles
from dbviz.datasets.dataset import Dataset, Partition, coordinate_names, letter
from dbviz.errors import InputError
from dbviz.scene.scored import Scored
from dbviz.wording import counted

_MOST_CLUSTERS = 2_000
_ITEM_NUMBER = re.compile(r"\d++(?:[.)]|:(?=[^(]*+(?<=[^\W\d])$))[ \t]++(?=.*\d)")
_CAPTION = re.compile(r"[^\W\d]{3,}+:? [\d.]++|\d++ [^\W\d]{3,}+")  # "Exercise 3", or "4 points"
_MARKDOWN_RULE = re.compile(r"\|?(?: ?:?-++:? ?\|)++(?: ?:?-++:?)?")
_NEXT_SET = re.compile(r"(?<=[}\];]),? ?(?=[^\W\d][\w ]{0,40}[:=])|(?<=\}),? ?(?=\{)")


@dataclass(frozen=True)
class TypedPoints:
    """Two are equal when they come to the same problem."""

    points: Sequence[Point]
    dataset: Dataset = field(compare=False)
    roles: Roles | None = field(compare=False)  # of a table with a header, or one that was asked about
    question: UnclearRole | None = field(compare=False)

    @property
    def rows(self) -> list[Row]:
        return [point.coordinates for point in self.points]


def read_points(text: str, roles: Roles | None = None) -> TypedPoints:
    """`roles` overrules what a table suggests, if they are for that table. A doubt raises `UnclearRole`."""
    if not (lines := [*_statements(lines_of(text))]):
        raise InputError(f"Type some points. {HOW}")
    typed = only_reading(lambda notation: _read(lines, notation, roles), text, _differ)
    if typed.question:
        raise typed.question
    return typed


def _statements(lines: list[Line]) -> Iterator[Line]:
    """Lines as the grammar sees them: an open [ or { runs on, and sets that share a line are parted."""
    letters, depth = map(letter, count()), 0
    held: list[Line] = []
    for line in lines:
        if not held and _ITEM_NUMBER.match(line.text):
            raise line.refusal(f"it seems to start with a line number. Leave those out. {HOW}")
        if _MARKDOWN_RULE.fullmatch(line.text):
            continue
        held.append(line)
        bare = re.sub(r'"[^"]*+"', "", line.text)
        depth += sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
        if depth < 0 or (depth and not re.search(r"[\[{]", held[0].text)):
            break
        if depth == 0:
            text = re.sub(r"(?:np\.|numpy\.)?array\((.*)\)$", r"\1", " ".join(part.text for part in held))
            text = re.sub(r" ?(?:=|<-) ?c\(([^()]*+)\)$", r" = [\1]", text)  # a vector in R
            for part in filter(None, _NEXT_SET.split(text)):
                yield Line(held[0].number, f"{next(letters)} = {part}" if part[0] + part[-1] == "{}" else part)
            held = []
    if held:
        raise held[0].refusal("its brackets do not match. Close each one that you open, as in “(0, 2) A”.")


def _read(lines: list[Line], notation: Notation, chosen: Roles | None) -> TypedPoints:
    listed = read_lists(lines, notation)
    points, roles, question = Parsed(listed) if listed else read_rows(lines, notation, chosen)
    shapes = [(len(point.coordinates), len(point.labels)) for point in points]
    size, labels = usual = Counter(shapes).most_common(1)[0][0]
    for point, shape in zip(points, shapes, strict=True):
        if shape != usual:
            other = points[shapes.index(usual)].line.number
            advice = f"as on line {other}, a point needs {counted(size, 'coordinate')} and {counted(labels, 'label')}"
            raise point.line.refusal(f"{advice}. {HOW}")
    if not size or labels > 2:
        raise points[0].line.refusal(f"a point takes coordinates and one label, or two to compare partitions. {HOW}")
    features, titles = coordinate_names(size), ["cluster"] if labels == 1 else ["First", "Second"]
    if roles and roles.has_names:
        features, titles = ([roles.titles[i] for i in own] for own in (roles.coordinates, roles.labels))
    partitions = {title: _partition(points, place, bool(roles)) for place, title in enumerate(titles)}
    dataset = Dataset("Typed points", np.array([row for _, row, _ in points], float), (*features,), partitions)
    return TypedPoints(points, dataset, roles, question)


def _partition(points: Sequence[Point], place: int, is_declared: bool) -> Partition:
    """Names that differ only in case are one cluster, spelt as it first was."""
    clustered = [(point.line, point.labels[place]) for point in points if point.labels[place] != str(NOISE)]
    spelt = {name.casefold(): name for _, name in reversed(clustered)}
    sizes = Counter(name.casefold() for _, name in clustered)
    mostly_numbers = 2 * sum(name.isdecimal() for _, name in clustered) > len(clustered)
    for line, name in clustered:
        if name.isdecimal() != mostly_numbers and not is_declared:
            raise line.refusal(f"some clusters have names and some have numbers. {HOW}")
        if sizes[name.casefold()] > 1:
            continue
        if _CAPTION.fullmatch(line.text):
            raise line.doubt("a cluster of one point", "a title or a total", "Write “5, Red” or “Red: {5}”.")
        if (start := re.match(r"(\w+)\W", name.casefold())) and start[1] in sizes:
            raise line.doubt(f"in cluster {spelt[start[1]]}, with a remark", "in its own", "Keep only a name.")
    if not 2 <= len(spelt) <= _MOST_CLUSTERS:
        raise InputError(f"The index compares 2 to {_MOST_CLUSTERS:,} clusters, and these points have {len(spelt):,}.")
    if len(spelt) == len(clustered):
        raise points[0].line.refusal(f"every point is alone in its cluster, so there is no index. {HOW}")
    order = sorted(spelt, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(20), name))
    codes = {name: code for code, name in enumerate(order)}
    own = np.array([codes.get(point.labels[place].casefold(), NOISE) for point in points])
    return Partition(own, tuple(spelt[name] for name in order))


def _differ(first: TypedPoints, second: TypedPoints) -> InputError:
    def on(line: Line, reading: TypedPoints) -> str:
        own = [f"{written(row)} {' '.join(labels)}" for each, row, labels in reading.points if each == line]
        return f"“{', '.join(own[:6])}”"

    pairs = zip(first.points, second.points, strict=False)
    line = next((one.line for one, other in pairs if one != other), first.points[-1].line)
    advice = "Part numbers with a comma and a space, write decimals with a point, and leave out thousands marks."
    return line.doubt(on(line, first), on(line, second), advice)


def as_typed(scored: Scored) -> tuple[str, Roles]:
    """A scene's points and labels as a table, with roles that leave no doubt about its columns."""
    features, names = scored.dataset.features, [*scored.names, "-1"]
    are_plain = "cluster" not in features and all(re.fullmatch(r"[^\W\d][\w ()/.%$-]*", name) for name in features)
    header = (*(features if are_plain else coordinate_names(len(features))), "cluster")
    points = zip(scored.dataset.points.tolist(), scored.partition.codes, strict=True)
    rows = ([*(repr(value).removesuffix(".0") for value in point), names[code]] for point, code in points)
    places = tuple(range(len(header)))
    return as_text(header, rows), Roles(places[:-1], places[-1:], header, settled=places)
