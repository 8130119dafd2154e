"""Tables as CSV that is safe to open in a spreadsheet."""

import codecs

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from dbviz.reader.grid import Cells, matches

_NUMBER = r"[-+]?[\d., ']*(?:\de[-+]?\d+)?%?"  # in any country’s spelling, or a dash for none


def safe_csv(frame: pd.DataFrame) -> bytes:
    """UTF-8 with a byte-order mark. Text that a spreadsheet would run gets an apostrophe before it.

    >>> safe_csv(pd.DataFrame({"x": [-0.1], "name": ["=1+1"]})).decode("utf-8-sig")
    "x,name\\r\\n-0.1,'=1+1\\r\\n"
    """
    header = ",".join(_escaped(pa.array(map(str, frame.columns), pa.string())).to_pylist())
    columns = [_written(column).cast(pa.large_string()) for _, column in frame.items()]
    comma, line_end = pa.array([",", "\r\n"], pa.large_string())
    rows = pc.binary_join_element_wise(*columns, comma) if columns else pa.array([], pa.large_string())
    lines = pa.concat_arrays([pa.array([header], rows.type), rows, pa.array([""], rows.type)])
    text = pc.binary_join(pa.LargeListArray.from_arrays([0, len(lines)], lines), line_end)
    return codecs.BOM_UTF8 + text[0].as_buffer().to_pybytes()


def _written(column: "pd.Series") -> Cells:
    is_numeric = column.dtype.kind in "iuf"
    cells = pa.array(column if is_numeric else column.astype("string[pyarrow]"))
    cells = pa.chunked_array(cells if isinstance(cells, pa.ChunkedArray) else [cells]).combine_chunks()
    cells = cells.cast(pa.string()).fill_null("")
    return cells if is_numeric else _escaped(cells)


def _escaped(cells: Cells) -> Cells:
    is_formula = matches(cells, r"[\t\r].*|\s*[-+=@＝＋－＠].*")
    if is_formula.any():
        is_formula = is_formula & ~matches(cells, _NUMBER)
        cells = pc.if_else(is_formula, pc.binary_join_element_wise("'", cells, ""), cells)
    # Spreadsheets in some regions split at semicolons and tabs as well.
    needs_quotes = matches(cells, r'.*[",;\t\r\n].*')
    if needs_quotes.any():
        quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
        cells = pc.if_else(needs_quotes, quoted, cells)
    return cells
