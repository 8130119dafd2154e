"""Text to a grid. The encoding is chardet's call and the splitting pyarrow's."""

import re
from dataclasses import replace
from itertools import islice, takewhile
from statistics import mode

import chardet
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv

from dbviz.errors import InputError
from dbviz.reader.grid import (
    MARGIN,
    MAX_CELLS,
    MAX_ROWS,
    Cells,
    Grid,
    filled,
    on_lines,
    quoted,
    require_at_most,
    require_shape,
    trimmed,
)
from dbviz.reader.numbers import read_numbers
from dbviz.reader.roles import Role
from dbviz.reader.typed_points import read_points

COMMENT = r"(?:[#%]+ .*|#{1,2}|%%?|#[a-z]+[ :].*|//.*|```.*)"
# Offered rarer encodings as well, chardet takes short Western files for them.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "mac-roman", "cp1251", "cp932", "cp949", "gb18030"),
)
_NO_SEPARATOR = "\x1f"
_IN_APOSTROPHES = re.compile(r"(?<![^,;\t| ])'[^']*'(?![^,;\t| ])")
_AMOUNT = re.compile(r" ?[^\w\s,;|]{0,2}\d(?:[\d.,' ]*\d)?(?:[eE][-+]?\d+)?[^\w\s,;|]? ?")
_HEAD_BYTES, _SAMPLE_LINES, _SAMPLE_WIDTH = 200_000, 60, 300
SPARSE = (
    "This is a sparse matrix ({}). Load it in Python with {}, and save the dense points as CSV: "
    'numpy.savetxt("points.csv", X.toarray(), delimiter=",").'
)
_NOT_A_TABLE = "This is {}, not a table; save it as CSV or xlsx, with a row for each point."
_REFUSED = {
    r"\A%%MatrixMarket": SPARSE.format("Matrix Market", "scipy.io.mmread"),
    r"\A(?:#.*\n)*+(?:[-+\d.,]++(?: qid:\d+)?(?: ++[1-9]?\d*:[-+\d.e]++){2,}+ *+(?:#.*)?\n){2}": SPARSE.format(
        "LIBSVM", "sklearn.datasets.load_svmlight_file"
    ),
    r"^@data\s*+(?:%.*\s*+)*+\{": "This ARFF file is sparse; convert it with Weka’s SparseToNonSparse filter.",
    r'\A\s*+(?:\[\s*+)?\{\s*+"': _NOT_A_TABLE.format("JSON"),
    r"\A\s*+<(?:\?xml|!doctype|html|table)": _NOT_A_TABLE.format("HTML or XML"),
    r"\A\{\\rtf": _NOT_A_TABLE.format("rich text (RTF)"),
}
_ATTRIBUTE = re.compile(r"""(?im)^[ \t]*@attribute\s+(?:'([^'\n]*)'|"([^"\n]*)"|([^\s{]+))\s*(\{?)""")


def read_text(content: bytes | str, decimal: str | None, encoding: str | None) -> Grid:
    data, guess = _as_utf8(content, encoding)
    # Empty lines between the rows do not count.
    require_at_most(MAX_ROWS, data.count(b"\n"), "rows", MAX_ROWS + MARGIN)
    head = data[:_HEAD_BYTES].decode(errors="ignore")  # the cut may halve a letter
    for pattern, message in _REFUSED.items():
        if re.search(pattern, head, re.IGNORECASE | re.MULTILINE):
            raise InputError(message)
    sample = _sample(head)
    grid = _read_arff(data, head) or read_points(data, sample) or _read_parted(data, head, sample, decimal)
    return replace(grid, encoding_guess=guess)


def _read_arff(data: bytes, head: str) -> Grid | None:
    """Declarations of the columns, above plain CSV."""
    if not (found := _ATTRIBUTE.findall(head)):
        return None
    data = _rewrite(data, r"(?m)^[ \t]*[%@].*", "")
    grid = _split(data, "," if b"," in data else "\t", "'" if data.count(b"'") > data.count(b'"') else '"')
    if len(grid.columns) < len(found):
        raise InputError(f"The rows have fewer cells than the {len(found)} attributes; separate them with commas.")
    nominal = {place: Role.LABELS for place, each in enumerate(found) if each[3]}
    return replace(grid, separator=",", names=tuple("".join(each[:3]) for each in found), declared=nominal)


