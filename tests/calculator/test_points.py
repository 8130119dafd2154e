from fractions import Fraction

import pytest

from dbviz.calculator import answers
from dbviz.calculator.columns import UnclearRole, as_text
from dbviz.calculator.notation import MOST_CHARACTERS
from dbviz.calculator.points import read_points
from dbviz.calculator.roles import Roles
from dbviz.errors import InputError
from dbviz.reader.roles import Role
from dbviz.scene.scored import score

POINTS = [[1, 2], [3, 4], [7, 8], [9, 11]]


def read(text, roles=None):
    return read_points(text.replace(" / ", "\n"), roles)


def solution(text, roles=None):
    typed = read(text, roles)
    found = {name: score(typed.dataset, each, 2, 1) for name, each in typed.dataset.partitions.items()}
    return answers.for_points(found, typed)


def codes(typed):
    return [partition.codes.tolist() for partition in typed.dataset.partitions.values()]


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("1.5, 2, A / 3, 4, A / 9, 12, B / 12, 16, B", "3/11"),
        ("x = 0, 2, 10, 12 / cluster = 1, 1, 2, 2", "1/5"),
        ("X = [[0, 0], [2, 0], [11, 0]] / labels = [0, 0, 1]", "1/10"),
        ("X = np.array([[0, 0], / [2, 0], / [11, 0]]) / y = np.array([0, 0, 1])", "1/10"),
        ("x = 0, 2, 10, 12 / y = 1, 1, 1, 1 / labels = ['a', 'a', 'b', 'b']", "1/5"),
        ("0, A, 1 / 2, A, 1 / 4, A, 2 / 6, B, 2 / 8, B, 3 / 10, B, 3", "4/9 1/2"),
        ("(0, 1) A A / (2, 1) A A / (4, 1) A B / (6, 1) B B / (8, 1) B C / (10, 1) B C", "4/9 1/2"),
        ("X = [0.125, 2.125, 10.125, 12.125] / labels = [1,1,2,2]", "1/5"),
        ("Cluster 1: 0, 1, 1, 0 / Cluster 2: 5, 6, 6, 5", "1/5"),
        ("A = {0,2} / B = {10,12}", "1/5"),
        ("A = {0, 2}, B = {10, 12}", "1/5"),
        ("{0, 2} {10, 12}", "1/5"),
        ("A: (0), (2) / B = {10}", "1/9"),
        ("X = (0, 2, 10, 12) / labels = (1, 1, 2, 2)", "1/5"),
        ("A: 0, 2, 4 / B: 6, 8, 10", "4/9"),
        ("Cluster 1: 0 2 / Cluster 2: 10 12", "1/5"),
        ("0,0,A / 2,0,A / 5,0,average", "1/4"),
        ("0 1 / 2 1 / 10 2 / 12 2", "1/5"),
        ("(1/2, 3) A / (5/2, 3) A / (21/2, 3) B / (25/2, 3) B", "1/5"),
        ("(0, 0) A / (1, 1) A / (4, 4) B / (6, 6) B", "1/3"),
        ("A: (0|0), (2|0) / B: (10|0), (12|0)", "1/5"),
        ("C1: 0, 2 / C2: 10, 12 / C3: 20, 22", "1/5"),
        ("x <- c(0, 2, 10, 12) / labels <- c(1, 1, 2, 2)", "1/5"),
        ("Roll No, X, Y, Cluster / 101, 1, 1, A / 107, 3, 1, A / 112, 9, 1, B / 130, 11, 1, B", "1/4"),
        ("x, kmeans, hierarchical / 0,1,1 / 2,1,1 / 4,1,2 / 6,2,2 / 8,2,3 / 10,2,3", "4/9 1/2"),
        ("year,x,cluster / 2021,0,A / 2024,2,A / 2022,10,B / 2022,12,B", "1/5"),
        ("sales;cluster / Rp 1.000.000;a / Rp 1.200.000;a / Rp 2.000.000;b / Rp 2.200.000;b", "1/5"),
        ("A: –1, 1 / B: 9, 11", "1/5"),
        ("x,cluster / 0,a / 2,A / 10,1 / 12,1.0 / 99,-1", "1/5"),
        ("x;cluster / 0,5;a / 2,5;a / 10,5;b / 12,5;b", "1/5"),
        ("x;cluster / 1.000,5;a / 1.002,5;a / 1.010,5;b / 1.012,5;b", "1/5"),
        ('x,cluster / "1,000.5",a / "1,002.5",a / "1,010.5",b / "1,012.5",b', "1/5"),
        ("cost\tcluster / 1 000\ta / 1'002\ta / $1010\tb / 1012 €\tb", "1/5"),
        ("gain,cluster / (2),a / 0%,a / 12-,b / -10,b", "1/5"),
        ('rate,cluster / 10%,a / 0.12,a / "20 %",b / 0.22,b', "1/5"),
    ],
)
def test_exact_values(text, values):
    assert [answer.value for answer in solution(text).answers] == [*map(Fraction, values.split())]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("1, 2 A / 2,3 A / 3, 3 A / 8, 8 B / 9, 10 B", 0.218299),
        ("(1.125, 2) A / (2, 3) A / (8, 8) B / (9, 10) B", 0.187489),
        ("x = c(1, 2, 8, 9) / y = c(1, 3, 7, 9) / labels = c(1, 1, 2, 2)", 0.242536),
    ],
)
def test_irrational_values(text, value):
    assert solution(text).answers[0].headline == f"Davies–Bouldin index ≈ {value}"


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("", "{n}: ({x}, {y}) {name}"),
        ("", "{code}: ({x},{y})"),
        ("", "P{n} = ({x}, {y}) -> Cluster {code}"),
        ("", "Point {n}, {x}, {y}, {name}"),
        ("", "P{n}, {x}, {y}, {code}"),
        ("", "{name} ({x} {y})"),
        ("", "{name}, {x}, {y}"),
        ("", "{x},0;{y},0;{name}"),
        ("", "{x},0 {y},0 {name}"),
        ("", "{x}, {y}, Iris {name}{name}{name}"),
        ("x y cluster", "{n} {x} {y} {name}"),
        ("Object,x,y,Cluster", "{n},{x},{y},{code}"),
        ("Thing,x,y,Cluster", "{n},{x},{y},{code}"),
        ("CustomerID\twidth (cm)\theight (cm)\tkind", "{n}7\t{x}\t{y}\tbig {name}"),
        (",a,b,quality", "{n},{x},{y},1{code}"),
        ("| x | y | group |\n|:--|--:|---|", "| {x} | {y} | {name} |"),
    ],
)
def test_spellings_of_the_same_points(header, line):
    lines = [line.format(n=i + 1, x=x, y=y, name="AB"[i // 2], code=i // 2 + 1) for i, (x, y) in enumerate(POINTS)]
    typed = read_points("\n".join([header, *lines]))
    assert (typed.dataset.points.tolist(), codes(typed)) == (POINTS, [[0, 0, 1, 1]])


@pytest.mark.parametrize(
    "text",
    [
        "A: (1, 2), (3, 4) / B: (7, 8), (9, 11)",
        "A: P(1, 2), Q(3, 4) / B: R(7, 8) and S(9, 11)",
        "C1 = {(1,2), (3,4)} / C2 = {(7,8), (9,11)}",
        "A = [[1, 2], [3, 4]] / B = [(7, 8), (9, 11)]",
        "(1, 2) A, (3, 4) A, (7, 8) B, (9, 11) B",
        "1, 2,A / 3, 4 a / 7 8 B / 9;11;B",
    ],
)
def test_whole_texts_of_the_same_points(text):
    assert (read(text).dataset.points.tolist(), codes(read(text))) == (POINTS, [[0, 0, 1, 1]])


@pytest.mark.parametrize("header", ["x,y,kmeans,ward", "a,b,cluster1,cluster2"])
def test_two_columns_of_codes_are_two_partitions(header):
    typed = read(f"{header} / 1,2,1,1 / 3,4,1,1 / 7,8,2,1 / 9,11,2,2")
    assert (typed.dataset.points.tolist(), codes(typed)) == (POINTS, [[0, 0, 1, 1], [0, 0, 0, 1]])


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("1,O,A / 2,3,A / 8,8,B / 9,9,B", 1),
        ("l,O,A / 2,3,A / 8,8,B / 9,9,B", 1),
        ("My homework / 1,2,A / 2,3,A / 8,8,B / 9,9,B", 2),
        ("x,y,cluster / 1,2,A / 2,,A / 8,8,B / 9,9,B", 3),
        ("x,y,cluster / 1,2,A / 2,3,NA / 8,8,B / 9,9,B", 3),
        ("x,y,cluster / 1,2,A / 2,3,A / 8,8,B / 9,9,B / 20,22,", 6),
        ("0,1,cluster / 1,2,A / 2,3,A / 8,8,B / 9,9,B", 1),
        ("1,2 A / 3,4 A / 8 B / 9,9 B", 3),
        ("A: (1,1), (2,2) / B: (8,8), (9,10", 2),
        ("P(2,10), Q(2,5) / R(5,8), S(7,5)", 1),
        ("A1, 2, 10 / A2, 2, 5 / A3, 8, 4 / A4, 5, 5", 1),
        ("A: (1,2), (3,4), / (2,2) / B: (7,8), (9,11)", 2),
        ("A: - 1, 2, 3 / B: 7, 8, 9", 1),
        ("A: 1, 2, ..., 5 / B: 7, 8, 9", 1),
        ("A: 1, 2 3 / B: 7, 8, 9", 1),
        ("A: 1, 2, 3 / B: 7, 8, 9 / k = 2", 3),
        ("A: 1, 2, / 3 / B: 7, 8, 9", 2),
        ("P1: 1, 2 / P2: 3, 4 / P3: 7, 8", 1),
        ("C1: (1,2), (3,4) / C2: (7,8), (9,9) / c1 = (2,3)", 3),
        ("x = 0, 2, 10, 12 / cluster = 1, 1, 2", 2),
        ("A: P(1,2), Q(2,3), centroid(1.5,2.5) / B: R(8,8), S(9,9)", 1),
        ("C1: (1,2), (3,4) / C2: (7,8), (9,9) / m1 = (2,3)", 3),
        ("A: 0, 2 / B: 10, 12 / K: 2", 3),
        ("A: 0, 2 / B: 10, 12 / S = 1", 3),
        ("D = {0, 2, 10, 12} / A = {0, 2} / B = {10, 12}", 1),
        ("1. 5 A / 2. 6 A / 4. 8 B / 5. 9 B", 1),
        ("1cm, 2, A / 2cm, 3, A / 8cm, 8, B / 9cm, 8, B", 1),
        ("½, 2, A / ¼, 3, A / ¾, 8, B / ⅓, 8, B", 1),
        ("Exercise 3 / A 1 / A 3 / B 8 / B 9", 1),
        ("1 A / 3 A / 8 B / 9 B / 4 points", 5),
        ("A: (0,0), (2,0) / B: (9,9), (8,8) / M = (4,4)", 3),
        ("A: 1 2 (1.5) / B: 8 9 (8.5)", 1),
        ("D = {(0,0), (2,0), (9,0), (8,0)} / A = {(0,0), (2,0)} / B = {(9,0), (8,0)}", 1),
        ("X = [[0, 0], [2, 0], [11, 0]] / y = [0, 0, 1] / y_pred = [0, 1, 1]", 2),
        ("X = [0, 2, 11] / y = [0, 0, 1] / labels = [0, 1, 1]", 2),
        ("A: 0 / A: 2 / B: 10 / B: 12 / S = 1", 5),
        ("Red: 0, 2 / Blue: 10, 12 / Total: 24", 3),
        ("A: 0, 1 / A: 2, 1 / B: 10, 1 / B: 12, 1", 1),
        ("1. (1,2) A / 2. (3,4) A / 3. (7,8) B", 1),
        ("1) 1, 2, A / 2) 3, 4, A / 3) 7, 8, B", 1),
        ("1: 1, 2, A / 2: 3, 4, A / 3: 7, 8, B", 1),
        ("P1: 1, 2, A / P2: 3, 4, A / P3: 7, 8, B", 1),
        ("1, 2: A / 3, 4: A / 7, 8: B", 1),
        ("x y cluster / (1, 2) A / (3, 4) A / (7, 8) B", 1),
        ("1, 2, A / (3, 4) A / (7, 8) B", 1),
        ("x,y,g / 1,2,A / 2,4,A / 3,1,A / 8,9,B / 9,7,B / 23,23,Jumlah", 7),
        ("A,B / 1,8 / 2,9 / 3,9", 2),
        ("x;cluster / 1.200;A / 950;A / 12.000;B / 870;B", 2),
    ],
)
def test_a_refusal_shows_its_line(text, line):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert str(refusal.value).startswith(f"Line {line}, “{text.split(' / ')[line - 1]}”: ")


@pytest.mark.parametrize(
    ("text", "first", "second"),
    [
        ("1,5 A / 2,5 A / 8,5 B / 9,5 B", "(1, 5) A", "1.5 A"),
        ("x;cluster / 1,200;A / 1,300;A / 8,500;B / 9,500;B", "1.2 A", "1200 A"),
        ("A: 1,2; 3,4 / B: 7,8; 9,1", "(1, 2), (3, 4)", "1.2, 3.4"),
        ("A: 1 1/2 3 / B: 7 8", "3/2", "1, 1/2"),
        ("x: 0, 2, 4 / y: 6, 8, 10", "a coordinate", "a cluster"),
        ("A1: 2, 10, 1 / A2: 2, 5, 1 / A3: 8, 4, 2 / A4: 5, 8, 2", "a point called A1", "a cluster"),
        ("A: 2, 10, 1 / B: 2, 5, 1 / C: 8, 4, 2 / D: 5, 8, 2", "a point called A", "a cluster"),
        ("x,cluster / 41.200,A / 950,A / 12.000,B / 87.125,B", "41.200", "41200"),
        ("1,0,2 / 1,2,1 / 2,10,1 / 2,12,2", "written first", "written last"),
        ("A: 0, 2 / B: 10, 12 / A: 4, 5", "the point (0, 2)", "numbers in A"),
    ],
)
def test_two_readings_are_both_shown(text, first, second):
    with pytest.raises(InputError, match="could be") as refusal:
        read(text)
    assert first in str(refusal.value) and second in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "column", "role", "values"),
    [
        ("Data, H, W, Cluster / 1,2,3,1 / 2,9,8,2 / 3,3,2,1 / 4,8,9,2 / 5,2,2,1 / 6,9,9,2", 0, Role.UNUSED, [0.146]),
        ("point,y,cluster / 0,1,A / 2,1,A / 10,1,B / 12,1.5,B", 0, Role.FEATURE, [0.203]),
        ("kelompok,u,v,nama / 1,2,0,p / 1,0,0,q / 2,10,0,r / 2,12,0,s", 0, Role.LABELS, [0.2]),
        ("1,0,0,A / 2,2,0,A / 3,10,0,B / 4,12,0,B", 0, Role.UNUSED, [0.2]),
        ("x,P1,P2 / 0,1,1 / 2,1,1 / 4,1,2 / 6,2,2 / 8,2,3 / 10,2,3", 1, Role.LABELS, [0.444, 0.5]),
    ],
)
def test_a_doubt_about_a_column_is_a_question(text, column, role, values):
    with pytest.raises(UnclearRole) as raised:
        read(text)
    question = raised.value
    assert question.column == column and role in question.answers
    found = solution(text, question.roles.with_role(column, role)).answers
    assert [round(float(answer.value), 3) for answer in found] == values


