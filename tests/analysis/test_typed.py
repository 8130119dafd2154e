from fractions import Fraction

import pytest

from dbviz.analysis.typed import parse_centroids, parse_distances, parse_number, parse_scatters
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
