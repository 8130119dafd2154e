"""Lines that list things: a cluster's numbers, points in brackets, or one column such as ``labels = …``."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from dbviz.calculator.columns import COORDINATE, HOW, LABELS, Cells, Point, are_codes, label, unquoted, words_of
from dbviz.calculator.notation import Line, LineError, Notation, TwoReadings, quoted, written

HOW_TO_LIST = "List each cluster once, as in “A: 0, 2, 4” or “A: (0, 2), (1, 3)”."

_NAMED = re.compile(r"[\"']?(\w[\w' -]{0,40}?)[\"']? ?[:=][ \t]*+(.*)")
_IN_BRACKETS = re.compile(r"[(\[] ?([-+.\d][^()\[\]]*+)[)\]]")
_POINT = re.compile(r"[(\[] ?([-+.\d][^()\[\],; \t]*+[,; \t]++[^()\[\]]++)[)\]]")
_JOINT = re.compile(r"^[\s,;:|]*+(?:[-=]>|[→=∈]|- |-(?=[^\W\d])|(?:and|in)\b)?|[{}|]")
_ALL_POINTS = re.compile(r"x|points?|data|values?|coordinates|coords|pts", re.IGNORECASE)
_CENTRE = re.compile(r"(?:centroid|cent(?:er|re)|mean|mu|μ)s?[ _]?\w?", re.IGNORECASE)
_NO_CLUSTER = re.compile(rf"(?-i:[knpq])|dbi?|answer|(?:p|point ?)\d+|{_CENTRE.pattern}", re.IGNORECASE)


class Named(NamedTuple):
    line: Line
    name: str
    items: str  # without the brackets of a set or a list

    @property
    def holds_numbers(self) -> bool:
        return not _POINT.search(self.items) and not re.search(r"[ ,;\t][^\W\d]\w*+$", self.items)


def named(line: Line) -> Named | None:
    if not (found := _NAMED.fullmatch(line.text)):
        return None
    items = re.sub(r"(?<=[)\]}])\.$", "", found[2].strip(" \t,;"))
    wrapped = re.fullmatch(r"\{(.*)\}|\[([^\[\]]*+)\]|\[ ?(\[.*\]),? ?\]", items)
    return Named(line, found[1].strip(), wrapped[wrapped.lastindex or 0].strip() if wrapped else items)


def has_points(line: Line) -> bool:
    return bool(_POINT.search(re.sub(r'"[^"]*+"', "", line.text)))


def as_columns(lists: Sequence[Named], notation: Notation) -> tuple[list[str], list[Cells]] | None:
    """Lists such as ``X = …`` and ``labels = …`` as a table's header and rows. None if they list clusters."""
    names = [each.name for each in lists]
    has_labels = any(LABELS.fullmatch(name) and not re.search(r"\d|[ _].$", name) for name in names)
    has_axes = any(COORDINATE.fullmatch(name) or _ALL_POINTS.fullmatch(name) for name in names)
    only_points = all(_POINT.search(each.items) for each in lists)
    if len(set(names)) < len(names) or not (has_labels or (has_axes and not only_points)):
        return None
    header: list[str] = []
    columns: list[list[str]] = []
    for each in lists:
        added = _columns(each, notation)
        if columns and len(added[0]) != len(columns[0]):
            fault = f"it has {len(added[0])} entries, and {quoted(names[0])} has {len(columns[0])}"
            raise LineError(each.line, f"{fault}. Give one for each point. If these are clusters, call them A and B.")
        if len(added) > 1 or _ALL_POINTS.fullmatch(each.name):
            header += [f"x{len(header) + place + 1}" for place in range(len(added))]
        elif names[1:] == [each.name] == ["y"] and (names[0] == "X" or len(header) > 1):  # as in scikit-learn
            header.append("labels")
        else:
            header.append(each.name)
        columns += added
    if all(map(COORDINATE.fullmatch, header)):
        advice = "Add a line such as “labels = 1, 1, 2, 2”, or call the clusters A and B."
        raise TwoReadings(lists[0].line, "a coordinate of points with no labels", f"a cluster, {names[0]}", advice)
    return header, [Cells(lists[-1].line, list(cells)) for cells in zip(*columns, strict=True)]


def _columns(each: Named, notation: Notation) -> list[list[str]]:
    line, name, items = each
    if not name[-1].isdigit() and re.fullmatch(r"\([^()]*+\)", items):  # a list, written as a tuple
        items = items[1:-1]
    if rows := [notation.point(inside, line) for inside in _IN_BRACKETS.findall(items)]:
        if _IN_BRACKETS.sub("", items).strip(" ,;") or len(set(map(len, rows))) > 1:
            raise LineError(line, "put each point in brackets, all of one length, as in “X = [[0, 2], [1, 3]]”.")
        return [[*map(str, column)] for column in zip(*rows, strict=True)]
    if re.match(r"[\"']|[^\W\d]", items) and not _ALL_POINTS.fullmatch(name):
        if any(not unquoted(cell.strip()) for cell in items.split(",")):
            raise LineError(line, "a label is missing between two commas.")
        return [words_of(items.replace(",", " "))]
    return [[*map(str, notation.row(items, line))]]


