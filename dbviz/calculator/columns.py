"""Typed rows of cells, read as points. The reader's `roles` says what each column is, and a doubt is a question."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from dbviz.arrays import NOISE
from dbviz.calculator.notation import COMMAS_PART, Line, Notation, Row, TwoReadings, quoted, refuse_mixed_number
from dbviz.calculator.roles import Roles
from dbviz.reader.currency import prefix_pattern
from dbviz.reader.roles import CONSTANT, MOSTLY_MISSING, Finding, Role, Values, find_roles, is_label
from dbviz.reader.totals import find_totals

HOW = "Write a point’s coordinates and then its cluster, as in “0, 2, A” or “(0, 2) A”."
_ADD_HEADER = "Name the columns on a first line, as in “id, x, y, cluster”."

_CLUSTER_WORD = re.compile(r"\b(?:cluster|class|group)(?: (?=\w{1,3}\b)|_?(?=\d))", re.IGNORECASE)
_MISSING = re.compile(r"|[-?.]+|na|n/a|nan|null|#.*[!?]|#n/a", re.IGNORECASE)
_CELL_MARKS = ("\t", ";", r"\|")
_QUOTED = r'"(?:[^"]|"")*+"'


class Point(NamedTuple):
    line: Line
    coordinates: Row
    labels: tuple[str, ...]


class UnclearRole(TwoReadings):
    """A column could be two things, so there is no number until the user says which."""

    def __init__(self, text: str, roles: Roles, column: int, answers: Sequence[Role]) -> None:
        super().__init__(text)
        self.roles, self.column, self.answers = roles, column, answers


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
        is_name = place == 0 and len(words) == 2 and len(words[0]) > 1 and words[0].isalpha() and len(cells) > 2
        parted += words if is_several and not is_name else [cell]  # "Point 1" is one cell, and "A 1" two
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
    is_plain = re.fullmatch(r"[^\W\d][\w' -]*+", name) and not is_label(name)
    if not (is_plain or is_declared or cell[0] in "\"'"):
        raise line.refusal(f"{quoted(cell)} is not a cluster’s name. {HOW}")
    return name


def are_codes(values: Sequence[Fraction]) -> bool:
    """Whether these could number some clusters."""
    return Values(None, np.array(values, float)).has_codes()


class _Column(NamedTuple):
    texts: Sequence[str]
    values: Sequence[Fraction | None]

    def described(self, heading: str | None) -> Values:
        """One number is enough, even misspelt, so that a slip is refused and does not make a column of names."""
        pairs = zip(self.texts, self.values, strict=True)
        starts = (re.sub(r"\W", "", cell)[:1].isnumeric() or x is not None for cell, x in pairs if x != NOISE)
        if any(starts) and not (None in self.values and is_label(heading or "")):
            return Values(heading, np.array(self.values, float), first_cells=self.texts[:20])
        return Values(heading, texts=np.unique([cell.casefold() for cell in self.texts], return_inverse=True)[1])


class Parsed(NamedTuple):
    points: list[Point]
    roles: Roles | None = None  # of a table with a header, or one that was asked about
    question: UnclearRole | None = None


def read_rows(lines: list[Line], notation: Notation, chosen: Roles | None) -> Parsed:
    """The `chosen` roles hold if they are for a table with this first line."""
    header = _header(lines[0]) if len(lines) > 1 else []
    body = lines[bool(header) :]
    rows = [_cells(line, notation) for line in body]
    widths = [*map(len, rows)]
    if header and {*widths} == {len(header) + 1} and _are_row_names([row[0] for row in rows]):
        header.insert(0, "")  # R and pandas print no heading over them
    width = len(header) or Counter(widths).most_common(1)[0][0]
    for line, own in zip(body, widths, strict=True):
        if own != width:
            other = "in the header" if header else f"on line {body[widths.index(width)].number}"
            raise line.refusal(f"the number of entries is {own} here, and {width} {other}. {HOW}")
    columns = [_column(texts, notation, bool(header)) for texts in zip(*rows, strict=True)]
    described = [column.described(header[i] if header else None) for i, column in enumerate(columns)]
    findings = find_roles(described, needs_labels=True)
    roles = _suggested(findings, described, tuple(header or rows[0]))
    if chosen and chosen.header == roles.header:
        roles = chosen
    elif not header:
        _refuse_unclear_order(roles, described, body)
    question = _question(roles, findings, columns)
    if question and not roles.labels:  # its answer may supply them
        raise question
    if not roles.coordinates or not roles.labels:
        raise body[0].refusal(f"the point has no {'cluster' if roles.coordinates else 'coordinates'}. {HOW}")
    points = []
    for place, (line, cells) in enumerate(zip(body, rows, strict=True)):
        values = [(columns[i].values[place], cells[i]) for i in roles.coordinates]
        numbers = tuple(notation.required(cell, line) if value is None else value for value, cell in values)
        points.append(Point(line, numbers, tuple(label(cells[i], line, bool(header)) for i in roles.labels)))
    if header and any(point.labels[0].casefold() == header[roles.labels[0]].casefold() for point in points):
        raise lines[0].doubt("the columns’ names", "a point with a slip in its numbers", HOW)
    for i in roles.coordinates:
        _refuse_thousands(columns[i].texts, body, notation)
    if not question:
        _refuse_total(points)
    return Parsed(points, roles if header or roles is chosen else None, question)


def _are_row_names(cells: list[str]) -> bool:
    counts = any(cells == [*map(str, range(start, start + len(cells)))] for start in (0, 1))
    return counts or (len({*cells}) == len(cells) and all(map(_is_word, cells)))


def _column(texts: Sequence[str], notation: Notation, has_header: bool) -> _Column:
    """Spreadsheets dress their numbers: $5, Rp 5, 12% for 0.12, and in accounts (2) or 2- for -2."""
    bare = [*map(_unquoted, texts)]
    if has_header:
        prefix = re.compile(prefix_pattern(bare))
        bare = [re.sub(r"^\([$€£¥]?(\d.*)\)$|^(\d.*)-$", r"-\1\2", prefix.sub(r"\1", cell)) for cell in bare]
    bare = [re.sub(r"^(-?)[$€£¥] ?| ?[$€£¥%]$", r"\1", cell) for cell in bare]
    values = zip(texts, map(notation.number, bare), strict=True)
    return _Column(texts, [value / 100 if value and "%" in cell else value for cell, value in values])


def _suggested(findings: Sequence[Finding], columns: Sequence[Values], first_line: tuple[str, ...]) -> Roles:
    """Unlike a file's, a constant column stays a coordinate, and so does one with slips, which are then refused."""
    has_names = columns[0].heading is not None
    places = range(len(columns))
    coordinates = [i for i in places if findings[i].role == Role.FEATURE or findings[i] in (CONSTANT, MOSTLY_MISSING)]
    labels = [i for i in places if findings[i].role == Role.LABELS]
    if has_names:
        labels = sorted(sorted(labels, key=lambda i: not is_label(first_line[i]))[:2])
    elif coordinates:  # every word after the numbers is a label
        labels = [i for i in places if i in labels or (i > coordinates[-1] and columns[i].numbers is None)]
    return Roles(tuple(coordinates), tuple(labels), first_line, has_names)


