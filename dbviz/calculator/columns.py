"""Typed rows of cells, and which of their columns are coordinates, labels and the points' own names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from dbviz.arrays import NOISE
from dbviz.calculator.notation import COMMAS_PART, Line, Notation, Row, quoted, refuse_mixed_number
from dbviz.datasets.dataset import coordinate_names

HOW = "Write a point’s coordinates and then its cluster, as in “0, 2, A” or “(0, 2) A”."
_FEW_ROWS = 12  # up to here, 1, 2, 3 down a column may well be coordinates
_ADD_HEADER = "Name the columns on a first line, as in “id, x, y, cluster”."

COORDINATE = re.compile(r"[xyz][ _]?\d*", re.IGNORECASE)
LABELS = re.compile(
    r"(?:.*[ _])?(?:label|cluster|clustering|class|group|partition|assignment|species|target|category|segment|type"
    r"|groupe|gruppe|grupo|gruppo|klasse|classe|clase|k[-_ ]?means|ward|dbscan|gmm|y_true|y_pred)"
    r"(?:e?s)?(?:[ _]?(?:id|no|number|\d+)|[ _][a-z])?",
    re.IGNORECASE,
)
_ID = re.compile(r"|#|no\.?|nr\.?|(?:.*[ _])?(?:id|date)|.*(?-i:[a-z]I[Dd])|index|unnamed: 0|row|name", re.IGNORECASE)
_PERHAPS_ID = re.compile(
    r"i|n|number|obs|observation|(?:data )?point|pt|object|item|sample|case|instance|record|subject|student|patient"
    r"|customer|person",
    re.IGNORECASE,
)
_CLUSTER_WORD = re.compile(r"\b(?:cluster|class|group)(?: (?=\w{1,3}\b)|_?(?=\d))", re.IGNORECASE)
_MISSING = re.compile(r"|[-?.]+|na|n/a|nan|null|#.*[!?]|#n/a", re.IGNORECASE)
_CELL_MARKS = ("\t", ";", r"\|")
_QUOTED = r'"(?:[^"]|"")*+"'


class Point(NamedTuple):
    line: Line
    coordinates: Row
    labels: tuple[str, ...]


@dataclass(frozen=True)
class Roles:
    """Columns, by position from 0."""

    coordinates: tuple[int, ...]
    labels: tuple[int, ...]
    header: tuple[str, ...] = ()

    @property
    def titles(self) -> dict[int, str]:
        return {place: name or f"Column {place + 1}" for place, name in enumerate(self.header)}


def _cells(line: Line, notation: Notation) -> list[str]:
    """Tabs, semicolons or bars part a row if it has any; then commas; then spaces."""
    text = _unframed(line)
    if cells := _parted(text, _CELL_MARKS):
        if notation is COMMAS_PART and len(cells) == 2 and not _is_word(cells[0]):  # 1, 2; A
            cells[:1] = _cells(Line(line.number, cells[0]), notation)
        return cells
    refuse_mixed_number(text, line)
    if not (cells := _parted(text.strip(), [notation.comma])):
        return words_of(text) or [""]
    parted: list[str] = []
    for place, cell in enumerate(cells):
        words = words_of(cell)
        numbers = [notation.number(word) is not None for word in words] if len(words) > 1 else [False]
        if sum(numbers) > 1 and 0 < place < len(cells) - 1:
            raise line.refusal(f"{quoted(cell)} is not a number. Put the same mark between all the numbers.")
        is_several = numbers[0] or (len(words) > 1 and (max(map(len, words)) <= 2 or (place == 0 and numbers[-1])))
        parted += words if is_several and not _PERHAPS_ID.fullmatch(words[0]) else [cell]
    return parted


def _header(line: Line) -> list[str]:
    """The line's names, if it is only names."""
    text = _unframed(line)
    names = [_unquoted(cell) for cell in _parted(text, [*_CELL_MARKS, ","]) or text.split()]
    if any(re.fullmatch(r"\W*+\d[\W\deE]*+|[-+\d.]++ .*", name) for name in names):
        return []
    if len(set(names)) < len(names):
        raise line.refusal(f"it has no numbers, and as a header it repeats a name. {HOW}")
    return names


def words_of(text: str) -> list[str]:
    """
    >>> words_of('A Cluster 2 "light blue"')
    ['A', '2', '"light blue"']
    """
    return re.findall(rf"{_QUOTED}|\S++", _CLUSTER_WORD.sub("", text))


def _unframed(line: Line) -> str:
    return re.sub(r"^\|(.*)\|$", r"\1", line.text).rstrip("\t,; ")


def _parted(text: str, marks: Sequence[str]) -> list[str]:
    """Cut at the first of these marks that stands outside quotes; empty if none does."""
    for mark in marks:
        if cuts := [found.span() for found in re.finditer(f"({_QUOTED})|{mark}", text) if not found[1]]:
            edges = [0, *(edge for cut in cuts for edge in cut), len(text)]
            return [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]
    return []


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] in "\"'"
    return cell[1:-1].replace('""', '"').strip() if is_quoted else cell


