import csv
import io

import numpy as np
import pandas as pd

from dbviz.datasets.dataset import Partition
from dbviz.export.tables import labelled_rows, safe_csv
from dbviz.reader import read_table, select


def written(frame):
    content = safe_csv(frame)
    assert content.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_formulas_are_neutralised_and_numbers_are_not():
    cells = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "-1.5", "a;=1", 'é, "b"\nc']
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


def test_labelled_rows_keep_every_row_and_read_back():
    text = "id;x;Cluster\n01;-0,5;u\n02;1.200;u\n03;n/a;v\n04;1,234;v\n05;(7);v\n06;3;v\nTotal;1.196,734;"
    selection = select(read_table(text))
    frame = labelled_rows(selection, Partition(np.array([0, 0, -1, 1, 1]), ("A", "B")))
    assert frame.to_dict("list") == {
        "id": ["01", "02", "03", "04", "05", "06", "Total"],
        "x": ["-0.5", "1200", "n/a", "1.234", "-7", "3", "1196.734"],
        "Cluster": ["u", "u", "v", "v", "v", "v", ""],
        "cluster (4)": ["A", "A", "", "-1", "B", "B", ""],
        "left out": ["", "", "no number in “x”", "", "", "", "a summary of other rows"],
    }
    table = read_table(safe_csv(frame))
    again = select(table, labels=table.default_label).dataset
    assert again.points.tolist() == selection.dataset.points.tolist()
    assert again.partitions["cluster (4)"].codes.tolist() == [0, 0, -1, 1, 1]
