import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from dbviz.errors import InputError
from dbviz.indices import calinski_harabasz, davies_bouldin, from_summary, point_shares, silhouette

POINTS, LABELS = [0, 2, 10, 12], [0, 0, 1, 1]


def test_a_shared_centroid_is_undefined():
    result = davies_bouldin([-1, 1, -5, 5], LABELS)
    assert (result.score, result.guarded_score, result.shared_pairs) == (np.inf, 0, ((0, 1),))
    three = davies_bouldin([-1, 1, -5, 5, 9, 11], [*LABELS, 2, 2])
    assert three.guarded_score == approx((0.2 + 0.6 + 0.6) / 3)


@pytest.mark.parametrize("centre", [0, 0.3, 170, 1e6, 1.7e9])
@pytest.mark.parametrize("count", [12, 20_000])
def test_perfect_rings_share_a_centroid_anywhere(centre, count):
    angles = np.arange(count) * 2 * np.pi / count
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    assert davies_bouldin(np.vstack([ring, 3 * ring]) + centre, np.repeat([0, 1], count)).score == np.inf


def test_a_far_outlier_does_not_blur_the_other_clusters():
    assert davies_bouldin([*POINTS, 1e30], [*LABELS, 2]).score == approx(0.4 / 3)


def test_duplicates_have_no_scatter():
    points, labels = [0.1] * 7 + [0.7] * 7, [0] * 7 + [1] * 7
    result = davies_bouldin(points, labels, q=3)
    assert (result.score, result.rivals.tolist()) == (0, [1, 0])
    assert (calinski_harabasz(points, labels).score, silhouette(points, labels).score) == (np.inf, 1)
    assert silhouette([5] * 4, LABELS).score == 0


@pytest.mark.parametrize("unit", [1, 0.1, 0.3, 0.7, 1e-9, np.pi])
def test_the_first_of_a_tie_is_reported(unit):
    result = davies_bouldin(np.arange(1, 13, 2) * unit, [0, 0, 1, 1, 2, 2])
    assert (result.rivals.tolist(), result.worst_pair) == ([1, 0, 1], (0, 1))


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ([7, 7, 3, 3], [3, 7]),
        ([4, 4, 0, 0], [0, 4]),
        ([0.5, 0.5, 2.0, 2.0], [0.5, 2]),
        ([True, True, False, False], [False, True]),
        (np.array([200, 200, 1, 1], np.uint8), [1, 200]),
        (["b", "b", 1, 1], [1, "b"]),
        (pd.Series(list("bbaa")), ["a", "b"]),
        (pd.Categorical(list("bbaa"), list("abc")), ["a", "b"]),
        (pd.DataFrame({"label": LABELS}), [0, 1]),
    ],
)
def test_labels_are_kept_as_given(labels, expected):
    result = davies_bouldin(pd.DataFrame({"x": POINTS}), labels)
    assert (result.labels.tolist(), result.score) == (expected, approx(0.2))


@pytest.mark.parametrize("index", [davies_bouldin, calinski_harabasz, silhouette])
@pytest.mark.parametrize(
    ("points", "labels", "message"),
    [
        (POINTS, [0] * 4, "only one cluster"),
        (POINTS, [-1] * 4, "none once the noise"),
        (POINTS, [0, 1, 2, 3], "fewer clusters than points"),
        (POINTS, [0, 1], "4 rows but 2 labels"),
        ([], [], "no rows"),
        ([[0, 1], [2]], [0, 1], "same length"),
        ([0, 2, np.nan, 12], LABELS, "NaN.* row 3, column 1"),
        ([*POINTS, np.inf], [*LABELS, -1], "infinite value in row 5"),
        ([0, "two", 10, 12], LABELS, "not a number in row 2"),
        (POINTS, [0, 0, np.nan, 1], "row 3 .* missing"),
        (POINTS, ["a", np.nan, "b", "b"], "row 2 .* missing"),
        (POINTS, ["a", "a", "b", None], "row 4 .* missing"),
        (POINTS, pd.Series(["a", None, "b", "b"], dtype="string"), "row 2 .* missing"),
    ],
)
def test_bad_input_is_named(index, points, labels, message):
    with pytest.raises(InputError, match=message):
        index(points, labels)


@pytest.mark.parametrize("orders", [{"p": 0.5}, {"p": np.nan}, {"q": np.inf}, {"q": 0}, {"p": "2"}])
def test_bad_orders(orders):
    with pytest.raises(InputError, match="at least 1"):
        davies_bouldin(POINTS, LABELS, **orders)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"scatter": [1, -1], "centroids": [0, 1]}, "Scatter 2 is negative"),
        ({"scatter": [1, 1]}, "either"),
        ({"scatter": [1, 1], "centroids": [0, 1, 2]}, "2 centroids are needed"),
        ({"scatter": [1, 1], "separation": [[0, 1], [2, 0]]}, "row 1, column 2 differs"),
        ({"scatter": [1, 1], "separation": [[1, 1], [1, 0]]}, "must be 0"),
    ],
)
def test_bad_summaries(given, message):
    with pytest.raises(InputError, match=message):
        from_summary(**given)


@pytest.mark.parametrize(("points", "q", "message"), [(POINTS, 2, "q is 1"), ([-1, 1, -5, 5], 1, "undefined")])
def test_shares_exist_only_for_a_defined_index_at_q_1(points, q, message):
    with pytest.raises(InputError, match=message):
        point_shares(points, LABELS, davies_bouldin(points, LABELS, q=q))


def test_results_are_read_only():
    with pytest.raises(ValueError, match="read-only"):
        davies_bouldin(POINTS, LABELS).ratios[0, 1] = 0


def test_importing_is_light():
    code = "import sys, dbviz.indices; print({'sklearn', 'pandas', 'scipy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