def test_columns_can_be_chosen():
    text = "a,b,kind,cluster\n0,NA,u,1\n2,5,u,2\n10,7,v,1\n12,7,v,2"
    typed = read_points(text, Roles((0,), (2,), ("a", "b", "kind", "cluster")))
    assert (typed.dataset.points.tolist(), codes(typed)) == ([[0], [2], [10], [12]], [[0, 0, 1, 1]])


def test_columns_that_are_not_used_are_named():
    read_as = solution("id,x,cluster / 7,0,A / 8,2,A / 9,10,B / 4,12,B / 5,40,-1").answers[0].read_as
    assert read_as == (("A", "0, 2"), ("B", "10, 12"), ("Noise, left out", "40"), ("Columns not used", "id"))


def test_a_written_table_reads_back():
    names = ['a, "b"; (1, 2', "NA", "2 A", "<b>|</b>"]
    rows = [[repr(i / 3), "1e-09", names[i // 2]] for i in range(8)]
    typed = read_points(as_text(["width (cm)", "b", "cluster"], rows))
    assert [point.labels[0] for point in typed.points] == [row[2] for row in rows]
    assert typed.dataset.points.tolist() == [[i / 3, 1e-9] for i in range(8)]


def test_the_limit_is_exact_and_said():
    text = "0,A\n2,A\n10,B\n12,B".ljust(MOST_CHARACTERS)
    assert len(read_points(text).rows) == 4
    with pytest.raises(InputError, match="200,001 characters"):
        read_points(text + " ")


@pytest.mark.parametrize(
    ("text", "matters"),
    [("A: 0, 2 / B: 10, 12", False), ("A: 0, 2, 4 / B: 10, 12", True), ("A: (0,0), (2,0) / B: (3,4), (5,4)", True)],
)
def test_whether_the_convention_matters(text, matters):
    assert solution(text).convention_matters == matters


def test_the_answer_comes_first_and_then_the_reading():
    blocks = solution("A: 0, 1/3 / b: 10, 12.5").markdown.split("\n\n")
    assert blocks[0] == "**Davies–Bouldin index = 17/133 ≈ 0.127820**"
    assert "| `A` | `0, 1/3` |\n| `b` | `10, 12.5` |" in blocks[1]


def test_two_partitions_are_not_read_as_one():
    with pytest.raises(InputError, match="every point is in more than one cluster"):
        read("{0,2,4}, {6,8,10} / {0,2}, {4,6}, {8,10}")
