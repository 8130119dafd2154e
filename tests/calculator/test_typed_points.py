import pytest

from dbviz.calculator import typed_points
from dbviz.errors import InputError

ROWS = ["1,2", "3,4", "7,8", "9,11"]
POINTS = [[1, 2], [3, 4], [7, 8], [9, 11]]


def dataset(text):
    table = typed_points.read(text)
    labels = typed_points.likely_labels(table)
    features = [name for name in table.default_features if name not in labels]
    return typed_points.choose(text, table, features, labels).dataset


def partitions(found):
    return [partition.codes.tolist() for partition in found.partitions.values()]


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", "{number}. ({point}) {letter}"),
        ("", "{number}: ({point}) {letter}"),
        ("", "{code}: ({point})"),
        ("Object,x,y,Cluster", "{number},{point},{code}"),
        ("Thing,x,y,Cluster", "{number},{point},{code}"),
        ("Observation,width,height,Cluster", "{number},{point},{code}"),
    ],
)
def test_a_points_number_is_no_coordinate(header, line):
    lines = [line.format(number=i + 1, point=row, letter="AB"[i // 2], code=i // 2 + 1) for i, row in enumerate(ROWS)]
    found = dataset("\n".join([header, *lines]))
    assert (found.points.tolist(), partitions(found)) == (POINTS, [[0, 0, 1, 1]])


@pytest.mark.parametrize("header", ["x,y,kmeans,ward", "x,y,P1,P2", "a,b,cluster1,cluster2"])
def test_two_columns_of_codes_are_two_partitions(header):
    found = dataset(f"{header}\n1,2,1,1\n3,4,1,1\n7,8,2,1\n9,11,2,2")
    assert (found.points.tolist(), partitions(found)) == (POINTS, [[0, 0, 1, 1], [0, 0, 0, 1]])


@pytest.mark.parametrize("text", ["A: –1, 2\nB: 7, 8", "A = [-1, 2]\nB = [7, 8]", "A: (–1,0), (2,0)\nB: (7,1), (8,1)"])
def test_signs_are_kept(text):
    assert dataset(text).points[:, 0].tolist() == [-1, 2, 7, 8]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("A: (1,1), (2,2)\nB: (8,8), (9,10", "brackets on line 2"),
        ("1/2,A\n2,A\n3,A\n8,B\n9,B", "“1/2” on line 1"),
        ("P(2,10), Q(2,5)\nR(5,8), S(7,5)", "Give each point a label"),
        ("A: (1,2), (3,4),\n(2,2)\nB: (7,8), (9,11)", "Line 2 has no label"),
        ("A: - 1, 2, 3\nB: 7, 8, 9", "“-” is not a number"),
        ("A: 1, 2, ..., 5\nB: 7, 8, 9", "is not a number"),
        ("A: 1, 2, 3\nB: 7, 8, 9\nk = 2", "“k = 2” lists no cluster"),
        ("A: 1, 2,\n3\nB: 7, 8, 9", "“3” lists no cluster"),
    ],
)
def test_what_would_give_a_wrong_answer_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        dataset(text)
