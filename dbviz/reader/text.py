"""Text to a grid. The encoding is chardet's call, the separator CleverCSV's and the splitting pyarrow's."""

import re
from collections import Counter
from dataclasses import replace
from itertools import takewhile

import chardet
import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from dbviz.arrays import Ints
from dbviz.errors import InputError
from dbviz.reader.grid import Cells, Grid, filled, trimmed
from dbviz.reader.limits import MARGIN, MAX_ROWS, require_at_most, require_shape
from dbviz.reader.numbers import read_numbers
from dbviz.reader.phrases import on_lines
from dbviz.reader.points import read_points

COMMENT = r"(?:#+ .*|#{1,2}|#[a-z]+[ :].*|//.*|```.*)"
# Offered rarer encodings as well, chardet takes short Western files for them.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp1251", "cp932", "cp949", "gb18030"),
)
_NO_SEPARATOR = "\x1f"
_SAMPLE_LINES, _SAMPLE_WIDTH = 60, 300


def decode(content: bytes) -> str:
    found = chardet.detect(content, max_bytes=len(content) + 1, include_encodings=_ENCODINGS)
    if found["encoding"] is None:
        raise InputError("This file is neither text nor an xlsx workbook; save the table as CSV or xlsx.")
    return content.decode(found["encoding"], errors="replace")


def read_text(text: str, decimal: str | None) -> Grid:
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    data = text.encode(errors="replace")
    line_count = int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord("\n")))
    # Empty lines between the rows do not count.
    require_at_most(MAX_ROWS, line_count, "rows", MAX_ROWS + MARGIN)
    sample = _sample(text)
    if points := read_points(text, sample):
        return points
    if declared := re.match(r'"?sep=([,;\t|:~ ])"?[,;\t]*\n', text, re.IGNORECASE):
        data = data[len(declared[0].encode()) - 1 :]
    separator, quote, notices = (declared[1], '"', []) if declared else _dialect(sample, decimal)
    parted_by = separator
    if separator == " ":
        data, parted_by = _tabulate(data, sample), "\t"
    elif quote.encode() in data and f"{separator} {quote}".encode() in data:
        data = _rewrite(data, rf'("[^"]*")|([{separator}]) +', r"\1\2")
    grid = _split(data, parted_by, quote, line_count + 1)
    return replace(
        grid,
        separator=separator,
        starts_quoted=text.startswith('"'),
        starts_indented=bool(re.match(r"\n* +\S.*\n\S", text)),
        notices=(*notices, *grid.notices),
    )


def _sample(text: str) -> list[str]:
    """The first lines, without comments or what is in quotes."""
    head = re.sub(r'"[^"]{0,2000}"', "q", text[:200_000].replace("\0", ""))
    lines = (line.strip(" ")[:_SAMPLE_WIDTH] for line in head.split("\n"))
    return [line for line in lines if line and not re.fullmatch(COMMENT, line)][:_SAMPLE_LINES]


def _dialect(sample: list[str], decimal: str | None) -> tuple[str, str, list[str]]:
    rows = [re.sub(" +", " ", line) for line in sample if re.search(r"\d", line)] or sample
    offered = [mark for mark in ",;\t| " if 2 * sum(mark in row for row in rows) >= len(rows) > 0]
    headings = list(takewhile(lambda line: not re.search(r"\d", line), sample))[-1:]
    notices = []
    # A comma or a space that only ever stands inside numbers may be part of them.
    for mark, piece in ((",", r"[^\s;|]*,[^\s;|]*"), (" ", r".* .*")):
        pieces = [re.findall(piece, row) for row in rows[len(rows) > 2 :]]
        if mark not in offered or any(mark in line for line in headings):
            continue
        numbers = read_numbers(pa.array([found for row in pieces for found in row], pa.string()))
        if np.isnan(numbers.values).any() or (decimal == "." and "," in numbers.marks):
            continue
        if mark == decimal or any(mark not in line for line in sample) or any(row[1:] for row in pieces):
            offered.remove(mark)
            if mark == " ":
                notices.append("Spaces were read as thousands marks.")
        elif offered == [","] and not decimal and not re.search(r"[^\W\d]", sample[0]):
            notices.append("Commas were read as separators; set the decimal mark if 1,5 is one number.")
    dialect = clevercsv.Detector().detect("\n".join(rows), delimiters=offered) if offered else None
    if offered and dialect is None:
        raise InputError("The separator is unclear; put one comma, semicolon or tab between the cells.")
    if dialect is None or not dialect.delimiter:
        return _NO_SEPARATOR, '"', notices
    return dialect.delimiter, "'" if dialect.quotechar == "'" else '"', notices


