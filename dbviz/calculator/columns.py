"""Typed rows of cells, and which of their columns are coordinates, labels and the points' own names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from dbviz.arrays import NOISE
from dbviz.calculator.notation import Line, LineError, Notation, Row, TwoReadings, quoted, refuse_mixed_number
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
_AFTER_NAME = re.compile(r"^([^\W\d]\w*+) ?(\d*+) ?[:=] ?")
_BEFORE_LABEL = re.compile(r"(?<=\d) ?(?:[-=]>|[→:=]| - (?=[^\W\d])) ?(?=(?:[^\W\d]\w*+ )?\w++$)")
_CELL_MARKS = ("\t", ";", r"\|")
_QUOTED = r'"(?:[^"]|"")*+"'


class Point(NamedTuple):
    line: Line
    coordinates: Row
    labels: tuple[str, ...]


class Cells(NamedTuple):
    line: Line
    texts: list[str]


@dataclass(frozen=True)
class Roles:
    """Columns, by position from 0."""

    coordinates: tuple[int, ...]
    labels: tuple[int, ...]
    header: tuple[str, ...] = ()


def cells_of(line: Line, notation: Notation) -> Cells:
    """Tabs, semicolons or bars part a row if it has any; then commas; then spaces."""
    text = re.sub(r"^\|(.*)\|$", r"\1", line.text).rstrip("\t,; ")
    for mark in _CELL_MARKS:
        if len(cells := _split(text, mark)) > 1:
            if notation.commas_part and len(cells) == 2 and not _is_word(cells[0]):  # 1, 2; A
                cells[:1] = cells_of(Line(line.number, cells[0]), notation).texts
            return Cells(line, cells)
    refuse_mixed_number(text, line)
    text = _AFTER_NAME.sub(r"\1\2 ", _BEFORE_LABEL.sub(" ", text), count=1)
    if len(cells := _split(text.strip(), notation.comma.pattern)) == 1:
        return Cells(line, words_of(text) or [""])
    parted: list[str] = []
    for place, cell in enumerate(cells):
        words = words_of(cell)
        numbers = [notation.number(word) is not None for word in words] if len(words) > 1 else [False]
        if sum(numbers) > 1 and 0 < place < len(cells) - 1:
            raise LineError(line, f"{quoted(cell)} is not a number. Put the same mark between all the numbers.")
        is_several = numbers[0] or (len(words) > 1 and (max(map(len, words)) <= 2 or (place == 0 and numbers[-1])))
        parted += words if is_several and not _PERHAPS_ID.fullmatch(words[0]) else [cell]
    return Cells(line, parted)


def header_of(line: Line) -> list[str]:
    """The line's names, if it is only names."""
    text = re.sub(r"^\|(.*)\|$|^\((.*)\)(?=[ ,]+\w+$)", r"\1\2", line.text).rstrip("\t,; ")
    cells = next((cells for mark in (*_CELL_MARKS, ",") if len(cells := _split(text, mark)) > 1), text.split())
    names = [unquoted(cell) for cell in cells]
    if any(re.fullmatch(r"\W*+\d[\W\deE]*+|[-+\d.]++ .*", name) for name in names):
        return []
    if len(set(names)) < len(names):
        raise LineError(line, f"it has no numbers, and as a header it repeats a name. {HOW}")
    return names


def words_of(text: str) -> list[str]:
    """
    >>> words_of('A Cluster 2 "light blue"')
    ['A', '2', '"light blue"']
    """
    return re.findall(rf"{_QUOTED}|\S++", _CLUSTER_WORD.sub("", text))


def _split(text: str, mark: str) -> list[str]:
    cuts = [found.span() for found in re.finditer(f"({_QUOTED})|{mark}", text) if not found[1]]
    edges = [0, *(edge for cut in cuts for edge in cut), len(text)]
    return [text[start:end].strip() for start, end in zip(edges[::2], edges[1::2], strict=True)]


def unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] in "\"'"
    return cell[1:-1].replace('""', '"').strip() if is_quoted else cell


def _is_word(cell: str) -> bool:
    return bool(re.match(r"[\"']?[^\W\d]", cell))


