import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_iris

from dbviz.explain.cross_check import cross_check

PAIRS, LABELS = np.array([0, 2, 10, 12]), [0, 0, 1, 1]


def test_agreement_needs_no_reason():
    check = cross_check(*load_iris(return_X_y=True))
    assert [check.ours, check.reference, check.scikit_learn] == approx([0.7513707] * 3)
    assert check.reasons == () and check.agreement.endswith("also give 0.751371.")
    assert cross_check(PAIRS, LABELS, p=1).reasons == ()  # with one feature, p changes nothing


@pytest.mark.parametrize(
    ("points", "labels", "q", "causes"),
    [
        ([-1, 1, -5, 5], LABELS, 1, ["share a centroid"]),
        (PAIRS + 1.7e9, LABELS, 1, ["loses digits"]),
        (PAIRS * 1e-9, LABELS, 1, ["loses digits"]),
        ([0, 1, 5, 10, 12, -30, 40], [0, 0, 0, 1, 1, -1, -1], 2, ["q = 1", "2 noise points"]),
    ],
)
def test_each_difference_gets_its_reason(points, labels, q, causes):
    check = cross_check(points, labels, q=q)
    assert check.reference == approx(check.ours) and not check.agreement
    assert all(cause in reason for cause, reason in zip(causes, check.reasons, strict=True))


def test_an_unexplained_difference_says_so(monkeypatch):
    monkeypatch.setattr("sklearn.metrics.davies_bouldin_score", lambda *_: 0.3)
    assert "no known cause" in cross_check(PAIRS, LABELS).reasons[0]


def test_the_slow_pass_has_a_limit(monkeypatch):
    monkeypatch.setattr("dbviz.explain.cross_check.REFERENCE_CELLS", 5)
    check = cross_check(PAIRS, LABELS)
    assert check.reference is None
    assert "not run" in check.reasons[0]
