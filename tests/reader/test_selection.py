"""Default columns, chosen columns and labels."""

import pytest

import dbviz
from dbviz.errors import InputError
from dbviz.reader import read_table, select

TABLE = "id,Width,note,height,group\n7,0,p,1,a\n8,2,,,a\n9,10,q,5,b\n4,12,r,8,b"


def twenty_rows(header, row):
    return "\n".join([header, *(row.format(n=n, square=n * n, code=n % 3) for n in range(1, 21))])


@pytest.mark.parametrize(
    ("text", "features", "label"),
    [
        (TABLE, ("Width", "height"), "group"),
        ("x,y,c\n1,0,A\n2,0,A\n3,0,B\n4,0,B", ("x",), "c"),
        ("1,5,A\n2,6,A\n3,5,B\n4,6,B", ("Column 1", "Column 2"), "Column 3"),
        ("0,0\n0,1\n5,0\n5,1", ("Column 1", "Column 2"), None),
        ("x,y,z\n1,2,0\n2,3,0\n8,9,1\n9,9,1", ("x", "y", "z"), None),
        ("x,ClusterID\n1,0\n2,0\n3,1\n4,1", ("x",), "ClusterID"),
        ("seen_at,g\n1700000000,a\n1700000001,a\n1700000002,b", ("seen_at",), "g"),
        ("day,width,paid\n2024-01-02,1,5\n2024-01-02,2,6\n2024-01-03,4,8", ("width", "paid"), None),
        ("mass,year,sale date\n5,2007,45293\n7,2008,45294", ("mass",), None),
        ("year\n2007\n2008\n2020", ("year",), None),
        ("x,rare\n1,\n2,5\n3,\n4,\n7,6", ("x",), None),
        (twenty_rows("entry,size", "{n},{square}"), ("size",), None),
        (twenty_rows("x,y", "{n},{square}"), ("x", "y"), None),
        (twenty_rows("size", "{n}"), ("size",), None),
        (twenty_rows("", "{square},{code}"), ("Column 1",), "Column 2"),
    ],
)
def test_defaults(text, features, label):
    table = read_table(text)
    assert (table.default_features, table.default_label) == (features, label)


def test_a_gap_in_an_unused_column_drops_no_row():
    table = read_table(TABLE)
    assert select(table, features=["width"]).rows.tolist() == [0, 1, 2, 3]
    selection = select(table)
    assert selection.rows.tolist() == [0, 2, 3]
    assert selection.left_out == {1: "no number in “height”"}


def test_columns_go_by_name_or_position_and_the_rest_are_named():
    selection = select(read_table(TABLE), features=["ID", "2"], labels=[5, "Note"])
    assert selection.dataset.features == ("id", "Width")
    assert list(selection.dataset.partitions) == ["group", "note"]
    assert "Left out column “height”: not chosen." in selection.notices


def test_a_label_column_is_not_a_default_feature():
    assert select(read_table(TABLE), labels="height").dataset.features == ("Width",)


@pytest.mark.parametrize(
    ("labels", "names", "codes"),
    [
        ("10 9 -1 9.0 -1.0", ("9", "10"), [1, 0, -1, 0, -1]),
        ("b B a b None", ("a", "b", "None"), [1, 1, 0, 1, 2]),
        ("9007199254740993 9007199254740992", ("9007199254740992", "9007199254740993"), [1, 0]),
        ("é e\u0301 + -", ("+", "-", "é"), [2, 2, 0, 1]),
    ],
)
def test_labels(labels, names, codes):
    text = "x,group\n" + "".join(f"{x},{label}\n" for x, label in enumerate(labels.split()))
    partition = select(read_table(text), labels="group").dataset.partitions["group"]
    assert (partition.names, partition.codes.tolist()) == (names, codes)


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"labels": "kind"}, "no column “kind”.*“Width”"),
        ({"features": [0]}, "position from 1 to 5"),
        ({"features": ["note"]}, "“note” holds text, as on line 2"),
        ({"features": []}, "No feature is chosen"),
    ],
)
def test_bad_choices(choice, message):
    with pytest.raises(InputError, match=message):
        select(read_table(TABLE), **choice)


def test_many_bad_rows_make_a_short_notice():
    selection = select(read_table("x,y\n" + "1,2\n3,4\n5,\n" * 1000))
    assert len(selection.left_out) == 1000
    assert selection.notices == ("Left out lines 4, 7, 10, 13, 16, 19, 22, 25 and 992 more: no number in “y”.",)


def test_load(tmp_path):
    (tmp_path / "shops.csv").write_text(TABLE)
    dataset = dbviz.load(tmp_path / "shops.csv", features=["width"], labels="group").dataset
    assert (dataset.title, dataset.points.tolist()) == ("shops.csv", [[0], [2], [10], [12]])
    for path in (tmp_path, tmp_path / "missing.csv"):
        with pytest.raises(InputError, match="Cannot read"):
            dbviz.load(path)