def _refuse_unclear_order(roles: Roles, columns: Sequence[Values], lines: Sequence[Line]) -> None:
    """With no header, only its place says what a cell is."""
    line, first, last = lines[0], columns[0], columns[-1]
    if len(columns) > 1 and last.numbers is not None and not roles.labels:
        if len(slips := np.flatnonzero(np.isnan(last.numbers))):
            raise lines[slips[0]].refusal(f"other lines end in a number, but not this one. {HOW}")
        raise line.refusal(f"the last column does not number the clusters 1, 2, 3. {HOW} Or add a header.")
    among_coordinates = columns[min(roles.coordinates, default=0) : max(roles.coordinates, default=0)]
    if any(column.numbers is None for column in among_coordinates):
        raise line.refusal(f"a number follows the cluster’s name. {HOW}")
    could_be_first = first.has_codes() and (np.diff(first.known) >= 0).all()
    is_last = roles.labels == (len(columns) - 1,) and last.has_codes()
    if could_be_first and is_last and not np.array_equal(first.known, last.known):
        readings = f"in cluster {roles.header[0]}, written first", f"in {roles.header[-1]}, written last"
        raise line.doubt(*readings, _ADD_HEADER)


def _refuse_thousands(cells: Sequence[str], lines: Sequence[Line], notation: Notation) -> None:
    """As in a file, 41.200 beside 950 is not taken for a decimal."""
    if notation is COMMAS_PART and all(re.fullmatch(r"[1-9]\d{0,2}(?:\.\d{3})?", cell) for cell in cells):
        grouped = [place for place, cell in enumerate(cells) if "." in cell]
        if grouped and any(len(cell) == 3 for cell in cells):
            cell = cells[grouped[0]]
            advice = "Leave out thousands marks, or write every number of the column with its decimals."
            raise lines[grouped[0]].doubt(f"the decimal {cell}", f"the whole number {cell.replace('.', '')}", advice)


def _refuse_total(points: Sequence[Point]) -> None:
    no_mark = np.zeros(len(points), bool)
    totals, _ = find_totals([*np.array([point.coordinates for point in points], float).T], no_mark, no_mark)
    if totals.any():
        raise points[int(totals.argmax())].line.refusal("it sums up the other rows, so it is not a point. Delete it.")


def _question(roles: Roles, findings: Sequence[Finding], columns: Sequence[_Column]) -> UnclearRole | None:
    """About the first column that is still in doubt."""
    doubtful = [i for i, finding in enumerate(findings) if finding.doubt and i not in roles.settled]
    if not doubtful:
        return None
    place = doubtful[0]
    answers = [Role.UNUSED, Role.FEATURE]
    if findings[place].likely_role == Role.LABELS:
        answers.insert(0, Role.LABELS)
    outcomes = {role: roles.with_role(place, role) for role in answers}
    possible = [role for role, each in outcomes.items() if each.coordinates and len(each.labels) <= 2]
    column = f"{quoted(roles.titles[place])} ({', '.join(columns[place].texts[:3])}, …)"
    return UnclearRole(f"{column} {findings[place].doubt}. How should it be read?", roles, place, possible)


def as_text(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """A table that reads back cell for cell."""

    def cell(text: str) -> str:
        text = " ".join(text.split())
        is_plain = re.fullmatch(r"[-+\w./]*+", text) and not (text and _MISSING.fullmatch(text))
        return text if is_plain else '"' + text.replace('"', '""') + '"'

    return "\n".join(", ".join(map(cell, row)) for row in [header, *filter(any, rows)])