def _is_word(cell: str) -> bool:
    return bool(re.match(r"[\"']?[^\W\d]", cell))


def label(cell: str, line: Line, is_declared: bool = False) -> str:
    """A cluster's name. Unless a heading declares it one, it must be a whole number or start with a letter."""
    if _MISSING.fullmatch(cell) or not (name := _unquoted(cell)):
        raise line.refusal(f"the point has no cluster. {HOW} Noise is -1, and a name such as NA goes in quotes.")
    if name == cell:
        name = _CLUSTER_WORD.sub("", name).removesuffix(".")
    if whole := re.fullmatch(r"(-1|\d{1,18})(?:\.0+)?", name):
        return str(int(whole[1]))
    is_plain = re.fullmatch(r"[^\W\d][\w' -]*+", name) and not LABELS.fullmatch(name)
    if not (is_plain or is_declared or cell[0] in "\"'"):
        raise line.refusal(f"{quoted(cell)} is not a cluster’s name. {HOW}")
    return name


def are_codes(values: Sequence[Fraction | None], start: Sequence[int] | None = (0, 1)) -> bool:
    """Whether these could number some clusters: whole, repeating and with none skipped."""
    if any(value is None or value.denominator > 1 for value in values):
        return False
    codes = {int(value or 0) for value in values} - {NOISE}
    return 1 < len(codes) == max(codes) - min(codes) + 1 < len(values) and (not start or min(codes) in start)


class _Column(NamedTuple):
    texts: Sequence[str]
    values: Sequence[Fraction | None]

    @property
    def holds_numbers(self) -> bool:
        """One is enough, even misspelt, so that a slip is refused and does not make a column of names."""
        return any(x != NOISE and re.sub(r"\W", "", cell)[:1].isnumeric() for cell, x in zip(*self, strict=True))

    @property
    def counts_rows(self) -> bool:
        return any(self.values == [*range(start, start + len(self.values))] for start in (0, 1))

    @property
    def repeats(self) -> bool:
        return len({cell.casefold() for cell in self.texts}) < len(self.texts)


def read_rows(
    lines: list[Line], notation: Notation, roles: Roles | None
) -> tuple[list[Point], Roles | None, list[list[str]]]:
    """The points, a header's columns and the cells as typed. The given `roles` hold if they are for this header."""
    header = _header(lines[0]) if len(lines) > 1 else []
    body = lines[bool(header) :]
    rows = [_cells(line, notation) for line in body]
    widths = [*map(len, rows)]
    first = _column([row[0] for row in rows], notation, bool(header))
    are_names = first.counts_rows or (not first.repeats and all(map(_is_word, first.texts)))
    if header and are_names and {*widths} == {len(header) + 1}:  # R and pandas print no heading over them
        header.insert(0, "")
    width = len(header) or Counter(widths).most_common(1)[0][0]
    for line, own in zip(body, widths, strict=True):
        if own != width:
            other = "in the header" if header else f"on line {body[widths.index(width)].number}"
            raise line.refusal(f"the number of entries is {own} here, and {width} {other}. {HOW}")
    columns = [_column(texts, notation, bool(header)) for texts in zip(*rows, strict=True)]
    if not (roles and header and [*roles.header] == header):
        roles = _by_heading(header, columns, body[0]) if header else _by_place(columns, body)
    if not roles.coordinates or not roles.labels:
        raise body[0].refusal(f"the point has no {'cluster' if roles.coordinates else 'coordinates'}. {HOW}")
    points = []
    for place, (line, cells) in enumerate(zip(body, rows, strict=True)):
        values = [(columns[i].values[place], cells[i]) for i in roles.coordinates]
        numbers = tuple(notation.required(cell, line) if value is None else value for value, cell in values)
        points.append(Point(line, numbers, tuple(label(cells[i], line, bool(header)) for i in roles.labels)))
    if header and any(point.labels[0].casefold() == header[roles.labels[0]].casefold() for point in points):
        raise lines[0].doubt("the columns’ names", "a point with a slip in its numbers", HOW)
    return points, roles if header else None, [[*map(_unquoted, row)] for row in rows]


def _column(texts: Sequence[str], notation: Notation, has_header: bool) -> _Column:
    """Spreadsheets dress their numbers: $5, 12% for 0.12, and in accounts (2) or 2- for -2."""
    bare = [re.sub(r"^(-?)[$€£¥] ?| ?[$€£¥%]$", r"\1", _unquoted(cell)) for cell in texts]
    if has_header:
        bare = [re.sub(r"^\([$€£¥]?(\d.*)\)$|^(\d.*)-$", r"-\1\2", cell) for cell in bare]
    values = zip(texts, map(notation.number, bare), strict=True)
    return _Column(texts, [value / 100 if value and "%" in cell else value for cell, value in values])


