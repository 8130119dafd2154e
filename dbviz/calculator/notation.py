"""Typed lines and the numbers in them.

A comma between digits may part two numbers, mark decimals or group thousands. Nothing here guesses which: the whole
text is read in each notation, and is accepted only if all that succeed agree.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeVar

from dbviz.errors import InputError

Row = tuple[Fraction, ...]
Reading = TypeVar("Reading")

MOST_CHARACTERS = 200_000
_LONGEST_NUMBER = 60
_SMALLEST, _LARGEST = Fraction(1, 10**300), 10**300
_PLAIN = str.maketrans("−–—⁄÷₀₁₂₃₄₅₆₇₈₉µ“”‘’，；：（）", "---//0123456789μ\"\"'',;:()", "\ufeff\u200b")
# Only a text like this can show that its commas are inside numbers: "1,5; 2", or "1,5 2,5".
_SHOWS_CELLS = re.compile(r'[;\t|"]|\d,\d++ -?\d++,\d')
_SHOWS_PARTING = re.compile(r"(?m)^[-\d.,]++(?<=\d,)[^\W\d]\w*+$")  # "1,5,A"
_GROUPS = ((";", r"\d[ .]\d{3}"), ("\t", r"\d \d{3}"), ("|", r"\d \d{3}"))  # between which cells these may be thousands


class Line(NamedTuple):
    number: int
    text: str


class LineError(InputError):
    """A refusal that shows the line and says how to write it."""

    def __init__(self, line: Line, advice: str) -> None:
        super().__init__(f"Line {line.number}, {quoted(line.text)}: {advice}")
        self.line = line


class TwoReadings(LineError):
    def __init__(self, line: Line, first: str, second: str, advice: str) -> None:
        super().__init__(line, f"this could be {first}, or {second}. {advice}")


@dataclass(frozen=True)
class Notation:
    decimal: re.Pattern[str]
    thousands: str  # the marks that group digits
    comma: re.Pattern[str]  # one that parts two numbers

    @property
    def commas_part(self) -> bool:
        return self is COMMAS_PART

    def number(self, text: str) -> Fraction | None:
        if len(text) > _LONGEST_NUMBER:
            return None
        top, slash, bottom = text.partition("/")
        value = self._decimal(top)
        if slash and value is not None:
            divisor = self._decimal(bottom)
            value = value / divisor if divisor else None
        is_ordinary = not value or "e" not in text.lower() or _SMALLEST < abs(value) < _LARGEST
        return value if is_ordinary else None

    def _decimal(self, text: str) -> Fraction | None:
        if not self.decimal.fullmatch(text):
            return None
        for mark in self.thousands:
            text = text.replace(mark, "")
        return Fraction(text.replace(",", "."))

    def row(self, text: str, line: Line) -> Row:
        """Numbers that are all parted in the same way."""
        text = text.strip(" \t,;|")
        if re.search("[;\t|]", text):
            cells = re.split("[;\t|]", text)
        elif len(cells := self.comma.split(text)) == 1:
            refuse_mixed_number(text, line)
            cells = text.split(" ")
        return tuple(self.required(cell.strip(), line) for cell in cells)

    def point(self, text: str, line: Line) -> Row:
        """What stood in a pair of brackets. A lone comma there always parts two coordinates."""
        return (COMMAS_PART if re.fullmatch(r" ?[^ ,;]++,[^ ,;]++ ?", text) else self).row(text, line)

    def required(self, cell: str, line: Line) -> Fraction:
        if (value := self.number(cell)) is None:
            fault = f"{quoted(cell)} is not a number" if cell else "a number is missing"
            raise LineError(line, f"{fault}. Write numbers as 2, -0.5 or 1/4, with the same mark between them all.")
        return value


def _notation(marks: str, thousands: str, comma: str) -> Notation:
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+|\d+)"
    decimal = rf"[+-]?(?:{whole}(?:[{marks}]\d+|\.)?|\.\d+)(?:[eE][+-]?\d{{1,3}})?"
    if "." in thousands:
        decimal = rf"[+-]?{whole}(?:,\d+)?"
    return Notation(re.compile(decimal, re.ASCII), thousands, re.compile(comma))


COMMAS_PART = _notation(".", "'", r"(?<!\d),|,(?!0\d)")  # nobody writes a second number as the 000 of 1,000
_DECIMAL_COMMA = _notation(".,", "' ", ", ")
_COMMAS_INSIDE = (_DECIMAL_COMMA, _notation(",", "' .", ", "), _notation(".", "' ,", ", "))


def parse_number(text: str) -> Fraction:
    """
    >>> [str(parse_number(text)) for text in ("0.25", "0,25", "−4/9", "1e-3")]
    ['1/4', '1/4', '-4/9', '1/1000']
    """
    text = " ".join(line.text for line in lines_of(text)).strip()
    if not text:
        raise InputError("Type a number, such as 0.25 or 1/4.")
    if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
        raise InputError(f"“{text}” could be {text.replace(',', '')} or {text.replace(',', '.')}. Type one of those.")
    if " " in text or (value := _DECIMAL_COMMA.number(text)) is None:
        raise InputError(f"{quoted(text)} is not a number. Type a decimal such as 0.25, or a fraction such as 1/4.")
    return value


def lines_of(text: str) -> list[Line]:
    """The lines that are not empty, with one spelling for each sign."""
    if len(text) > MOST_CHARACTERS:
        raise InputError(
            f"That is {len(text):,} characters, and the Calculator takes {MOST_CHARACTERS:,}. "
            "Load a table this large as your own data, then choose Current scene."
        )
    lines = (re.sub(r"[^\S\t]+", " ", line) for line in text.translate(_PLAIN).splitlines())
    tidied = (re.sub(r"(?<=\d) ?/ ?(?=[-\d.])", "/", line).strip(" ") for line in lines)
    return [Line(number, line) for number, line in enumerate(tidied, start=1) if line.strip(" \t,;")]


def refuse_mixed_number(text: str, line: Line) -> None:
    for found in re.finditer(r"(?<![\d./])([1-9]\d{0,8}) (\d{1,9})/(\d{1,9})", text):
        whole, top, bottom = map(int, found.groups())
        if top < bottom:
            one = f"{whole * bottom + top}/{bottom}"
            raise TwoReadings(line, f"one number, {one}", f"two, “{whole}, {top}/{bottom}”", "Type one of those.")


def only_reading(
    read: Callable[[Notation], Reading],
    text: str,
    differ: Callable[[Reading, Reading], InputError],
    is_checked: bool = False,
) -> Reading:
    """What `read` gives in every notation that fits. `is_checked` says that it would notice a missing number."""
    is_open = re.search(r"\d,\d", text) or any(mark in text and re.search(group, text) for mark, group in _GROUPS)
    is_open = is_open and (_SHOWS_CELLS.search(text) or not _SHOWS_PARTING.search(text))
    readings: list[Reading] = []
    refusals: dict[Notation, InputError] = {}
    for notation in (COMMAS_PART, *_COMMAS_INSIDE) if is_open else (COMMAS_PART,):
        try:
            readings.append(read(notation))
        except TwoReadings:
            raise
        except InputError as error:
            refusals[notation] = error
    # Else "1,2 A" above "3 A", which lacks a coordinate, would pass for 1.2 and 3.
    if COMMAS_PART in refusals and not (is_checked or _SHOWS_CELLS.search(text)):
        raise InputError(f"{refusals[COMMAS_PART]}{' Write any decimals with a point.' if readings else ''}")
    if not readings:  # the notation that read furthest is likely the one that was meant
        raise max(refusals.values(), key=lambda error: error.line.number if isinstance(error, LineError) else math.inf)
    for other in readings[1:]:
        if other != readings[0]:
            raise differ(readings[0], other)
    return readings[0]


def quoted(text: str) -> str:
    text = text.strip().replace("\t", " ⇥ ")
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def written(row: Sequence[Fraction]) -> str:
    """A number or a point as plain text, with nothing lost.

    >>> written([Fraction(-3, 2)]), written([Fraction(1, 3), Fraction(2)])
    ('-1.5', '(1/3, 2)')
    """
    cells = [
        short if value.denominator > 1 and Fraction(short := repr(float(value))) == value else str(value)
        for value in row
    ]
    return cells[0] if len(cells) == 1 else f"({', '.join(cells)})"
