import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.cluster import KMeans
from sklearn.datasets import load_iris, load_wine
from sklearn.mixture import GaussianMixture

import dbviz
from dbviz.choose_k import stability, sweep, verdict
from dbviz.choose_k.report import Report
from dbviz.choose_k.rule import Candidate, choose
from dbviz.reader import read_table, select
from dbviz.scene.scene import Scene
from tests.scenes import curve, own_scene, scene, scored

SPENDING = np.random.RandomState(3).lognormal(6, 1.3, (300, 4))


def judged(query):
    return Report.of(scene(query)).verdict


@pytest.mark.parametrize(
    ("candidates", "position"),
    [
        ([Candidate(0.5, [95, 5], 1)], 0),
        ([Candidate(0.5, [96, 4], 1)], None),
        ([Candidate(0.5, [990, 10], 1), Candidate(0.4, [991, 9], 1)], 0),
        ([Candidate(0.89, [50, 50], 1)], 0),
        ([Candidate(0.91, [50, 50], 1)], None),
        ([Candidate(0.5, [50, 50], 0.5), Candidate(0.7, [30, 30, 40], 1)], 1),
        ([Candidate(0.2, [10, 10], noise=80), Candidate(0.9, [50, 50])], 1),
        ([Candidate(0.44, [3, 3]), Candidate(0.4, [5, 1])], 1),
        ([Candidate(np.inf, [50, 50]), Candidate(np.nan, [])], None),
    ],
)
def test_the_rule(candidates, position):
    assert choose(candidates) == position


@pytest.mark.parametrize(
    ("query", "k", "lowest"),
    [
        ("five-clusters", 5, 5),
        ("three-blobs&method=single", 3, 3),
        ("uniform", None, 4),
        ("iris", 2, 2),
        ("wine&standardize=0", None, 7),
        ("wine&standardize=1", 3, 3),
        ("over-split", 3, 34),
        ("outlier", None, 2),
        ("six-points", 2, 2),
        ("moons&method=dbscan", 0.09, 0.054),
    ],
)
def test_it_names_a_k_or_none_and_still_gives_the_lowest_index(query, k, lowest):
    assert (judged(query).k, curve(query).best["dbi"]) == (k, lowest)
    assert f"is {scene(query).at(lowest).scored().result.score:.3f}, at " in judged(query).evidence[0]
    assert f" = {lowest}," in judged(query).evidence[0]


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("uniform", "No k from 2 to 10 does clearly better than data with no clusters."),
        ("uniform&k_min=4&k_max=4", "k = 4 does not do clearly better"),
        ("three-blobs", "k = 3, which does clearly better than data with no clusters. The other indices agree."),
        ("iris", "not a certain choice: Calinski–Harabasz prefers k = 3."),
        ("moons", "within 3% of it at k = 8 and 10"),
        ("moons&method=dbscan", "eps = 0.09. Where another index disagrees, it prefers a result that sets rows apart."),
        ("rings", "no larger k was tried"),
        ("three-blobs&k_min=3", "no smaller k was tried"),
        ("three-corners", "it has a one-point cluster"),
        ("outlier", "each one that was tried sets a few rows apart"),
    ],
)
def test_the_headline_holds_every_doubt(query, words):
    assert words in judged(query).headline


def test_rows_that_are_set_apart_are_named_with_a_remedy():
    far = scene("outlier").dataset.points[:, 0].argmax()
    assert f"(row {far + 1})" in judged("outlier").text
    assert "take them out" in judged("outlier").remedy
    assert judged("over-split").remedy == ""
    skewed = own_scene(SPENDING).but(standardize=True)
    report = Report.of(skewed, identify=lambda point: (point + 10, 0, f"shop {point}"))
    row = report.sweep.ranked("dbi")[0].tiny_rows[0]
    assert f"row {row + 11} “shop {row}”" in report.verdict.text
    blobs = scene("three-blobs").dataset.points
    assert "a few rows lie far from the rest" in dbviz.sweep_k(np.r_[blobs, [[40, 0]]], [3, 4]).verdict.headline
    assert "log and standardise" in report.verdict.remedy


def test_noise_is_charged_for_unless_it_is_scored():
    result = scored("moons&method=dbscan&eps=0.09").result
    assert f"{result.score:.3f}, which counts as {result.charged_score:.3f}" in judged("moons&method=dbscan").text
    assert "counts as" not in judged("moons&method=dbscan&keep_noise=1").text


def test_resampling_is_weighed_once_it_has_run():
    for query, k in [("three-blobs&k_max=4", 3), ("uniform&k_max=4", None)]:
        spread = stability.resample(sweep.Plan.of(scene(query)))
        assert spread.wins_of(k) == stability.RESAMPLES
        assert "in 20 of 20 resamples" in Report.of(scene(query), spread).verdict.text
    shaky = stability.Stability(192, [2, 3], [0, 0], [1, 1], [3] * 8 + [2] * 12)
    assert "chosen in only 8 of 20 resamples" in Report.of(scene("three-blobs"), shaky).verdict.headline