def _rewrite(data: bytes, pattern: str, replacement: str) -> bytes:
    return pc.replace_substring_regex(pa.array([data], pa.large_binary()), pattern, replacement)[0].as_py()


def _tabulate(data: bytes, sample: list[str]) -> bytes:
    """One tab for each gap. Where wide gaps line the columns up, a single space belongs to its cell."""
    wide_gaps = {len(re.findall(r"\s{2,}|\t", line)) for line in sample}
    is_aligned = len(wide_gaps) == 1 and 0 not in wide_gaps and not re.search(r"\d -?\d", "\n".join(sample))
    gap = r"(?:[ \t]{2,}|\t)" if is_aligned else r"[ \t]+"
    data = _rewrite(data, r"(?m)^[ \t]+|[ \t]+$", "")
    if b'"' in data:
        return _rewrite(data, rf'("[^"\n]*"|[^ \t\n]+){gap}', "\\1\t")
    return _rewrite(data, gap, "\t")


def _split(data: bytes, separator: str, quote: str, line_count: int) -> Grid:
    counts = Counter(line.count(separator.encode()) for line in data[:200_000].split(b"\n")[:MARGIN] if line)
    usual = 1 + max(counts, key=counts.__getitem__, default=0)
    require_shape(line_count // 2, usual)
    # The empty last row is missing afterwards only if an open quote swallowed it.
    columns, ragged = _parse(data + b"\n\n", separator, quote, usual)
    widths = np.full(len(columns[0]) + len(ragged), usual)
    if ragged:
        places = np.array([row.number - 1 for row in ragged])
        widths[places] = [row.actual_columns for row in ragged]
        width = max(usual, int(widths.max()))
        require_shape(len(widths) // 2, width)
        padded = "".join(f"{row.text}{separator * (width - row.actual_columns)}\n" for row in ragged)
        extra, unclosed = _parse(padded.encode(), separator, quote, width)
        if unclosed or len(extra[0]) != len(ragged):
            raise _open_quote(places[-1] + 1)
        columns += [pa.repeat("", len(columns[0]))] * (width - usual)
        order = np.argsort(np.concatenate([np.flatnonzero(widths == usual), places]), kind="stable")
        columns = [pa.concat_arrays(parts).take(order) for parts in zip(columns, extra, strict=True)]
    lines: Ints = np.arange(1, len(widths) + 1)
    notices = []
    if len(widths) <= line_count:
        breaks = sum(pc.count_substring(cells, "\n").to_numpy() for cells in columns)
        lines = lines + np.cumsum(breaks) - breaks
        notices.append(f"Quotes join several lines into one row at {on_lines(lines[breaks > 0])}.")
    if any(filled(cells[-1:])[0] for cells in columns):
        raise _open_quote(lines[-1])
    return Grid([trimmed(cells) for cells in columns], lines, widths, notices=tuple(notices))


def _open_quote(line: int) -> InputError:
    return InputError(f"A quotation mark on line {line} is never closed; close it or remove it.")


def _parse(data: bytes, separator: str, quote: str, width: int) -> tuple[list[Cells], list[csv.InvalidRow]]:
    """The columns of the rows that have this width, and the other rows."""
    ragged = []

    def set_aside(row: csv.InvalidRow) -> str:
        ragged.append(row)
        return "skip"

    names = [str(position) for position in range(width)]
    table = csv.read_csv(
        pa.BufferReader(data),
        csv.ReadOptions(column_names=names, use_threads=False, block_size=len(data) + 1),
        csv.ParseOptions(
            delimiter=separator,
            quote_char=quote,
            newlines_in_values=True,
            ignore_empty_lines=False,
            invalid_row_handler=set_aside,
        ),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
    )
    return [cells.chunk(0) if cells.num_chunks == 1 else cells.combine_chunks() for cells in table], ragged
