"""Reading a table: from bytes or pasted text to named columns, with defaults for using them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from dbviz.arrays import Bools, Floats, Ints
from dbviz.errors import InputError
from dbviz.reader.body import find_body, rows_with_content
from dbviz.reader.column import Column
from dbviz.reader.decimals import settle_decimals
from dbviz.reader.grid import Grid
from dbviz.reader.header import find_start, unique_names
from dbviz.reader.limits import MAX_CELLS, MAX_ROWS, require_at_most, require_size
from dbviz.reader.phrases import on_lines
from dbviz.reader.roles import find_roles
from dbviz.reader.text import decode, read_text
from dbviz.reader.totals import find_totals
from dbviz.reader.workbook import is_workbook, read_sheet

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    columns: dict[str, Column]
    values: dict[str, Floats]  # of the numeric columns; NaN where a cell is no number
    lines: Ints  # each row's line in the file
    excluded: dict[str, Bools]  # rows that are never scored, by reason
    doubts: dict[str, str]  # why a column cannot be used until the decimal mark is set
    passed_over: dict[str, str]  # why a column is not a default feature
    default_label: str | None
    notices: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    @property
    def numeric(self) -> tuple[str, ...]:
        return tuple(self.values)

    @property
    def default_features(self) -> tuple[str, ...]:
        return tuple(name for name in self.values if name not in self.passed_over)

    @property
    def row_count(self) -> int:
        return len(self.lines)

    def cells(self, limit: int | None = None) -> "pd.DataFrame":
        """The first rows, or all, as text."""
        return pa.table({name: column.cells[:limit] for name, column in self.columns.items()}).to_pandas()


@np.errstate(over="ignore", invalid="ignore")  # the guesses add up numbers of any size
def read_table(
    content: bytes | str, *, sheet: str | None = None, decimal: str | None = None, header: bool | None = None
) -> Table:
    """Read a file's bytes, or pasted text. `decimal` and `header` settle forms that can be read two ways.

    >>> table = read_table("id;x;group\\n7;0,5;a\\n8;2,5;a\\n9;9,5;b")
    >>> table.default_features, table.default_label
    (('x',), 'group')
    """
    grid = _grid(content, sheet, decimal)
    has_content = rows_with_content(grid)
    if not has_content.any():
        raise InputError("The table is empty; give one with rows of numbers.")
    start = find_start(grid, has_content, header)
    body = find_body(grid, has_content, start)
    written = start.header + [""] * (start.width - len(start.header))
    kept = [place for place, column in enumerate(body.columns) if written[place] or column.is_filled.any()]
    require_at_most(MAX_ROWS, len(body.lines), "rows")
    require_at_most(MAX_CELLS, len(body.lines) * len(kept), "cells")
    names = unique_names([written[place] for place in kept])
    columns = {name: body.columns[place] for name, place in zip(names, kept, strict=True)}
    numeric = {name: column for name, column in columns.items() if column.is_numeric}
    if not numeric:
        raise InputError("No column holds numbers; put each in its own cell, parted by commas or tabs.")
    readings = settle_decimals(numeric, body.lines, grid.separator, decimal)
    totals, lookalikes = find_totals(list(columns.values()), list(readings.values.values()))
    excluded = {"a summary of other rows": totals, **body.misfits}
    notices = [*grid.notices, *start.notices, *body.notices, *readings.notices]
    if lookalikes.any():
        notices.append(f"What looks like a total on {on_lines(body.lines[lookalikes])} was read as data.")
    headings = [written[place] for place in kept] if start.header else []
    roles = find_roles(columns, readings.values, headings, ~np.any(list(excluded.values()), axis=0))
    return Table(
        columns,
        readings.values,
        body.lines,
        excluded,
        readings.doubts,
        roles.passed_over,
        roles.label,
        tuple(notices),
    )


def _grid(content: bytes | str, sheet: str | None, decimal: str | None) -> Grid:
    if decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    require_size(len(content))
    if isinstance(content, bytes) and is_workbook(content):
        return read_sheet(content, sheet)
    if sheet is not None:
        raise InputError("This is text, not a workbook, so it has no sheets; leave the sheet unset.")
    return read_text(content if isinstance(content, str) else decode(content), decimal)
