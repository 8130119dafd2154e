from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

from dbviz.choose_k import comparison, cross_table, stability, sweep, verdict
from dbviz.datasets.dataset import Partition
from dbviz.figures.charts import curves
from dbviz.scene.scene import Scene
from tests.scenes import curve, own_scene, scene, scored


def test_each_entry_has_scikit_learns_values():
    iris = scene("iris&k=3")
    for entry in comparison.compare(iris):
        codes, species = entry.scored.partition.codes, iris.dataset.partitions["Species"].codes
        points, kept = iris.dataset.points[codes >= 0], codes[codes >= 0]
        assert entry.agreement == pytest.approx(metrics.adjusted_rand_score(species, codes))
        assert entry.calinski_harabasz == pytest.approx(metrics.calinski_harabasz_score(points, kept))
        assert entry.silhouette == pytest.approx(metrics.silhouette_score(points, kept))


def test_the_verdict_gives_the_rand_index_of_the_pick_and_of_the_closest():
    partitions = {k: scored(f"iris&k={k}") for k in (2, 3, 4)}
    text = verdict.against_labels(curve("iris"), partitions, "Species", scene("iris").dataset.partitions["Species"])
    assert text.endswith("is 0.54 at k = 2, and highest at k = 3: 0.73.")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        (
            "wine",
            "Single linkage is flattered by a one-point cluster, which has no scatter: the sizes are 172, 5 and 1",
        ),
        ("wine", "The lowest with no such help is Average linkage, at 0.428."),
        ("outlier&k=2", "Complete linkage and Single linkage are flattered by a one-point cluster"),
        ("iris&k=5", "DBSCAN is flattered by leaving out"),
    ],
)
def test_a_flattered_winner_is_named(query, words):
    assert words in " ".join(verdict.flattered(comparison.compare(scene(query))))


def test_a_fair_winner_gets_no_warning():
    assert verdict.flattered(comparison.compare(scene("three-corners"))) == []


def test_clusters_are_counted_against_labels():
    counts = cross_table.cross_count(scored("iris&k=3"), "Species")
    assert counts.labels == ["setosa", "versicolor", "virginica"]
    assert sorted(counts.cells.tolist()) == [[0, 2, 36], [0, 48, 14], [50, 0, 0]]


def test_every_point_is_counted_once_even_noise_gaps_and_the_rarest_labels():
    codes = np.r_[np.arange(22), 21, -1, -1, -1]
    labels = Partition(codes, tuple(f"n{code}" for code in range(22)), gaps=np.arange(26) == 25)
    data = replace(own_scene([*range(25), 99]).dataset, partitions={"many": labels})
    counts = cross_table.cross_count(Scene.of_data(data).at(2).scored(), "many")
    assert counts.labels[-4:] == ["n21", "2 more", "noise", "no label"]
    assert counts.cells[:, -4:].tolist() == [[2, 2, 2, 0], [0, 0, 0, 1]]
    assert counts.cells.sum() == 26


def test_dbscan_is_resampled_at_the_same_density(monkeypatch):
    asked, trial = set(), sweep.trial
    plan = sweep.Plan.of(scene("three-blobs&method=dbscan&min_samples=20"))
    plan = replace(plan, fits=plan.fits[3:8:2])
    whole = sweep.run(plan)
    monkeypatch.setattr(sweep, "trial", lambda data, fit, how: asked.add(fit.min_samples) or trial(data, fit, how))
    spread = stability.resample(plan)
    assert asked == {stability.SHARE * 20}
    assert sum(spread.wins) == stability.RESAMPLES
    assert list(np.add(spread.low, spread.high) / 2) == pytest.approx([t.dbi for t in whole.trials], rel=0.04)


def test_the_other_charts_draw_the_sweeps_own_numbers():
    found = curve("moons&method=dbscan")
    assert curves.clusters_found(found).data[0].y == tuple(found.table.clusters)
    assert curves.noise_share(found).data[0].y == pytest.approx(tuple(100 * found.table.noise_share))
    spread = stability.Stability(9, [2, 3], [0.1, 0.2], [0.3, 0.4], [15, 5])
    band = {trace.name: trace.y for trace in curves.curve(curve("iris"), stability=spread).data}
    assert (band["low"], band["high"], curves.wins(spread, "k").data[0].y) == ((0.1, 0.2), (0.3, 0.4), (15, 5))


def test_a_winner_that_sets_two_stragglers_apart_is_named():
    points = np.r_[np.random.RandomState(0).uniform(0, 10, 400), 15, 15.1]
    notes = verdict.flattered(comparison.compare(own_scene(points).with_k(2)))
    assert "flattered by setting a few stragglers apart: the sizes are 400 and 2" in " ".join(notes)


def test_the_settings_of_a_table_name_its_rows_and_features():
    shown = own_scene([[0, 1], [2, 1], [9, 0], [9, 3]], features=["age", "spend"])
    assert verdict.setting(shown, "k-means") == "Own · 4 rows of age and spend · k-means"
