"""A rectangle of text cells, before anything is known of what they mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dbviz.arrays import Bools, Ints
from dbviz.reader.limits import require_shape

Cells: TypeAlias = Any  # a pyarrow string array; pyarrow ships no types

_BLANKS = " \t\n\0\xa0\u2007\u2009\u200b\u200e\u200f\u202f\u3000\ufeff"


@dataclass(frozen=True)
class Grid:
    columns: list[Cells]
    lines: Ints  # where each row starts in the file, from 1
    widths: Ints  # how many cells each row came with
    separator: str = ""
    starts_quoted: bool = False
    starts_indented: bool = False  # the first line alone, as R and pandas print a header
    notices: tuple[str, ...] = ()

    @classmethod
    def of_rows(cls, rows: Sequence[Sequence[str]], lines: Sequence[int], *notices: str) -> "Grid":
        widths = np.array([len(row) for row in rows], dtype=int)
        require_shape(len(rows), widths.max(initial=0))
        columns = [trimmed(pa.array(cells, pa.string())) for cells in zip_longest(*rows, fillvalue="")]
        return cls(columns, np.array(lines), widths, notices=notices)


def _bytes(cells: Cells) -> NDArray[np.int8]:
    """The cells' text end to end: a glance at it spares most columns a pass over their cells."""
    _, offsets, text = cells.buffers()
    ends = np.frombuffer(offsets, np.int32)[cells.offset :]
    return np.frombuffer(text or b"", np.int8)[ends[0] : ends[len(cells)]]


def holds(cells: Cells, mark: str) -> bool:
    return ord(mark) in _bytes(cells)


def trimmed(cells: Cells) -> Cells:
    # As signed bytes, every blank is at most a space.
    return pc.utf8_trim(cells, _BLANKS) if _bytes(cells).min(initial=127) <= ord(" ") else cells


def filled(cells: Cells) -> Bools:
    return pc.binary_length(cells).to_numpy() > 0


def matches(cells: Cells, pattern: str) -> Bools:
    """Which cells match the pattern whole, in any letter case."""
    return pc.match_substring_regex(cells, f"(?is)^(?:{pattern})$").to_numpy(zero_copy_only=False)
