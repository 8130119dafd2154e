"""A sheet of an xlsx workbook to a grid, measured before python-calamine unpacks it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from dbviz.errors import InputError
from dbviz.reader.column import Column
from dbviz.reader.grid import Grid
from dbviz.reader.limits import MEGABYTE, require_shape, require_size
from dbviz.reader.numbers import TWOFOLD
from dbviz.reader.phrases import named, quoted

_MAX_UNPACKED = 1024 * MEGABYTE
_MAX_PACKING = 200  # real sheets shrink about tenfold
_TOO_LARGE = "This workbook unpacks to more than can be read; save the sheet as CSV."
_TAG = re.compile(rb"""<(?:\w+:)?(row|c|si)\b(?:[^<>]*?\sr\s*=\s*["']([A-Za-z]*)(\d+))?([^<>]*)>""")
_TWOFOLD = re.compile(TWOFOLD)


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheet_names(content: bytes) -> list[str]:
    """A workbook's sheets, hidden ones last; text has none."""
    if not is_workbook(content):
        return []
    with _opened(content) as (_, book):
        return _names(book)


def read_sheet(content: bytes, wanted: str | None) -> Grid:
    with _opened(content) as (archive, book):
        names = _names(book)
        choices = [name for name in names if wanted is None or name.casefold() == wanted.casefold()]
        if not choices:
            raise InputError(f"There is no sheet {quoted(wanted or '')}; the sheets are {named(names)}.")
        _require_small_sheets(archive)
        for name in choices:
            sheet = book.get_sheet_by_name(name, load_merged_cells=True)
            if not sheet.start:
                continue
            rows, first = _rows(sheet, *sheet.start), sheet.start[0] + 1
            notice = f"Read sheet {quoted(name)} of {named(names)}; set the sheet to read another."
            grid = Grid.of_rows(rows, range(first, first + len(rows)), *[notice] * (len(choices) > 1))
            # A cover sheet has no column of numbers.
            if len(choices) == 1 or any(Column(cells).is_number.sum() > 1 for cells in grid.columns):
                return grid
    raise InputError(f"There are no numbers in {named(choices)}; choose a sheet that holds a table.")


@contextmanager
def _opened(content: bytes) -> Iterator[tuple[ZipFile, CalamineWorkbook]]:
    require_size(len(content))
    try:
        archive = ZipFile(BytesIO(content))
        unpacked = sum(member.file_size for member in archive.infolist())
        if unpacked > min(_MAX_UNPACKED, _MAX_PACKING * len(content) + 20 * MEGABYTE):
            raise InputError(_TOO_LARGE)
        archive.getinfo("xl/workbook.xml")
        if archive.testzip():  # also fails where a stated size is false
            raise ValueError
        yield archive, CalamineWorkbook.from_filelike(BytesIO(content))
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise InputError(
            "This file is damaged, locked by a password or not an xlsx workbook; save it as xlsx or CSV."
        ) from error


def _names(book: CalamineWorkbook) -> list[str]:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    return [sheet.name for sheet in sorted(sheets, key=lambda one: one.visible != SheetVisibleEnum.Visible)]


def _require_small_sheets(archive: ZipFile) -> None:
    """Calamine fills the whole rectangle around a sheet's cells, and copies a shared text into each."""
    longest_text = text_cells = 0
    for member in archive.infolist():
        row = column = height = width = 0
        for tag in _TAG.finditer(xml := archive.read(member)):
            kind, letters, digits, rest = tag.groups()
            if kind == b"row":
                row, column = int(digits or row + 1), 0
            elif kind == b"c":
                row, column = int(digits or row), _position(letters) if letters else column + 1
                text_cells += b't="s"' in rest
                if (row > height or column > width) and not rest.endswith(b"/"):
                    height, width = max(height, row), max(width, column)
                    require_shape(height, width)
            else:
                longest_text = max(longest_text, xml.find(b"si>", tag.end()) - tag.end())
    if longest_text * text_cells > 2 * _MAX_UNPACKED:
        raise InputError(_TOO_LARGE)


@lru_cache(maxsize=4096)
def _position(letters: bytes) -> int:
    return sum(letter % 32 * 26**power for power, letter in enumerate(letters[:4][::-1]))


def _rows(sheet: CalamineSheet, first_row: int, first_column: int) -> list[list[str]]:
    rows = [[_text(cell) for cell in row] for row in sheet.to_python(preserve_errors=True)]
    # A cell merged downwards, as a group's name often is, belongs to each of its rows.
    for (top, left), (bottom, _) in sheet.merged_cell_ranges:
        top, left = top - first_row, left - first_column
        if top >= 0 and 0 <= left < len(rows[0]):
            for row in rows[top + 1 : bottom - first_row + 1]:
                row[left] = rows[top][left]
    return rows


def _text(cell: object) -> str:
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        # A fourth decimal keeps a stored 1.234 from ever being read as thousands.
        return text + "0" if _TWOFOLD.fullmatch(text) else text
    return cell.value if isinstance(cell, CellError) else str(cell)
