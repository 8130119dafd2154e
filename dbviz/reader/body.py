"""Which rows below the header are rows of the table."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pyarrow.compute as pc

from dbviz.arrays import Bools, Ints
from dbviz.errors import InputError
from dbviz.reader.column import Column
from dbviz.reader.grid import Grid, filled, matches
from dbviz.reader.header import Start
from dbviz.reader.phrases import on_lines
from dbviz.reader.text import COMMENT

_RULE = r"[-=+:|_ ]*(?:--|==|:-|-:)[-=+:|_ ]*"


@dataclass(frozen=True)
class Body:
    columns: list[Column]
    lines: Ints
    misfits: dict[str, Bools]  # rows whose cells may be under the wrong names, by reason
    notices: list[str]


def _any(masks: Iterable[Bools], length: int) -> Bools:
    found = np.zeros(length, bool)
    for mask in masks:
        found |= mask
    return found


def rows_with_content(grid: Grid) -> Bools:
    """Neither empty nor, near the top, a rule such as Markdown's."""
    content = _any(map(filled, grid.columns), len(grid.lines))
    ruled = np.flatnonzero(content)[:10]
    for cells in grid.columns:
        ruled = ruled[matches(cells.take(ruled), f"|{_RULE}")] if len(ruled) else ruled
    content[ruled] = False
    return content


def find_body(grid: Grid, has_content: Bools, start: Start) -> Body:
    rows = start.row + np.flatnonzero(has_content[start.row :])
    if not len(rows):
        raise InputError("There are no rows below the header; give a table with rows of numbers.")
    is_unbroken = rows[-1] - rows[0] == len(rows) - 1
    cells = [each[rows[0] : rows[-1] + 1] if is_unbroken else each.take(rows) for each in grid.columns]
    columns = [Column(each) for each in cells[: start.width]]
    lines, widths = grid.lines[rows], grid.widths[rows]
    too_long = _any(map(filled, cells[start.width :]), len(rows))
    is_spaced, keep, notices = grid.separator == " ", np.ones(len(rows), bool), []
    for reason, found in _asides(columns, lines, start.header, is_spaced).items():
        if (found := found & keep).any():
            notices.append(f"Left out {on_lines(lines[found], columns[0].examples(found))}: {reason}.")
            keep &= ~found
    if (too_long & keep).any():
        # The surplus stays with its row, in the last cell.
        joined = pc.binary_join_element_wise(*cells[start.width - 1 :], grid.separator or " ")
        last = pc.if_else(too_long, pc.utf8_rtrim(joined, grid.separator or " "), columns[-1].cells)
        columns[-1] = Column(last)
    misfits = {"more cells than the table has columns": too_long[keep]}
    too_short = keep & (widths < start.width)
    if is_spaced:
        misfits["fewer cells than the table has columns"] = too_short[keep]
    elif too_short.any() and not too_short[keep].all():
        notices.append(f"The last cells of {on_lines(lines[too_short])} are missing and were read as empty.")
    if not keep.all():
        columns = [Column(column.cells.filter(keep)) for column in columns]
    return Body(columns, lines[keep], misfits, notices)


def _asides(columns: list[Column], lines: Ints, header: list[str], is_spaced: bool) -> dict[str, Bools]:
    """Rows that are not data at all, by reason."""
    count = len(lines)
    numeric = [column for column in columns if column.is_numeric]
    has_number = _any((column.is_number for column in numeric), count)
    is_wordy = ~has_number & _any((column.is_word for column in numeric), count)
    is_comment = columns[0].says(COMMENT)
    is_lone = is_spaced | ~_any((column.is_filled for column in columns[1:]), count)
    repeats = np.arange(count if header else 0)
    for name, column in reversed(list(zip(header, columns, strict=False))):
        cells = column.cells if len(repeats) == count else column.cells.take(repeats)
        repeats = repeats[pc.equal(cells, name).to_numpy(zero_copy_only=False)]
    is_repeat, is_units, is_note = np.zeros((3, count), bool)
    is_repeat[repeats] = True
    words = [column for column in columns if not column.is_numeric]
    # A row of units has no label in common with the rows below it.
    is_units[0] = is_wordy[0] and not any(
        column.is_filled[0] and (column.distinct[1][1:] == 0).any() for column in words
    )
    below = count - int(has_number[::-1].argmax())
    is_note[below:] = (is_lone & (columns[0].is_word | is_wordy))[below:]
    if len(numeric) > 1:
        is_heading = is_wordy & ~is_repeat & ~is_comment & ~_any((~each.is_word for each in numeric), count)
        is_heading &= (np.diff(lines, prepend=lines[0]) > 1) & np.r_[has_number[1:], False]
        if is_heading.any():
            raise InputError(f"Line {lines[is_heading][0]} starts a second table; keep one table in the file.")
    return {
        "a comment": is_comment,
        "the header again": is_repeat,
        "units or more headings": is_units,
        "a note below the table": is_note,
    }