def label(cell: str, line: Line, is_declared: bool = False) -> str:
    """A cluster's name. Unless a heading declares it one, it must be a whole number or start with a letter."""
    if _MISSING.fullmatch(cell) or not (name := unquoted(cell)):
        raise LineError(line, f"the point has no cluster. {HOW} Noise is -1, and a name such as NA goes in quotes.")
    if name == cell:
        name = _CLUSTER_WORD.sub("", name).removesuffix(".")
    if whole := re.fullmatch(r"(-1|\d{1,18})(?:\.0+)?", name):
        return str(int(whole[1]))
    is_plain = re.fullmatch(r"[^\W\d][\w' -]*+", name) and not LABELS.fullmatch(name)
    if not (is_plain or is_declared or cell[0] in "\"'"):
        raise LineError(line, f"{quoted(cell)} is not a cluster’s name. {HOW}")
    return name


def are_codes(values: Sequence[Fraction | None], start: Sequence[int] | None = (0, 1)) -> bool:
    """Whether these could number some clusters: whole, repeating and with none skipped."""
    if any(value is None or value.denominator > 1 for value in values):
        return False
    codes = {int(value or 0) for value in values} - {NOISE}
    return 1 < len(codes) == max(codes) - min(codes) + 1 < len(values) and (not start or min(codes) in start)


def read_rows(
    rows: Sequence[Cells], header: Sequence[str], notation: Notation, roles: Roles | None = None
) -> tuple[list[Point], Roles]:
    widths = [len(row.texts) for row in rows]
    width = len(header) or max(dict.fromkeys(widths), key=widths.count)
    for row in rows:
        if len(row.texts) != width:
            other = "in the header" if header else f"on line {rows[widths.index(width)].line.number}"
            raise LineError(row.line, f"the number of entries is {len(row.texts)} here, and {width} {other}. {HOW}")
    texts = list(zip(*(row.texts for row in rows), strict=True))
    values = [[_number(cell, notation, bool(header)) for cell in column] for column in texts]
    if roles is None:
        roles = _by_heading(header, texts, values, rows[0].line) if header else _by_place(texts, values, rows)
    if not roles.coordinates or not roles.labels:
        raise LineError(rows[0].line, f"the point has no {'cluster' if roles.coordinates else 'coordinates'}. {HOW}")
    points = []
    for place, (line, cells) in enumerate(rows):
        numbers = (
            notation.required(cells[i], line) if (value := values[i][place]) is None else value
            for i in roles.coordinates
        )
        points.append(Point(line, tuple(numbers), tuple(label(cells[i], line, bool(header)) for i in roles.labels)))
    return points, roles


def _number(cell: str, notation: Notation, has_header: bool) -> Fraction | None:
    """Spreadsheets dress their numbers: $5, 12%, and in accounts (2) or 2- for -2."""
    if (value := notation.number(cell)) is not None:
        return value
    bare = re.sub(r"^(-?)[$€£¥] ?| ?[$€£¥%]$", r"\1", unquoted(cell))
    if has_header and (owed := re.fullmatch(r"\([$€£¥]?(\d.*)\)|(\d.*)-", bare)):
        bare = f"-{owed[1] or owed[2]}"
    return notation.number(bare)


Texts = Sequence[Sequence[str]]
Values = Sequence[Sequence[Fraction | None]]


def _holds_numbers(texts: Sequence[str], values: Sequence[Fraction | None]) -> bool:
    """One number is enough, even misspelt, so that a slip is refused and does not make a column of names."""
    return any(
        value != NOISE and re.sub(r"\W", "", cell)[:1].isnumeric() for cell, value in zip(texts, values, strict=True)
    )


def _counts_rows(values: Sequence[Fraction | None]) -> bool:
    return values[0] in (0, 1) and all(value == place + (values[0] or 0) for place, value in enumerate(values))


def _repeats(texts: Sequence[str]) -> bool:
    return len({cell.casefold() for cell in texts}) < len(texts)


def _by_place(texts: Texts, values: Values, rows: Sequence[Cells]) -> Roles:
    """Perhaps a name, then the coordinates, then the labels. A name that repeats is a label."""
    line, width = rows[0].line, len(texts)
    numeric = [*map(_holds_numbers, texts, values), False]
    if True not in numeric:
        return Roles((), ())
    start = numeric.index(True)
    end = numeric.index(False, start)
    labels = [i for i in range(start) if _repeats(texts[i])] + list(range(end, width))
    if not labels and end - start > 1:
        if None in values[-1]:
            raise LineError(rows[values[-1].index(None)].line, f"other lines end in a number, but not this one. {HOW}")
        if not are_codes(values[-1]):
            raise LineError(line, f"the last column does not number the clusters 1, 2, 3. {HOW} Or add a header.")
        if start == 0 and are_codes(values[0]) and list(texts[0]) == sorted(texts[0]) and texts[0] != texts[-1]:
            raise TwoReadings(
                line, f"in cluster {texts[0][0]}, written first", f"in {texts[-1][0]}, written last", _ADD_HEADER
            )
        end, labels = end - 1, [end - 1]
    for i in labels:
        if numeric[i] and i >= end + 1 and not are_codes(values[i]):
            raise LineError(line, f"a number follows the cluster’s name. {HOW}")
    if start == 0 and (end > 2 or (end > 1 and len(rows) > _FEW_ROWS)) and len(rows) > 2 and _counts_rows(values[0]):
        as_row, as_point = (f"({', '.join(rows[0].texts[first:end])})" for first in (1, 0))
        raise TwoReadings(line, f"row {texts[0][0]}, the point {as_row}", f"the point {as_point}", _ADD_HEADER)
    return Roles(tuple(range(start, end)), tuple(labels))