def _by_place(columns: Sequence[_Column], lines: Sequence[Line]) -> Roles:
    """Perhaps a name, then the coordinates, then the labels. A name that repeats is a label."""
    line, first, last = lines[0], columns[0], columns[-1]
    numeric = [*(column.holds_numbers for column in columns), False]
    if True not in numeric:
        return Roles((), ())
    start = numeric.index(True)
    end = numeric.index(False, start)
    labels = [i for i in range(start) if columns[i].repeats] + list(range(end, len(columns)))
    if not labels and end - start > 1:
        if None in last.values:
            raise lines[last.values.index(None)].refusal(f"other lines end in a number, but not this one. {HOW}")
        if not are_codes(last.values):
            raise line.refusal(f"the last column does not number the clusters 1, 2, 3. {HOW} Or add a header.")
        if are_codes(first.values) and [*first.texts] == sorted(first.texts) and first != last:
            readings = f"in cluster {first.texts[0]}, written first", f"in {last.texts[0]}, written last"
            raise line.doubt(*readings, _ADD_HEADER)
        end, labels = end - 1, [end - 1]
    if any(numeric[i] and i > end and not are_codes(columns[i].values) for i in labels):
        raise line.refusal(f"a number follows the cluster’s name. {HOW}")
    if first.counts_rows and len(lines) > 2 and end > (1 if len(lines) > _FEW_ROWS else 2):
        as_row, as_point = (", ".join(column.texts[0] for column in columns[skip:end]) for skip in (1, 0))
        raise line.doubt(f"row {first.texts[0]}, the point ({as_row})", f"the point ({as_point})", _ADD_HEADER)
    return Roles(tuple(range(start, end)), tuple(labels))


def _by_heading(header: Sequence[str], columns: Sequence[_Column], line: Line) -> Roles:
    """Labels are named so, or are words that repeat, or else codes. The other numbers are coordinates, but for IDs."""
    axes, last = [i for i, name in enumerate(header) if COORDINATE.fullmatch(name)], len(header) - 1
    named = [i for i, name in enumerate(header) if LABELS.fullmatch(name)]
    numeric = [i for i, column in enumerate(columns) if i in axes or (i not in named and column.holds_numbers)]
    labels = named + [i for i, column in enumerate(columns) if i not in (*named, *numeric) and column.repeats]
    for i in sorted({*numeric} - {*axes}) if len(numeric) > 1 else []:
        name, column = header[i], columns[i]
        is_key = not column.repeats and all(value is None or value.denominator == 1 for value in column.values)
        may_count = _PERHAPS_ID.fullmatch(name) or (i == 0 and (axes or len(column.texts) > _FEW_ROWS))
        if (_ID.fullmatch(name) and (is_key or None in column.values)) or (may_count and column.counts_rows):
            numeric.remove(i)
        elif is_key and len(name) > 1 and _PERHAPS_ID.fullmatch(name):
            raise line.doubt(f"a point called {column.texts[0]}", "a coordinate", f"Rename {quoted(name)} id or x.")
    codes = [i for i in numeric if i not in axes and are_codes(columns[i].values)]
    if axes and not named:
        labels += codes
    elif not labels and codes[-2:] == [last - 1, last]:
        advice = "Call the coordinates x and y, or the labels cluster1 and cluster2."
        raise line.doubt(f"a point with the coordinate {quoted(header[-2])}", "one with two labels", advice)
    is_open = last not in axes and max(last + 1, len(header[last])) > 2  # “A, B” heads clusters
    if not labels and is_open and are_codes(columns[last].values, start=None):
        labels = [last]
    return Roles(tuple(i for i in numeric if i not in labels), tuple(sorted(labels[:2])), tuple(header))


def safe_header(features: Sequence[str], partitions: int = 1) -> list[str]:
    """Headings under which these columns keep their roles: their own names, where those cannot mislead."""
    kinds = (LABELS, _ID, _PERHAPS_ID, re.compile(r"[\W\d].*"))
    is_plain = not any(kind.fullmatch(name) for kind in kinds for name in features)
    is_plain &= len({*features}) == len(features) and len({bool(COORDINATE.fullmatch(name)) for name in features}) == 1
    titles = ["cluster"] if partitions == 1 else ["cluster1", "cluster2"]
    return [*(features if is_plain else coordinate_names(len(features))), *titles]


def as_text(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table that reads back cell for cell."""

    def cell(text: str) -> str:
        text = " ".join(text.split())
        is_plain = re.fullmatch(r"[-+\w./]*+", text) and not (text and _MISSING.fullmatch(text))
        return text if is_plain else '"' + text.replace('"', '""') + '"'

    return "\n".join(", ".join(map(cell, row)) for row in [header, *filter(any, rows)])
