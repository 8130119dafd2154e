"""One column's cells, sorted into numbers, words and gaps."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dbviz.arrays import Bools, Ints
from dbviz.reader.grid import Cells, filled, matches
from dbviz.reader.numbers import SAMPLE, Numbers, read_numbers
from dbviz.reader.phrases import SHOWN

NO_LABEL = r"|n/?a|n\.a\.|nan|null|<na>|\?|#n/[ad]|#nv|#[^ ]+[!?]|err:\d+"
_NO_NUMBER = rf"{NO_LABEL}|none|nil|missing|n\.?d\.?|k\.a\.|[-–—.*]+|#{{3,}}|[+-]?(?:inf|infinity|∞)"


@dataclass(frozen=True, eq=False)
class Column:
    cells: Cells

    @cached_property
    def numbers(self) -> Numbers:
        if self._is_repetitive:
            return read_numbers(self.distinct[0]).take(self.distinct[1])
        return read_numbers(self.cells)

    @cached_property
    def _is_repetitive(self) -> bool:
        return len(self.cells[:SAMPLE].unique()) < len(self.cells[:SAMPLE]) / 4

    @cached_property
    def is_filled(self) -> Bools:
        return filled(self.cells)

    @cached_property
    def is_number(self) -> Bools:
        return ~np.isnan(self.numbers.values)

    @cached_property
    def is_word(self) -> Bools:
        return ~self.is_number & ~self.says(_NO_NUMBER)

    @cached_property
    def is_numeric(self) -> bool:
        return bool(self.is_number.sum() >= max(1, self.is_word.sum()))

    @cached_property
    def distinct(self) -> tuple[Cells, Ints]:
        """The different cells, and each row's place among them."""
        encoded = self.cells.dictionary_encode()
        return encoded.dictionary, encoded.indices.to_numpy()

    def says(self, pattern: str) -> Bools:
        """Which cells other than numbers match the pattern."""
        found = ~self.is_number
        if found.any() and self._is_repetitive:
            found &= matches(self.distinct[0], pattern)[self.distinct[1]]
        elif found.any():
            found[found] = matches(self.cells.filter(found), pattern)
        return found

    def examples(self, rows: Bools) -> list[str]:
        return self.cells.take(np.flatnonzero(rows)[:SHOWN]).to_pylist()
