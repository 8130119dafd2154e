from datetime import date
from io import BytesIO
from pathlib import Path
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
    assert "Left out of the features: “day” (dates or times)." in selection.notices


def test_choosing_a_sheet():
    content = saved(Empty=[], Cover=[["About"]], One=[["x"], [1], [2]], Two=[["y"], [3], [4]])
    assert (sheet_names(content), sheet_names(b"x\n1")) == (["Empty", "Cover", "One", "Two"], [])
    assert read_table(content).notices[0].startswith("Read sheet “One”")
    assert read_table(content, sheet="two").names == ("y",)
    with pytest.raises(InputError, match="no sheet “Three”"):
        read_table(content, sheet="Three")


def ods(rows):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table")
    )
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {spaces}><table:table table:name="S">{rows}</table:table>'
            "</office:document-content>",
        )
    return file.getvalue()


def ods_row(value, row="", cell=""):
    return (
        f'<table:table-row {row}><table:table-cell {cell} office:value-type="float" office:value="{value}"/>'
        '<table:table-cell table:number-columns-repeated="16000"/></table:table-row>'
    )


XLS = (Path(__file__).parent / "toy.xls").read_bytes()


def test_xls_and_ods():
    selection = select(read_table(XLS), labels="g")
    assert (selection.dataset.points.tolist(), selection.notices) == ([[0], [2], [10], [12]], ())
    content = ods(ods_row(1.234) + ods_row(7, 'table:number-rows-repeated="2"'))
    assert select(read_table(content)).dataset.points.tolist() == [[1.234], [7], [7]]
    with pytest.raises(InputError, match="50,000,000 cells"):
        sheet_names(ods(ods_row(1, 'table:number-rows-repeated="900000"', 'table:number-columns-repeated="999"')))


def test_hidden_rows_and_columns_are_announced():
    rows = [["x", "y"], [1, 2], [3, 5]]
    flags = XLS.index(b"\x08\x02\x10\x00") + 16
    hiding = [
        saved(lambda book: setattr(book["S"].row_dimensions[2], "hidden", True), S=rows),
        saved(lambda book: setattr(book["S"].column_dimensions["B"], "hidden", True), S=rows),
        ods(ods_row(1) + ods_row(2, 'table:visibility="filter"')),
        XLS[:flags] + b"\x20" + XLS[flags + 1 :],
    ]
    found = ["hidden rows" in " ".join(read_table(content).notices) for content in [saved(S=rows), *hiding]]
    assert found == [False, True, True, True, True]


def test_a_percentage_reads_as_in_the_csv():
    def as_percent(book):
        for [cell] in book["S"]:
            cell.number_format = "0.0%"

    contents = saved(as_percent, S=[["x"], [0.123], [1.5]]), "x\n12.3%\n150.0%"
    assert [select(read_table(each)).dataset.points.tolist() for each in contents] == [[[0.123], [1.5]]] * 2


@pytest.mark.parametrize(
    ("member", "message"), [("indptr.npy", "sparse.*load_npz"), ("a.csv", "zip archive of “a.csv”")]
)
def test_other_archives_are_refused_by_name(member, message):
    with ZipFile(file := BytesIO(), "w") as archive:
        archive.writestr(member, "1")
    with pytest.raises(InputError, match=message):
        read_table(file.getvalue())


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
