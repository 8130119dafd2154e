from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from dbviz.errors import InputError
from dbviz.reader import read_table, select, sheet_names


def saved(edit=lambda book: None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    edit(book)
    book.save(file := BytesIO())
    return file.getvalue()


def test_a_sheet_with_a_title_errors_dates_and_merged_labels():
    rows = [
        [],
        [None, "Survey"],
        [None, "x", "day", "group"],
        [None, 1.234, date(2024, 1, 2), "a"],
        [None, "2,5", date(2024, 1, 3)],
        [None, "#DIV/0!", date(2024, 1, 4), "b"],
        [None, 12, date(2024, 1, 5), "b"],
    ]
    selection = select(read_table(saved(lambda book: book["S"].merge_cells("D4:D5"), S=rows)), labels="group")
    assert selection.dataset.points.tolist() == [[1.234], [2.5], [12]]
    assert selection.dataset.partitions["group"].codes.tolist() == [0, 0, 1]
    assert "Left out line 6 (“#DIV/0!”): no number in “x”." in selection.notices
    assert "Left out column “day”: dates or times." in selection.notices


def test_choosing_a_sheet():
    content = saved(Empty=[], Cover=[["About"]], One=[["x"], [1], [2]], Two=[["y"], [3], [4]])
    assert (sheet_names(content), sheet_names(b"x\n1")) == (["Empty", "Cover", "One", "Two"], [])
    assert read_table(content).notices[0].startswith("Read sheet “One”")
    assert read_table(content, sheet="two").names == ("y",)
    with pytest.raises(InputError, match="no sheet “Three”"):
        read_table(content, sheet="Three")


def test_a_damaged_workbook():
    with pytest.raises(InputError, match="damaged"):
        read_table(saved(S=[[1]])[:-40])


def test_a_far_cell_is_refused_before_the_sheet_is_filled():
    with pytest.raises(InputError, match="50,000,000 cells"):
        read_table(saved(lambda book: book["S"].cell(900_000, 2_000, 1), S=[["x"], [1]]))


def test_a_zip_bomb_is_refused():
    file = BytesIO(saved(S=[[1]]))
    with ZipFile(file, "a", ZIP_DEFLATED) as archive:
        archive.writestr("xl/filler.xml", bytes(40_000_000))
    with pytest.raises(InputError, match="unpacks to more"):
        sheet_names(file.getvalue())
