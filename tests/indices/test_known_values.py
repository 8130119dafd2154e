from fractions import Fraction

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_iris

from dbviz.indices import calinski_harabasz, davies_bouldin, from_summary, reference, silhouette

LINE = [[0], [2], [4], [6], [8], [10]]
CORNERS = [[0, 0], [2, 0], [6, 0], [8, 0], [0, 8], [2, 8]]
PAIRS = np.array([0, 2, 10, 12])


@pytest.mark.parametrize(
    ("points", "labels", "expected"),
    [(LINE, "aaabbb", "4/9"), (LINE, "aabbcc", "1/2"), (LINE, "aaaaab", "2/5"), (CORNERS, "aabbcc", "11/36")],
)
def test_the_index_and_its_exact_reference(points, labels, expected):
    assert davies_bouldin(points, list(labels)).score == approx(float(Fraction(expected)), rel=1e-15)
    exact = [[Fraction(x) for x in point] for point in points]
    assert reference.rebuild(exact, labels).index.score == Fraction(expected)


def test_intermediates():
    result = davies_bouldin(CORNERS, list("aabbcc"))
    assert result.centroids.tolist() == [[1, 0], [7, 0], [1, 8]]
    assert result.separation.tolist() == [[0, 6, 8], [6, 0, 10], [8, 10, 0]]
    assert result.ratios[0] == approx([0, 1 / 3, 1 / 4])
    assert result.worst_ratios == approx([1 / 3, 1 / 3, 1 / 4])
    assert (result.rivals.tolist(), result.worst_pair, result.shared_pairs) == ([1, 0, 0], (0, 1), ())


@pytest.mark.parametrize(("labels", "expected"), [("aaabbb", (13.5, 16, 54, 70)), ("aabbcc", (16, 6, 64, 70))])
def test_calinski_harabasz(labels, expected):
    result = calinski_harabasz(LINE, list(labels))
    assert (result.score, result.within, result.between, result.total) == approx(expected)


def test_summaries():
    assert from_summary([0.6, 1], separation=[[0, 8], [8, 0]]).score == approx(0.2)
    assert from_summary([1, 1, 1], centroids=[0, 5, 10]).score == approx(0.4)


@pytest.mark.parametrize(
    "points",
    [
        *(PAIRS + shift for shift in (0, 1.7e9, 1e15)),
        *(PAIRS * unit for unit in (1e-9, 1e-200, 1e200)),
        np.column_stack([PAIRS, np.full(4, 1e200)]),
    ],
)
def test_shifts_and_units_change_nothing(points):
    scores = [index(points, [0, 0, 1, 1]).score for index in (davies_bouldin, calinski_harabasz, silhouette)]
    assert scores == approx([1 / 5, 50, 79 / 99], rel=1e-13)


def test_noise():
    points, labels = [0, 1, 2, 10, 11, 12, -30, 40], [0, 0, 0, 1, 1, 1, -1, -1]
    for given in (labels, list(map(str, labels)), np.array(labels, float)):
        result = davies_bouldin(points, given)
        assert (result.score, result.noise_count) == (approx(2 / 15), 2)
    assert davies_bouldin(points, labels, noise=None).score == approx(7.92593, abs=1e-5)


@pytest.mark.parametrize(("p", "q", "expected"), [(2, 1, 0.7513707), (2, 2, 0.8442787)])
def test_iris(p, q, expected):
    assert davies_bouldin(*load_iris(return_X_y=True), p, q).score == approx(expected, abs=1e-7)


def test_iris_with_manhattan_separation():
    assert davies_bouldin(*load_iris(return_X_y=True), p=1).score == approx(0.4297418, abs=1e-7)


def test_the_reference_never_passes_off_a_root_as_a_fraction():
    assert reference.norm([Fraction(3, 7), Fraction(4, 7)]) == Fraction(5, 7)
    assert isinstance(reference.norm([Fraction(1), Fraction(1)]), float)
    assert isinstance(reference.norm([Fraction(10**20), Fraction(1)]), float)
