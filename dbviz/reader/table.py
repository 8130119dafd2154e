"""Reading a table: from bytes, pasted text or a DataFrame to named columns, with defaults for using them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import pyarrow as pa

from dbviz.arrays import Bools, Ints
from dbviz.errors import InputError
from dbviz.reader import orange
from dbviz.reader.column import NO_LABEL, Column
from dbviz.reader.grid import MAX_CELLS, MAX_ROWS, Grid, on_lines, require_at_most, require_size
from dbviz.reader.header import find_start, unique_names
from dbviz.reader.numbers import decimal_marks
from dbviz.reader.roles import Finding, Role, Values, find_roles, is_label
from dbviz.reader.rows import find_body, rows_with_content, summary_marks, without_side_notes
from dbviz.reader.text import read_text
from dbviz.reader.totals import find_totals
from dbviz.reader.workbook import is_workbook, read_frame, read_sheet

Content = bytes | str | pd.DataFrame
_CHOSEN = "as chosen"


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    columns: dict[str, Column]
    lines: Ints  # each row's line in the file
    excluded: dict[str, Bools]  # rows that are never scored, by reason
    findings: dict[str, Finding]  # each column's role, and why
    no_label: str  # the pattern of a gap among labels
    separator: str
    decimal: str | None  # as the user set it
    encoding_guess: str  # a sentence, if the encoding had to be guessed
    notices: tuple[str, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    @property
    def numeric(self) -> tuple[str, ...]:
        return tuple(name for name, column in self.columns.items() if column.is_numeric)

    @property
    def default_features(self) -> tuple[str, ...]:
        return self.named_as(Role.FEATURE)

    @property
    def labels(self) -> tuple[str, ...]:
        return self.named_as(Role.LABELS)

    @property
    def default_label(self) -> str | None:
        """The partition to open on: the last whose name says that it is one."""
        return next(filter(is_label, reversed(self.labels)), None)

    @property
    def row_count(self) -> int:
        return len(self.lines)

    @property
    def has_chosen_roles(self) -> bool:
        return any(finding.kind == _CHOSEN for finding in self.findings.values())

    def named_as(self, role: Role) -> tuple[str, ...]:
        return tuple(name for name, finding in self.findings.items() if finding.role == role)

    def with_roles(self, roles: Mapping[str, Role]) -> "Table":
        """The user's word on some columns, which settles any doubt about them."""
        numeric = set(self.numeric)
        chosen = {
            name: Finding(role, _CHOSEN)
            for name, role in roles.items()
            if name in (numeric if role == Role.FEATURE else self.columns)
        }
        return replace(self, findings=self.findings | chosen)

    def cells(self, limit: int | None = None) -> pd.DataFrame:
        """The first rows, or all, as text."""
        return pa.table({name: column.cells[:limit] for name, column in self.columns.items()}).to_pandas()


@np.errstate(over="ignore", invalid="ignore")  # the guesses add up numbers of any size
def read_table(
    content: Content,
    *,
    sheet: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    encoding: str | None = None,
) -> Table:
    """`decimal`, `header` and `encoding` settle forms that can be read two ways.

    >>> table = read_table("id;x;group\\n7;0,5;a\\n8;2,5;a\\n9;9,5;b")
    >>> table.default_features, table.default_label
    (('x',), 'group')
    """
    grid = without_side_notes(orange.with_declarations(_grid(content, sheet, decimal, encoding)))
    # A DataFrame's rows keep their places.
    has_content = rows_with_content(grid) if isinstance(content, bytes | str) else grid.widths > 0
    if not has_content.any():
        raise InputError("The table is empty; give one with rows of numbers.")
    start = find_start(grid, has_content, header)
    body, lines, misfits, asides = find_body(grid, has_content, start)
    written = start.header + [""] * (start.width - len(start.header))
    kept = [place for place, column in enumerate(body) if written[place] or column.is_filled.any()]
    require_at_most(MAX_ROWS, len(lines), "rows")
    require_at_most(MAX_CELLS, len(lines) * len(kept), "cells")
    headings = [written[place] for place in kept]
    columns = {name: body[place] for name, place in zip(unique_names(headings), kept, strict=True)}
    numbers = {name: column.numbers for name, column in columns.items() if column.is_numeric}
    if not numbers:
        raise InputError("No column holds numbers; put each in its own cell, separated by commas or tabs.")
    # Good enough for guessing roles and totals; the columns in use settle their own decimal mark.
    values = {name: numbers[name].with_decimal(mark or ".") for name, mark in decimal_marks(numbers, decimal).items()}

    def roles_in(rows: Bools) -> dict[str, Finding]:
        some = slice(None) if rows.all() else rows
        described = []
        for place, (name, column) in zip(kept, columns.items(), strict=True):
            texts = None if name in values else column.texts
            described.append(
                Values(
                    written[place] if start.header else None,
                    values[name][some] if name in values else None,
                    None if texts is None else texts[some],
                    () if name in values else column.cells[:20].to_pylist(),
                    grid.declared.get(place),
                )
            )
        return dict(zip(columns, find_roles(described), strict=True))

    def totals_given(findings: dict[str, Finding]) -> tuple[Bools, Bools]:
        measured = [values[name] for name, finding in findings.items() if finding == Finding(Role.FEATURE)]
        return find_totals(measured or [*values.values()], *summary_marks(columns.values(), len(lines)))

    # A total adds up in the features, and hides what the other columns are until it is taken out.
    fits = ~np.any(list(misfits.values()), axis=0)
    findings = roles_in(fits)
    totals, lookalikes = totals_given(findings)
    if lookalikes.any():
        totals = totals_given(roles_in(fits & ~lookalikes))[0]
        lookalikes &= ~totals
    if totals.any():
        findings = roles_in(fits & ~totals)
    notices = [*filter(None, [grid.encoding_guess]), *grid.notices, *start.notices, *asides]
    if lookalikes.any():
        notices.append(f"What looks like a total on {on_lines(lines[lookalikes])} was read as data.")
    # NA is also North America and sodium, unless this file writes its gaps so.
    na_is_gap = grid.has_bare_na or any(columns[name].says("na").any() for name in numbers)
    return Table(
        columns,
        lines,
        {"a summary of other rows": totals, **misfits},
        findings,
        f"{NO_LABEL}|na" if na_is_gap else NO_LABEL,
        grid.separator,
        decimal,
        grid.encoding_guess,
        tuple(notices),
    )


def _grid(content: Content, sheet: str | None, decimal: str | None, encoding: str | None) -> Grid:
    if decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    require_size(len(content))
    if isinstance(content, bytes) and is_workbook(content):
        return read_sheet(content, sheet)
    if sheet is not None:
        raise InputError("This is not a workbook, so it has no sheets; leave the sheet unset.")
    return read_text(content, decimal, encoding) if isinstance(content, bytes | str) else read_frame(content)
