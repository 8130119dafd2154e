import csv
import io

import numpy as np
import pandas as pd

from dbviz.export.spreadsheet import safe_csv


def written(frame):
    content = safe_csv(frame)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_formulas_are_neutralised_and_numbers_are_not():
    cells = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "-1.5", "-1,5", "-", "a;=1", 'é, "b"\nc']
    expected = ["'=1+1", "'+A1", "'-2+3", "'@SUM(A1)", "'\t=1", "' =1", *cells[6:]]
    assert written(pd.DataFrame({"=x": cells})) == [[cell] for cell in ["'=x", *expected]]


def test_numbers_keep_every_digit():
    values = [-0.1 - 0.2, 1e-300, -1 / 3, 1.7e18]
    rows = written(pd.DataFrame({"x": [*values, np.nan], "n": [-1, 0, 1, 2, 2**60 + 1]}))
    assert [float(row[0]) for row in rows[1:5]] == values
    assert rows[5] == ["", str(2**60 + 1)]


def test_repeated_names_mixed_cells_and_no_rows():
    frame = pd.DataFrame([[1, "=a"], [2, None], [3, -4]], columns=["a", "a"])
    assert written(frame) == [["a", "a"], ["1", "'=a"], ["2", ""], ["3", "-4"]]
    assert written(frame[:0]) == [["a", "a"]]