def test_the_report_and_the_table_carry_the_facts():
    report = Report.of(scene("iris&standardize=1&q=2&seed=4&k_max=6"))
    low, high = report.sweep.yardstick.at(2)
    for fact in (
        "150 rows and 4 standardised features",
        report.scene.dataset.features[3],
        "k-means (best of 10 starts, seed 4) with k from 2 to 6",
        "p = 2, q = 2",
        f"{low:.3f} to {high:.3f} at k = 2",
        report.verdict.headline,
    ):
        assert fact in report.paragraph
    [row] = report.table[report.table.is_chosen].itertuples()
    assert (row.k, row.no_clusters_low, row.no_clusters_high, row.smallest_cluster) == (2, low, high, 50)
    assert (row.rows, row.scaling, row.convention) == ("150", "standardised", "p = 2, q = 2")
    assert row.verdict == report.verdict.text


def test_the_report_counts_the_rows_that_could_not_be_used():
    table = read_table("x,y\n0,1\n1,0\n2,\n9,8\n8,9\n,3\n7,7")
    report = Report.of(Scene.of_data(select(table).dataset))
    assert "has 5 rows" in report.paragraph
    assert "leaves out 2 rows" in report.paragraph
    assert set(report.table.rows_left_out) == {"2"}


def test_values_that_are_missing_are_noted():
    assert verdict.notes(curve("three-blobs")) == []
    assert "There is no score at k = 4 and 5." in " ".join(verdict.notes(dbviz.sweep_k([0, 2, 10, 12], range(2, 6))))


def test_python_gives_the_pages_verdict():
    assert dbviz.sweep_k(load_iris().data).verdict == judged("iris")
    assert dbviz.sweep_k(load_wine().data, standardize=True).verdict == judged("wine&standardize=1")


def test_the_verdict_waits_for_first_use_and_is_of_the_points_as_they_were(monkeypatch):
    points = load_iris().data.copy()
    with monkeypatch.context() as patched:
        patched.delattr("dbviz.choose_k.yardstick.score_clouds")
        found = dbviz.sweep_k(points)
        assert found.best["dbi"] == 2
    points[:] = 0
    assert pickle.loads(pickle.dumps(found)).verdict == judged("iris")


def test_an_estimator_gets_a_verdict_too():
    mixture = GaussianMixture()
    assert dbviz.sweep_k(scene("uniform").dataset.points, range(2, 6), mixture).verdict.k is None
    assert dbviz.sweep_k(scene("three-blobs").dataset.points, range(2, 6), mixture).verdict.k == 3


@pytest.mark.parametrize("method", ["kmeans", KMeans(n_init=10)])
def test_labels_are_those_that_were_scored(method):
    found = dbviz.sweep_k(SPENDING, range(1, 5), method)
    assert dbviz.davies_bouldin(SPENDING, found.labels(3)).score == found.table.dbi[2]
    for k in (1, 9, None):
        with pytest.raises(dbviz.InputError, match="labels for k = 2, 3 and 4"):
            found.labels(k)


def test_logs_are_standardised_and_a_negative_feature_is_named():
    expected = dbviz.sweep_k(np.log(SPENDING), [3], standardize=True).table.dbi[0]
    assert dbviz.sweep_k(SPENDING, [3], log=True).table.dbi[0] == pytest.approx(expected)
    with pytest.warns(UserWarning, match="“profit” has negative values"):
        dbviz.sweep_k(pd.DataFrame({"sales": SPENDING[:, 0], "profit": SPENDING[:, 1] - 500}), [3], log=True)


def test_a_notebook_shows_the_verdict_and_the_table_and_names_rows_as_the_frame_does():
    frame = pd.DataFrame(scene("outlier").dataset.points, index=[f"<i>{row}" for row in range(51)])
    found = dbviz.sweep_k(frame, range(2, 5))
    assert "X.loc['<i>50']" in found.verdict.text
    assert "X[50]" in dbviz.sweep_k(frame.to_numpy(), [2]).verdict.text
    assert repr(found).startswith(found.verdict.headline)
    html = found._repr_html_()
    assert html.index(found.verdict.headline) < html.index(f"<td>{found.table.dbi[1]:.3f}</td>")
    assert "<i>" not in html


def test_a_column_of_zeros_and_ones_is_named_in_the_headline():
    random = np.random.default_rng(0)
    points = np.column_stack([random.normal(size=(300, 2)), random.integers(0, 2, 300)])
    assert "“feature 3” divide the rows by themselves" in dbviz.sweep_k(points, standardize=True).verdict.headline


def test_a_few_rows_of_noise_get_the_lowest_index_and_no_best_choice():
    headline = dbviz.sweep_k(np.random.default_rng(0).normal(size=(25, 2))).verdict.headline
    assert headline.startswith("The index is lowest at k = ")
    assert "too few to tell" in headline