def _read_parted(data: bytes, head: str, sample: list[str], decimal: str | None) -> Grid:
    if stated := re.match(r'"?sep=([,;\t|:~ ])"?[,;\t]*\n', head, re.IGNORECASE):
        data = data[stated.end() - 1 :]
    separator, quote, doubts = (stated[1], '"', []) if stated else _dialect(sample, decimal)
    data = _tabulate(data, sample) if separator == " " else data
    grid = _split(data, separator.replace(" ", "\t"), quote)
    is_printed = bool(re.match(r'"|\n* +\S.*\n\S' if separator == " " else '"', head))
    has_bare_na = head.startswith('"') and b'"NA"' not in data
    notices = (*doubts, *grid.notices)
    return replace(grid, separator=separator, is_printed=is_printed, has_bare_na=has_bare_na, notices=notices)


def _as_utf8(content: bytes | str, encoding: str | None) -> tuple[bytes, str]:
    """With plain line ends and an empty last line, and a sentence if the encoding is a guess."""
    used = encoding or (_detect(content) if isinstance(content, bytes) else "utf-8")
    try:
        text = content.decode(used) if isinstance(content, bytes) else content
        data = text.lstrip("\ufeff").rstrip("\x1a").encode()
    except LookupError as error:
        raise InputError(f"There is no encoding {quoted(used)}; give one such as utf-8 or windows-1254.") from error
    except ValueError as error:
        raise InputError(f"This is not valid {used} text throughout; set its encoding, or save it as UTF-8.") from error
    if b"\r" in data:
        data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    is_sure = encoding or used.lower().startswith(("ascii", "utf"))
    guess = f"The encoding was guessed to be {used}; if letters look wrong, set the encoding."
    return data + b"\n\n", "" if is_sure else guess


def _detect(content: bytes) -> str:
    found = chardet.detect(
        content, max_bytes=_HEAD_BYTES if content.isascii() else len(content) + 1, include_encodings=_ENCODINGS
    )
    if found["encoding"] is None:
        kind = str(found["mime_type"]).replace("application/octet-stream", "binary")
        raise InputError(f"This file ({kind}) is neither text nor a workbook; save the table as CSV or xlsx.")
    return found["encoding"]


def _sample(head: str) -> list[str]:
    """The first lines, without comments or what is in quotes."""
    head = re.sub(r'"[^"]{0,2000}"', "q", head.replace("\0", ""))
    lines = (line.strip(" ")[:_SAMPLE_WIDTH] for line in head.split("\n"))
    return [*islice((line for line in lines if line and not re.fullmatch(COMMENT, line)), _SAMPLE_LINES)]


def _dialect(sample: list[str], decimal: str | None) -> tuple[str, str, list[str]]:
    rows = [re.sub(" +", " ", line) for line in sample if re.search(r"\d", line)] or sample
    offered = [mark for mark in "\t;|, " if 2 * sum(mark in row for row in rows) >= len(rows) > 0]
    # In "1.5, 2, A" the spaces only pad the commas; in "1, 2 A" and "A 1, 2" they part cells too.
    is_padded = offered == [",", " "] and ", " in rows[-1]
    is_padded = is_padded and not any(re.search(r"\d (?!,)|^[^,]* [^\w ,]*[\d.]+,", row) for row in rows)
    offered = [","] if is_padded else offered
    headings = list(takewhile(lambda line: not re.search(r"\d", line), sample))[-1:]
    notices = []
    # A comma or a space that only ever stands inside numbers may be part of them.
    for mark, piece in ((",", r"[^\s;|]*,[^\s;|]*"), (" ", r".* .*")):
        pieces = [re.findall(piece, row) for row in rows[len(rows) > 2 :]]
        if is_padded or mark not in offered or any(mark in line for line in headings):
            continue
        numbers = read_numbers(pa.array([found for row in pieces for found in row], pa.string()))
        if np.isnan(numbers.values).any() or (decimal == "." and "," in numbers.proven):
            continue
        if mark == decimal or any(mark not in line for line in sample) or any(row[1:] for row in pieces):
            offered.remove(mark)
            if mark == " ":
                notices.append("Spaces were read as thousands marks.")
        elif offered == [","] and not decimal and not re.search(r"[^\W\d]", sample[0]):
            notices.append("Commas were read as separators; set the decimal mark if 1,5 is one number.")
    quote = "'" if 2 * sum(bool(_IN_APOSTROPHES.search(row)) for row in rows) > len(rows) else '"'
    if quote == "'":
        rows = [_IN_APOSTROPHES.sub("q", row) for row in rows]
    separator = max(offered, key=lambda mark: _merit(mark, rows, headings), default=_NO_SEPARATOR)
    return separator, quote, notices


