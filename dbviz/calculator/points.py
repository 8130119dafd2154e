"""Labelled points as people type them. Every line is used whole, or refused.

text    = [header] (row | points)+  |  list+
header  = name+                                     x, y, cluster
row     = [name] number+ label*                     0, 2, A
points  = [name] point label*                       (0, 2) A
        | label [":" | "="] ([name] point)+         A: (0, 2), (1, 3)
list    = name (":" | "=") item+                    A = {0, 2}    x = 0, 2    labels = [1, 2]
point   = "(" number+ ")"  |  "[" number+ "]"
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

import numpy as np

from dbviz.arrays import NOISE
from dbviz.calculator import columns, lists
from dbviz.calculator.columns import HOW, Cells, Point, Roles
from dbviz.calculator.notation import (
    Line,
    LineError,
    Notation,
    Row,
    TwoReadings,
    lines_of,
    only_reading,
    quoted,
    written,
)
from dbviz.datasets.dataset import Dataset, Partition, coordinate_names, letter
from dbviz.errors import InputError

_MOST_CLUSTERS = 2_000
_ITEM_NUMBER = re.compile(r"(\d{1,6})(?:[.)]|:(?=.*[^\W\d]\w*+$))[ \t]++(?=.*\d)")
_CAPTION = re.compile(r"[^\W\d]{3,}+:? [\d.]++|\d++ [^\W\d]{3,}+")  # "Exercise 3", or "4 points"
_MARKDOWN_RULE = re.compile(r"\|?(?: ?:?-++:? ?\|)++(?: ?:?-++:?)?")
_NEXT_SET = re.compile(r"(?<=[}\];]),? ?(?=[^\W\d][\w ]{0,40}[:=])|(?<=\}),? ?(?=\{)")


@dataclass(frozen=True)
class TypedPoints:
    """Sequences have one entry a point. Two are equal when they come to the same problem."""

    rows: tuple[Row, ...]
    labels: tuple[tuple[str, ...], ...]  # one for each partition
    lines: tuple[Line, ...] = field(compare=False)
    dataset: Dataset = field(compare=False)
    roles: Roles | None = field(default=None, compare=False)  # of a table with a header
    cells: Sequence[Cells] = field(default=(), compare=False)  # of that table

    @property
    def unused(self) -> list[str]:
        """The headings of a table's other columns."""
        used = {*self.roles.coordinates, *self.roles.labels} if self.roles else set()
        header = self.roles.header if self.roles else ()
        return [name or f"Column {place + 1}" for place, name in enumerate(header) if place not in used]

    def as_cells(self) -> tuple[list[str], list[list[str]]]:
        """A header and rows that `as_text` turns back into these points."""
        if self.roles:
            return [*self.roles.header], [[*map(columns.unquoted, row.texts)] for row in self.cells]
        rows = [[*(written([x]) for x in row), *own] for row, own in zip(self.rows, self.labels, strict=True)]
        return columns.safe_header(self.dataset.features, len(self.dataset.partitions)), rows


def read_points(text: str, roles: Roles | None = None) -> TypedPoints:
    """`roles` overrules what its header suggests, in a table that has that header."""
    if not (lines := [*_statements(lines_of(text))]):
        raise InputError(f"Type some points. {HOW}")
    return only_reading(lambda notation: _read(lines, notation, roles), text, _differ)


