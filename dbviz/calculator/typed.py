"""Numbers as students type them, read exactly. A form with two readings gets a message, not a guess."""

import re
from fractions import Fraction
from itertools import combinations

from dbviz.errors import InputError

Rows = list[list[Fraction]]

_LONGEST_NUMBER = 60
_LARGEST_EXPONENT = 100
_LONGEST_TEXT = 20_000
_DECIMAL = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE]([+-]?\d+))?", re.ASCII)
_SIGNS = str.maketrans("−–⁄÷", "--//")
# The "S1" of "S1 = 0.6", or the "d(1, 2)" of "d(1, 2) = 4".
NAME = re.compile(r"([Cc]luster \w{1,20}|[^\W\d]\w{0,20}(?:\([\w, ]{1,45}\))?) ?[=:]")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*)[)\]]")


def parse_number(text: str) -> Fraction:
    """
    >>> [str(parse_number(text)) for text in ("0.25", "0,25", "−4/9", "1e-3")]
    ['1/4', '1/4', '-4/9', '1/1000']
    """
    text = text.strip()
    if not text:
        raise InputError("Type a number, such as 0.25 or 1/4.")
    if len(text) > _LONGEST_NUMBER:
        raise InputError(f"A number can have at most {_LONGEST_NUMBER} characters.")
    top, slash, bottom = text.translate(_SIGNS).partition("/")
    divisor = _decimal(bottom.strip(), text) if slash else 1
    if divisor == 0:
        raise InputError(f"“{text}” divides by zero.")
    return _decimal(top.strip(), text) / divisor


def parse_scatters(text: str) -> list[Fraction]:
    """A list of numbers, along a line or down the page."""
    lines = _lines(text, "scatters")
    if len(lines) > 1 and all(re.fullmatch(r"\d+,\d+", line) for line in lines):
        return [parse_number(line) for line in lines]
    return [value for line in lines for value in _row(line)]


def parse_centroids(text: str) -> Rows:
    """One centroid a line, or each in brackets. A single list is one centroid a number."""
    rows = parse_rows(text, "centroids")
    if len(rows) == 1:
        return [[value] for value in rows[0]]
    for place, row in enumerate(rows, start=1):
        if len(row) != len(rows[0]):
            raise InputError(f"Centroids 1 and {place} differ in length: {len(rows[0])} and {len(row)} numbers.")
    return rows


def parse_distances(text: str, k: int) -> Rows:
    """The full k × k table, from itself or from either triangle, with or without the diagonal."""
    rows = parse_rows(text, "distances")
    shape = [len(row) for row in rows]
    if shape == [k] * k:
        return rows
    upper = list(combinations(range(k), 2)) if k <= len(rows) + 2 else []
    triangles = {
        (*range(k - 1, 0, -1),): upper,
        (*range(1, k),): sorted(upper, key=lambda pair: pair[::-1]),
        (*range(k, 0, -1),): sorted([*upper, *((i, i) for i in range(k))]),
        (*range(1, k + 1),): sorted([*upper, *((i, i) for i in range(k))], key=lambda pair: pair[::-1]),
    }
    # Three distances come in the same order from either triangle; a longer flat list would not.
    cells = upper if k == 3 and sum(shape) == 3 else triangles.get(tuple(shape))
    if cells is None:
        raise InputError(f"For {k} clusters, type the {k} × {k} table of distances or one triangle, one row a line.")
    matrix = [[Fraction(0)] * k for _ in range(k)]
    for (i, j), value in zip(cells, (value for row in rows for value in row), strict=True):
        matrix[i][j] = matrix[j][i] = value
    return matrix


def _decimal(part: str, text: str) -> Fraction:
    if not (match := _DECIMAL.fullmatch(part)):
        raise InputError(f"“{text}” is not a number. Type a decimal such as 0.25, or a fraction such as 1/4.")
    if abs(int(match[1] or 0)) > _LARGEST_EXPONENT:
        raise InputError(f"The exponent in “{text}” must lie within ±{_LARGEST_EXPONENT}.")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", part):
        raise InputError(f"“{part}” could be {part.replace(',', '')} or {part.replace(',', '.')}. Type one of those.")
    return Fraction(part.replace(",", "."))


def _lines(text: str, what: str) -> list[str]:
    if len(text) > _LONGEST_TEXT:
        raise InputError(f"The {what} can take at most {_LONGEST_TEXT:,} characters.")
    spaced = re.sub(r"[^\S\r\n]+", " ", text.translate(_SIGNS))
    lines = [line.strip(" ,;") for line in re.sub(" ?/ ?", "/", NAME.sub(" ", spaced)).splitlines()]
    if not any(lines):
        raise InputError(f"Type the {what}.")
    return [line for line in lines if line]


def parse_rows(text: str, what: str) -> Rows:
    lines = _lines(text, what)
    whole = " ".join(lines)
    if groups := _BRACKETED.findall(whole):
        if stray := _BRACKETED.sub("", whole).strip(" ,;()[]"):
            raise InputError(f"“{stray[:20]}” lies outside the brackets. Put every row in brackets, or none.")
        return [_row(f"({group})") for group in groups]
    return [_row(line) for line in (lines if len(lines) > 1 else whole.split(";"))]


def _row(line: str) -> list[Fraction]:
    return [parse_number(cell) for cell in cells_of(line)]


def cells_of(line: str) -> list[str]:
    """Where spaces or semicolons part the numbers, a comma between digits is a decimal comma."""
    cells = [cell for cell in re.split(r",? |;", line.strip(" ()[]")) if cell]
    if len(cells) == 1:
        if re.fullmatch(r"[+-]?\d+,\d+", line.strip()):
            one, two = cells[0].replace(",", "."), cells[0].replace(",", ", ")
            raise InputError(f"“{cells[0]}” could be one number or two. Type {one} for one, or {two} for two.")
        return cells[0].split(",")
    return cells