def _by_heading(header: Sequence[str], texts: Texts, values: Values, line: Line) -> Roles:
    """Labels are named so, or are words that repeat, or else codes. The other numbers are coordinates, but for IDs."""
    has_axes, last = any(map(COORDINATE.fullmatch, header)), len(header) - 1
    named = [i for i, name in enumerate(header) if LABELS.fullmatch(name)]
    rest = [i for i in range(len(header)) if i not in named]
    numeric = [i for i in rest if _holds_numbers(texts[i], values[i]) or COORDINATE.fullmatch(header[i])]
    labels = named + [i for i in rest if i not in numeric and _repeats(texts[i])]
    for i in numeric[:] if len(numeric) > 1 else []:
        name, counts = header[i], _counts_rows(values[i])
        is_key = not _repeats(texts[i]) and all(value is None or value.denominator == 1 for value in values[i])
        is_first = i == 0 and not COORDINATE.fullmatch(name) and (has_axes or len(texts[i]) > _FEW_ROWS)
        if (_ID.fullmatch(name) and (is_key or None in values[i])) or (
            counts and (is_first or _PERHAPS_ID.fullmatch(name))
        ):
            numeric.remove(i)
        elif is_key and len(name) > 1 and _PERHAPS_ID.fullmatch(name):
            raise TwoReadings(line, f"a point called {texts[i][0]}", "a coordinate", f"Rename {quoted(name)} id or x.")
    codes = [i for i in numeric if not COORDINATE.fullmatch(header[i]) and are_codes(values[i])]
    if has_axes and not named:
        labels += codes
    elif not labels and codes[-2:] == [last - 1, last]:
        advice = "Call the coordinates x and y, or the labels cluster1 and cluster2."
        raise TwoReadings(line, f"a point with the coordinate {quoted(header[-2])}", "one with two labels", advice)
    is_open = not COORDINATE.fullmatch(header[last]) and max(last + 1, len(header[last])) > 2  # “A, B” heads clusters
    if not labels and is_open and are_codes(values[last], start=None):
        labels = [last]
    return Roles(tuple(i for i in numeric if i not in labels), tuple(sorted(labels[:2])), tuple(header))


def over_row_names(header: list[str], rows: Sequence[Cells]) -> list[str]:
    """R and pandas print no heading over the rows' names or numbers."""
    first = [unquoted(row.texts[0]) for row in rows]
    counts = any(first == [str(place + start) for place in range(len(rows))] for start in (0, 1))
    are_names = counts or (not _repeats(first) and all(map(_is_word, first)))
    return ["", *header] if header and are_names and {len(row.texts) for row in rows} == {len(header) + 1} else header


def safe_header(features: Sequence[str], partitions: int = 1) -> list[str]:
    """Headings under which these columns keep their roles: their own names, where those cannot mislead."""
    kinds = (LABELS, _ID, _PERHAPS_ID, re.compile(r"[\W\d].*"))
    is_plain = not any(kind.fullmatch(name) for kind in kinds for name in features)
    is_plain &= len({*features}) == len(features) and len({bool(COORDINATE.fullmatch(name)) for name in features}) == 1
    titles = ["cluster"] if partitions == 1 else ["cluster1", "cluster2"]
    return [*(features if is_plain else coordinate_names(len(features))), *titles]


def as_cell(text: str) -> str:
    """In quotes, unless it reads as itself without them."""
    text = " ".join(text.split())
    is_plain = re.fullmatch(r"[-+\w./]*+", text) and not (text and _MISSING.fullmatch(text))
    return text if is_plain else '"' + text.replace('"', '""') + '"'
