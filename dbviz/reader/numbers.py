"""How numbers are written: signs, currencies, thousands marks and the decimal mark."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from dbviz.arrays import Bools, Floats, Ints
from dbviz.reader.grid import Cells, holds, matches

PLAIN = r"[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
TWOFOLD = r"[+-]?[1-9]\d{0,2}[.,]\d{3}"  # a decimal, or a thousand times as much
GROUPED = {
    ".": r"[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}|(?:[, ']\d{3})+)(?:\.\d*)?",
    ",": r"[1-9]\d{0,2}(?:[. ']\d{3})+(?:,\d*)?",
}
_BARE = PLAIN.replace(r"\.", "[.,]")
_UNIT = r" ?(?:(?:US|[RAC])?\p{Sc}|%|EUR|USD|GBP|CHF|kr|zł|Kč)? ?"
_AMOUNT = rf"{_UNIT}[\d.,](?:[\d., ']*\d)?(?:e[+-]?\d+)?{_UNIT}"
_DRESSED = rf"{_UNIT}(?:[+-]?{_AMOUNT}|\({_AMOUNT}\)|{_AMOUNT}-){_UNIT}"
SAMPLE = 200


@dataclass(frozen=True, eq=False)
class Numbers:
    """A column's numbers, with a lone point or comma taken for the decimal mark."""

    values: Floats  # NaN where a cell is no finite number
    bare: Cells  # each number with only its sign, digits and that mark
    implied: frozenset[str] = frozenset()  # decimal marks that thousands marks give away
    has_units: bool = False

    def take(self, places: Ints) -> "Numbers":
        return replace(self, values=self.values[places], bare=self.bare.take(places))

    @cached_property
    def marks(self) -> frozenset[str]:
        """The decimal marks that some cell proves."""
        return self.implied | {
            mark
            for mark in ".,"
            if any(
                holds(part, mark) and (matches(part, f".*[{mark}].*") & ~matches(part, TWOFOLD)).any()
                for part in (self.bare[:SAMPLE], self.bare)
            )
        }

    def twofold(self, mark: str) -> Bools:
        """The cells in which this mark could also separate thousands."""
        if not holds(self.bare, mark):
            return np.zeros(len(self.values), bool)
        return matches(self.bare, TWOFOLD.replace("[.,]", f"[{mark}]"))

    def with_decimal(self, mark: str) -> Floats:
        thousands = self.twofold("," if mark == "." else ".")
        return np.where(thousands, np.rint(self.values * 1000), self.values) if thousands.any() else self.values


def read_numbers(cells: Cells) -> Numbers:
    with suppress(pa.ArrowInvalid):
        _floats(cells[:SAMPLE])  # a cast that fails is slow, so let it fail early
        return Numbers(_floats(cells), cells)
    is_bare = matches(cells, _BARE)
    others = cells.filter(~is_bare).dictionary_encode()
    undressed, implied = _undress(others.dictionary)
    bare = pc.replace_with_mask(cells, pa.array(~is_bare), undressed.take(others.indices))
    has_units = matches(others.dictionary.filter(undressed.is_valid()), r".*[%\p{Sc}].*").any()
    return Numbers(_floats(pc.replace_substring(bare, ",", ".")), bare.fill_null(""), implied, bool(has_units))


def _floats(cells: Cells) -> Floats:
    values = cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
    return np.where(np.isinf(values), np.nan, values) if np.isinf(values).any() else values


def _undress(cells: Cells) -> tuple[Cells, frozenset[str]]:
    """Bare numbers, null where there is none, and the decimal marks that their grouping implies."""
    # Normalising would turn 10² into 102.
    possible = matches(cells, r".*[\d０-９].*") & ~matches(cells, ".*[²³¹⁰-₉①-⓿].*")
    if not possible.any():
        return pa.nulls(len(cells), pa.string()), frozenset()
    cells = pc.utf8_normalize(pc.if_else(possible, cells, ""), "NFKC")
    cells = pc.replace_substring(pc.replace_substring_regex(cells, "[−–‐]", "-"), "’", "'")
    cells = pc.if_else(matches(cells, _DRESSED), cells, "")
    signs = pc.if_else(matches(cells, r"\D*[-(].*|.*-\D*"), "-", "")
    digits = pc.replace_substring_regex(cells, r"^[^\d.,]+|\D+$", "")
    implied = set()
    for mark, thousands in (".,", ",."):
        grouped = matches(digits, GROUPED[mark]) & ~matches(digits, TWOFOLD)
        if (grouped & matches(digits, f".*[{thousands}].*")).any():
            implied.add(mark)
        digits = pc.if_else(grouped, pc.replace_substring_regex(digits, f"[{thousands} ']", ""), digits)
    bare = pc.binary_join_element_wise(signs, digits, "")
    return pc.if_else(matches(bare, _BARE), bare, None), frozenset(implied)