def on_number_line(lists: Sequence[Named], notation: Notation) -> list[Point]:
    """With each name once, a line is a cluster of numbers. With every name repeated, it is one point."""
    found = []
    for line, name, items in lists:
        if re.fullmatch(r"(?:-?[\d.]++,-?[\d.]++(?:; ?| |$)){2,}", items):
            pairs = items.replace(";", " ").split()[:2]
            as_points = ", ".join(f"({pair.replace(',', ', ')})" for pair in pairs)
            as_numbers = ", ".join(pair.replace(",", ".") for pair in pairs)
            raise TwoReadings(line, f"the points {as_points}", f"the numbers {as_numbers}", "Type one of those.")
        if not _IN_BRACKETS.sub("", items).strip(" ,;"):  # (0), (2)
            items = ", ".join(_IN_BRACKETS.findall(items))
        found.append(Point(line, notation.row(items, line), (_cluster(name, line),)))
    times = Counter(point.labels[0].casefold() for point in found)
    sizes = {len(point.coordinates) for point in found}
    if sizes == {1} or (min(times.values()) > 1 and not any("{" in each.line.text for each in lists)):
        return found
    numbers = Counter(value for point in found for value in point.coordinates)
    for line, row, (name,) in found:
        if times[name.casefold()] > 1:
            raise TwoReadings(line, f"the point {written(row)}", f"some of the numbers in {name}", HOW_TO_LIST)
        if len(found) > 2 and Counter(row * 2) == numbers:
            raise TwoReadings(line, "a cluster", "all the points of the others", "List only the clusters.")
        if are_codes(row) and len(name) > 2 and len(sizes) == 1:
            raise TwoReadings(line, f"a cluster, {name}", "labels", "Call it B if a cluster, and “labels” if not.")
    points = [Point(line, (value,), labels) for line, row, labels in found for value in row]
    _require_alike(points)
    return points


def in_brackets(lines: Sequence[Line], notation: Notation) -> list[Point]:
    points: list[Point] = []
    may_repeat: dict[str, bool] = {}  # for each name that has begun a line
    names_its_point: set[bool] = set()
    lists_a_cluster = False
    for line in lines:
        listed = named(line)
        items = line.text if not listed else listed.items if _POINT.search(listed.items) else f"[{listed.items}]"
        parts = _POINT.split(items)
        rows = [notation.point(inside, line) for inside in parts[1::2]]
        first, *gaps = (_JOINT.sub(" ", gap).strip(" \t,;.") for gap in parts[::2])
        head, inner = (listed.name, [first, *gaps[:-1]]) if listed else (first, ["", *gaps[:-1]])
        if not rows or ")-1" in items:
            labels = []
        elif all(gaps) and not inner[0] and (not head or (len(rows) == 1 and re.fullmatch(r"[\w ]+\)?", head))):
            labels = [words_of(gap.replace(",", " ")) for gap in gaps]  # (1, 2) A, (3, 4) B
        elif not head and gaps[-1] and not any(inner):
            labels = [words_of(gaps[-1])] * len(rows)  # (1, 2), (3, 4) A
        elif head and not gaps[-1] and (not any(inner) or all(map(_is_point_name, inner))):
            labels = [[_cluster(head.rstrip(" -"), line)]] * len(rows)  # A: P(1, 2), Q(3, 4)
            lists_a_cluster |= len(rows) > 1
        else:
            labels = []
        if not labels:
            raise LineError(line, f"not every point has one cluster. {HOW} Or list one: “A: (0, 2), (1, 3)”.")
        is_one_of_many = len(rows) == 1 and not gaps[-1]
        if head and not (
            may_repeat.get(head.casefold(), True) and (is_one_of_many or head.casefold() not in may_repeat)
        ):
            raise LineError(line, f"an earlier line also starts with {quoted(head)}. {HOW_TO_LIST}")
        may_repeat[head.casefold()] = is_one_of_many
        names_its_point.add(bool(head and gaps[-1]))
        if len(names_its_point) > 1:
            raise LineError(line, f"it is not like line {lines[0].number}. Name all the points, or none. {HOW}")
        for row, names in zip(rows, labels, strict=True):
            points.append(Point(line, row, tuple(label(name, line) for name in names)))
    if lists_a_cluster:
        _require_alike(points)
    return points


def _is_point_name(text: str) -> bool:
    return bool(re.fullmatch(r"[^\W\d]\w*", text)) and not _CENTRE.fullmatch(text)


def _cluster(name: str, line: Line) -> str:
    if _NO_CLUSTER.fullmatch(name):
        raise LineError(line, f"{quoted(name)} does not name a cluster. {HOW_TO_LIST}")
    return label(name, line)


def _require_alike(points: Sequence[Point]) -> None:
    """Listed clusters are named in one way, so that “m1 = (2, 3)” below C1 and C2 is not taken for a third."""

    def style(name: str) -> str:
        return re.sub(r"\d+$", "1", name.casefold()) if name[-1].isdigit() else "word" if len(name) > 1 else "letter"

    first = points[0].labels[0]
    sizes = Counter(point.labels[0] for point in points)
    for line, row, (name, *_) in points:
        if sizes[name] == 1 and not re.search(r"[{\[]", line.text) and (name in ("K", "N") or "=" in line.text):
            advice = f"Put a cluster in braces: “{name} = {{{written(row)}}}”."
            raise TwoReadings(line, "a cluster of one point", "a quantity", advice)
        if style(name) != style(first):
            advice = "List only the clusters, and name them alike."
            raise TwoReadings(line, f"a cluster like {first}", "something else", advice)
