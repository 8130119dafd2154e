import numpy as np
import pytest
from pytest import approx
from sklearn import metrics

from dbviz.indices import (
    calinski_harabasz,
    davies_bouldin,
    moved,
    point_shares,
    reference,
    silhouette,
    silhouettes,
)


@pytest.fixture(params=[(40, 1, 7), (90, 2, 2), (200, 3, 12), (150, 40, 4)], ids=str)
def data(request):
    n, d, k = request.param
    random = np.random.RandomState(n)
    labels = random.permutation(np.arange(n) % k)
    # Multiples of 1/4 survive even the largest shift below.
    return np.round(random.normal(0, 40, (k, d))[labels] + random.normal(0, 20, (n, d))) / 4, labels


def scores(points, labels):
    return [index(points, labels).score for index in (davies_bouldin, calinski_harabasz, silhouette)]


def test_agrees_with_scikit_learn(data):
    theirs = metrics.davies_bouldin_score, metrics.calinski_harabasz_score, metrics.silhouette_score
    assert scores(*data) == approx([index(*data) for index in theirs], rel=1e-9)


def test_invariance(data):
    points, labels = data
    random = np.random.RandomState(0)
    rotation = np.linalg.qr(random.normal(size=(points.shape[1],) * 2))[0]
    order = random.permutation(len(points))
    expected = approx(scores(points, labels), rel=1e-11)
    for changed in (points + 1.7e9, points - 1e14, points * 1e-200, points * 1e200, points @ rotation):
        assert scores(changed, labels) == expected
    assert scores(points[order], labels[order]) == expected
    assert scores(points, 10**9 - 7 * labels) == expected
    assert scores(points, [f"group {label}" for label in labels]) == expected


@pytest.mark.parametrize(("p", "q"), [(2, 1), (2, 2), (1, 3), (1.5, 2.5), (np.inf, 1), (5000, 5000)])
@pytest.mark.parametrize("shift", [0, 1e12])
def test_equals_the_reference(data, p, q, shift):
    points, labels = data[0] + shift, data[1] - 1 + (data[1].max() == 1)
    fast, slow = davies_bouldin(points, labels, p, q), reference.rebuild(points.tolist(), labels.tolist(), p, q)
    for field in ("scatter", "separation", "ratios", "rivals", "worst_ratios", "score"):
        assert getattr(fast, field) == approx(np.array(getattr(slow.index, field), float), rel=1e-10)
    assert vars(calinski_harabasz(points, labels)) == approx(vars(slow.variance), rel=1e-10)


def test_many_blocks_of_rows_and_of_centroids():
    random = np.random.RandomState(1)
    for n, d, k in [(40_000, 3, 4), (1_000, 20, 150)]:
        points, labels = random.normal(size=(n, d)), np.arange(n) % k
        assert davies_bouldin(points, labels).score == approx(metrics.davies_bouldin_score(points, labels))


@pytest.mark.parametrize("p", [1, 2, 3, np.inf])
def test_the_landscape_is_what_moving_the_points_gives(data, p):
    points, labels = data
    result = davies_bouldin(points, labels, p)
    targets = np.vstack([np.random.RandomState(2).normal(0, 10, (5, points.shape[1])), result.centroids[:2]])
    land = moved(result, 1, targets)
    for row, target in enumerate(targets):
        after = davies_bouldin(points + np.outer(labels == 1, target - result.centroids[1]), labels, p)
        assert (land.scores[row], land.worst_ratios[row]) == approx((after.score, after.worst_ratios[1]))
        assert land.rivals[row] == after.rivals[1]


def test_shares_add_up_to_the_index(data):
    points, labels = data[0], np.where(np.arange(len(data[1])) < 3, -1, data[1])
    result = davies_bouldin(points, labels)
    shares = point_shares(points, labels, result)
    assert shares.sum() == approx(result.score)
    assert not shares[:3].any()


def test_one_pass_serves_partitions_with_different_noise(data):
    points, random = data[0], np.random.RandomState(3)
    labelings = [data[1], *(random.randint(-1, k, len(points)) for k in (2, 5, 20))]
    for labels, result in zip(labelings, silhouettes(points, labelings), strict=True):
        kept = labels != -1
        assert result.samples[kept] == approx(metrics.silhouette_samples(points[kept], labels[kept]), abs=1e-7)
        assert np.isnan(result.samples[~kept]).all()


def test_the_estimate_keeps_and_weights_small_clusters():
    labels = np.repeat([0, 1, 2, 3], [6000, 4000, 200, 1])
    points = np.random.RandomState(4).normal(size=len(labels)) + np.array([0, 1, 500, 900])[labels]
    estimate = silhouette(points, labels)
    assert estimate.is_estimate
    assert not np.isnan(estimate.samples[labels >= 2]).any()
    assert estimate.score == silhouette(points, labels).score != silhouette(points, labels, seed=1).score
    nearly_all = silhouette(points, np.where(np.arange(len(labels)) % 45 == 1, -1, labels))
    assert not nearly_all.is_estimate
    assert estimate.score == approx(nearly_all.score, abs=0.012)