def as_text(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table that `read_points` reads back cell for cell."""
    return "\n".join(", ".join(map(columns.as_cell, row)) for row in [header, *filter(any, rows)])


def _statements(lines: list[Line]) -> Iterator[Line]:
    """Lines as the grammar sees them: an open [ or { runs on, and sets that share a line are parted."""
    numbers = [_ITEM_NUMBER.match(line.text) for line in lines]
    is_numbered = all(found and int(found[1]) == place for place, found in enumerate(numbers, start=1))
    letters, depth = map(letter, count()), 0
    held: list[Line] = []
    for line, number in zip(lines, numbers, strict=True):
        if number and is_numbered:
            line = Line(line.number, line.text[number.end() :])
        elif number and not held and ":" not in number[0] and not lists.has_points(line):
            raise TwoReadings(line, f"point number {number[1]}", "a coordinate", "Number all lines from 1, or none.")
        if _MARKDOWN_RULE.fullmatch(line.text):
            continue
        held.append(line)
        bare = re.sub(r'"[^"]*+"', "", line.text)
        depth += sum(map(bare.count, "([{")) - sum(map(bare.count, ")]}"))
        if depth < 0 or (depth and not re.search(r"[\[{]", held[0].text)):
            break
        if depth == 0:
            text = re.sub(r"(?:np\.|numpy\.)?array\((.*)\)$", r"\1", " ".join(part.text for part in held))
            for part in filter(None, _NEXT_SET.split(text)):
                yield Line(held[0].number, f"{next(letters)} = {part}" if part[0] + part[-1] == "{}" else part)
            held = []
    if held:
        raise LineError(held[0], "its brackets do not match. Close each one that you open, as in “(0, 2) A”.")


def _read(lines: list[Line], notation: Notation, roles: Roles | None) -> TypedPoints:
    named = [*filter(None, map(lists.named, lines))]
    if len(named) == len(lines) and (table := lists.as_columns(named, notation)):
        header, rows = table
        points, roles = columns.read_rows(rows, header, notation)
        if unused := {*range(len(header))} - {*roles.coordinates, *roles.labels}:
            fault = f"{quoted(header[min(unused)])} is neither coordinates nor one of two lists of labels"
            raise LineError(lines[-1], f"{fault}. Write “x = 0, 2, 10” and “labels = A, A, B”.")
        return _checked(points, roles)
    if plain := [each for each in named if each.holds_numbers]:
        if stray := set(lines) - {each.line for each in plain}:
            raise LineError(min(stray), f"it lists no numbers for a cluster, as other lines do. {lists.HOW_TO_LIST}")
        return _checked(lists.on_number_line(plain, notation))
    header = columns.header_of(lines[0]) if len(lines) > 1 and not lists.has_points(lines[0]) else []
    body = lines[bool(header) :]
    rows = [columns.cells_of(line, notation) for line in body if not lists.has_points(line)]
    if len(rows) < len(body):
        points = lists.in_brackets([*filter(lists.has_points, body)], notation)
        size, labels = len(points[0].coordinates), len(points[0].labels)
        if header and not (len(header) - labels in (1, size, size + 1) and any(map(columns.LABELS.fullmatch, header))):
            raise LineError(lines[0], f"it is no point, and does not name the columns below it. {HOW}")
        return _checked(sorted(points + _like(points[0], rows, notation), key=lambda point: point.line.number))
    header = columns.over_row_names(header, rows)
    points, roles = columns.read_rows(rows, header, notation, roles if roles and [*roles.header] == header else None)
    if header and any(own[0].casefold() == header[roles.labels[0]].casefold() for _, _, own in points):
        raise TwoReadings(lines[0], "the columns’ names", "a point with a slip in its numbers", HOW)
    return replace(_checked(points, roles), roles=roles, cells=rows) if header else _checked(points)


def _like(model: Point, rows: Sequence[Cells], notation: Notation) -> list[Point]:
    """Rows without brackets, among points that have them."""
    size, width = len(model.coordinates), len(model.coordinates) + len(model.labels)
    if unlike := [row for row in rows if len(row.texts) != width]:
        raise LineError(unlike[0].line, f"it is not a point like line {model.line.number}. {HOW}")
    roles = Roles(tuple(range(size)), tuple(range(size, width)))
    return columns.read_rows(rows, (), notation, roles)[0] if rows else []


def _checked(points: Sequence[Point], roles: Roles | None = None) -> TypedPoints:
    shapes = [(len(point.coordinates), len(point.labels)) for point in points]
    usual = Counter(shapes).most_common(1)[0][0]
    for point, shape in zip(points, shapes, strict=True):
        if shape != usual:
            what, other = int(shape[0] == usual[0]), points[shapes.index(usual)].line.number
            fault = f"the number of {('coordinates', 'labels')[what]} is {shape[what]} here"
            raise LineError(point.line, f"{fault}, and {usual[what]} on line {other}. {HOW}")
    if not 1 <= usual[1] <= 2:
        raise LineError(points[0].line, f"a point takes one label, or two to compare partitions. {HOW}")
    features, titles = coordinate_names(usual[0]), ["cluster"] if usual[1] == 1 else ["First", "Second"]
    if roles:
        features, titles = ([roles.header[i] for i in own] for own in (roles.coordinates, roles.labels))
    partitions = {title: _partition(points, place, bool(roles)) for place, title in enumerate(titles)}
    lines, rows, labels = zip(*points, strict=True)
    return TypedPoints(rows, labels, lines, Dataset("Typed points", np.array(rows, float), (*features,), partitions))


def _partition(points: Sequence[Point], place: int, is_declared: bool) -> Partition:
    """Names that differ only in case are one cluster, spelt as it first was."""
    clustered = [(point.line, point.labels[place]) for point in points if point.labels[place] != str(NOISE)]
    spelt = {name.casefold(): name for _, name in reversed(clustered)}
    sizes = Counter(name.casefold() for _, name in clustered)
    mostly_numbers = 2 * sum(name.isdecimal() for _, name in clustered) > len(clustered)
    for line, name in clustered:
        if name.isdecimal() != mostly_numbers and not is_declared:
            raise LineError(line, f"some clusters have names and some have numbers. {HOW}")
        if sizes[name.casefold()] > 1:
            continue
        if _CAPTION.fullmatch(line.text):
            raise TwoReadings(line, "a cluster of one point", "a title or a total", "Write “5, Red” or “Red: {5}”.")
        if (start := re.match(r"(\w+)\W", name.casefold())) and start[1] in sizes:
            raise TwoReadings(line, f"in cluster {spelt[start[1]]}, with a remark", "in its own", "Keep only a name.")
    if not 2 <= len(spelt) <= _MOST_CLUSTERS:
        raise InputError(f"The index compares 2 to {_MOST_CLUSTERS:,} clusters, and these points have {len(spelt):,}.")
    if len(spelt) == len(clustered):
        raise LineError(points[0].line, f"every point is alone in its cluster, so there is no index. {HOW}")
    order = sorted(spelt, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(20), name))
    codes = {name: code for code, name in enumerate(order)}
    own = np.array([codes.get(point.labels[place].casefold(), NOISE) for point in points])
    return Partition(own, tuple(spelt[name] for name in order))


def _differ(first: TypedPoints, second: TypedPoints) -> InputError:
    def on(line: Line, reading: TypedPoints) -> str:
        own = [i for i, each in enumerate(reading.lines) if each.number == line.number]
        return "“" + ", ".join(f"{written(reading.rows[i])} {' '.join(reading.labels[i])}" for i in own[:6]) + "”"

    pairs = zip(first.lines, first.rows, second.rows, strict=False)
    line = next((line for line, one, other in pairs if one != other), first.lines[-1])
    advice = "Part numbers with a comma and a space, write decimals with a point, and leave out thousands marks."
    return TwoReadings(line, on(line, first), on(line, second), advice)
