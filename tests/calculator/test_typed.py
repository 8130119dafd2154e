from fractions import Fraction

import pytest

from dbviz.calculator.exam import parse_summary
from dbviz.calculator.typed import parse_centroids, parse_distances, parse_number, parse_scatters
from dbviz.errors import InputError


@pytest.mark.parametrize("text", ["-0.125", "−0,125", " -1 / 8 ", "-.125", "-125e-3", "0.5/-4"])
def test_numbers(text):
    assert parse_number(text) == Fraction(-1, 8)


@pytest.mark.parametrize("text", ["", "nan", "1/0", "1e999999", "9" * 99, "1,000", "1/2/3", "1 1/2", "1_0"])
def test_not_numbers(text):
    with pytest.raises(InputError):
        parse_number(text)


@pytest.mark.parametrize("text", ["0.6, 1.5", "0.6,1.5", "0,6; 1,5", "0,6 1,5", "0,6\n1,5", "S1 = 3 / 5, S2 = 3/2"])
def test_scatters(text):
    assert parse_scatters(text) == [Fraction(3, 5), Fraction(3, 2)]


@pytest.mark.parametrize("text", ["1, 0\n7, 2", "(1,0), (7,2)", "1 0; 7 2", "[[1, 0], [7, 2]]", "A: 1\t0\r\nB: 7\t2"])
def test_centroids(text):
    assert parse_centroids(text) == [[1, 0], [7, 2]]


@pytest.mark.parametrize(
    "text", ["0 6 8\n6 0 10\n8 10 0", "6 8\n10", "6\n8 10", "0 6 8\n0 10\n0", "0\n6 0\n8 10 0", "6,8,10"]
)
def test_distances(text):
    assert parse_distances(text, 3) == [[0, 6, 8], [6, 0, 10], [8, 10, 0]]


def test_the_two_triangles_of_four_clusters():
    assert parse_distances("1 2 3\n4 5\n6", 4) == parse_distances("1\n2 4\n3 5 6", 4)


def test_ambiguity_gets_a_message():
    with pytest.raises(InputError, match="one number or two"):
        parse_centroids("1,0\n7,2")
    with pytest.raises(InputError, match="one row a line"):
        parse_distances("1 2 3 4 5 6", 4)
    with pytest.raises(InputError, match="differ in length"):
        parse_centroids("1 0\n7")


@pytest.mark.parametrize(
    ("scatters", "distances"),
    [
        ("S1 = 1, S2 = 2, S3 = 3", "M12 = 4, M23 = 10, M13 = 5"),
        ("1 2 3", "d(2,3) = 10\nd(1, 2) = 4\nd(3,1) = 5"),
        ("S_A = 1, S_B = 2, S_C = 3", "BC = 10, AB = 4, AC = 5"),
        ("oak: 1, ash: 2, elm: 3", "d(ash, elm) = 10, d(oak, ash) = 4, d(oak, elm) = 5"),
        ("Cluster 1: 1, Cluster 2: 2, Cluster 3: 3", "  A B C\nA 0 4 5\nB 4 0 10\nC 5 10 0"),
        ("1 2 3", "B: 4\nC: 5 10"),
    ],
)
def test_named_distances_go_to_their_pairs(scatters, distances):
    assert parse_summary(scatters, "", distances) == ([1, 2, 3], None, [[0, 4, 5], [4, 0, 10], [5, 10, 0]])


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (("B = 2, A = 1, C = 3", "0, 5, 9"), "order of their names"),
        (("S₃ = 3, S₁ = 1, S₂ = 2", "0, 5, 9"), "order of their names"),
        (("1 2 3", "mu3 = (9,9)\nmu1 = (0,0)\nmu2 = (3,4)"), "order of their names"),
        (("σ₁² = 4, σ₂² = 9", "", "10"), "square roots"),
        (("Var1 = 4, Var2 = 9", "", "10"), "square roots"),
        (("1 2", "", "d² = 25"), "square roots"),
        (("1 2", "", "distance_between_the_two_centroids_of_A_and_B = 4"), "is not a number"),
        (("1 2", "x: 0 3\ny: 1 5"), "one centroid a line"),
        (("oak: 1, ash: 2", "ash: (0, 1)\noak: (4, 5)"), "same names"),
        (("1 2 3", "", "M12 = 4, M13 = 5"), "2 and 3 is missing"),
        (("1 2 3", "", "M12 = 4, M21 = 5, M13 = 5"), "repeats a pair"),
        (("1 2 3", "", "M12 = 4, M14 = 5, M13 = 5"), "“M14” names no two"),
        (("1 2 3", "", "B A C\nB 0 4 5\nA 4 0 9\nC 5 9 0"), "order of their names"),
    ],
)
def test_names_are_never_ignored(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_summary(*typed)