def _merit(mark: str, rows: list[str], headings: list[str]) -> tuple[int, int]:
    """A separator gives rows of one width with many numbers, and parts the header too."""
    parted = [re.split(",? " if mark == " " else re.escape(mark), row) for row in rows]
    width = mode(map(len, parted))
    fitting = [cells for cells in parted if len(cells) == width > 1]
    numbers = sum(bool(_AMOUNT.fullmatch(cell)) for cells in fitting for cell in cells)
    if mark == " " and any(other in line for line in headings for other in ",;\t|"):
        return 0, 0
    return numbers, len(fitting)


def _rewrite(data: bytes, pattern: str, replacement: str) -> bytes:
    return pc.replace_substring_regex(pa.array([data], pa.large_binary()), pattern, replacement)[0].as_py()


def _tabulate(data: bytes, sample: list[str]) -> bytes:
    """One tab for each gap. Where wide gaps line the columns up, a single space belongs to its cell."""
    wide_gaps = {len(re.findall(r"\s{2,}|\t", line)) for line in sample}
    is_aligned = len(wide_gaps) == 1 and 0 not in wide_gaps and not re.search(r"\d -?\d", "\n".join(sample))
    gap = r",?(?:[ \t]{2,}|\t)" if is_aligned else r",?[ \t]+"
    data = _rewrite(data, r"(?m)^[ \t]+|[ \t]+$", "")
    if b'"' in data:
        return _rewrite(data, rf'("[^"\n]*"|[^ \t\n]+){gap}', "\\1\t")
    return _rewrite(data, gap, "\t")


def _split(data: bytes, separator: str, quote: str) -> Grid:
    head = re.sub(f"{quote}[^{quote}\n]*{quote}".encode(), b"q", data[:_HEAD_BYTES].lstrip(b"\n"))
    usual = 1 + mode([line.count(separator.encode()) for line in head.split(b"\n")[:MARGIN] if line] or [0])
    require_shape((line_count := data.count(b"\n")) // 2, usual)
    if line_count * usual > MAX_CELLS:  # lines may be empty, so it takes the separators to tell
        require_at_most(MAX_CELLS, data.count(separator.encode()) * usual // (usual - 1), "cells", MARGIN * usual)
    if quote.encode() in data and f"{separator} {quote}".encode() in data:
        data = _rewrite(data, f"({quote}[^{quote}]*{quote})|([{separator}]) +", r"\1\2")
    # The empty last row is missing afterwards only if an open quote swallowed it.
    columns, ragged = _parse(data, separator, quote, usual)
    # Tabs pressed twice to line cells up count once, if that makes every long row fit.
    long_rows = {at: re.findall("[^\t]+", row.text) for at, row in enumerate(ragged) if row.actual_columns > usual}
    if separator == "\t" and all(len(cells) == usual for cells in long_rows.values()):
        for place, cells in long_rows.items():
            ragged[place] = ragged[place]._replace(text="\t".join(cells), actual_columns=usual)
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
        order = np.argsort(np.r_[np.delete(np.arange(len(widths)), places), places], kind="stable")
        columns = [pa.concat_arrays([columns.pop(0), cells]).take(order) for cells in extra]  # one copy at a time
    lines, notices = np.arange(1, len(widths) + 1), []
    if len(widths) < line_count:
        breaks = sum(pc.count_substring(cells, "\n").to_numpy() for cells in columns)
        lines = lines + np.cumsum(breaks) - breaks
        notices.append(f"Quotes join several lines into one row at {on_lines(lines[breaks > 0])}.")
    if any(filled(cells[-1:])[0] for cells in columns):
        raise _open_quote(lines[-1])
    return Grid([trimmed(cells) for cells in columns], lines, widths, tuple(notices))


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
