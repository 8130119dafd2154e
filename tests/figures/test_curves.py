import numpy as np
import pytest

import dbviz
from dbviz.figures.charts import curves
from tests.scenes import curve, scored


def test_the_curve_marks_the_minimum_and_the_current_k():
    figure = curves.curve(curve("iris"), "dbi", 3, partitions={3: scored("iris")})
    traces = {trace.name: trace for trace in figure.data}
    assert traces["dbi"].x == tuple(range(2, 11))
    assert traces["dbi"].y[:2] == pytest.approx((0.4042928, 0.6619715))
    assert (traces["pick"].x, figure.layout.shapes[0].x0) == ((2,), 3)
    assert np.mean(traces["worst_ratios"].y) == pytest.approx(0.6619715)
    assert set(traces) == {"worst_ratios", "dbi", "pick"}


def test_a_minimum_bought_with_noise_says_so():
    found = curve("moons&method=dbscan")
    share = next(trial.noise_share for trial in found.trials if trial.setting == found.best["dbi"])
    assert any(note.text.endswith(f"with {share:.0%} noise") for note in curves.curve(found).layout.annotations)


def test_the_notebooks_curve_is_the_sweeps():
    found = dbviz.sweep_k([0, 1, 2, 20, 21, 22, 40, 41, 42], range(2, 5))
    traces = {trace.name: trace for trace in dbviz.figures.index_curve(found, "silhouette").data}
    assert traces["silhouette"].y == pytest.approx(tuple(found.table["silhouette"]))
    assert traces["pick"].x == (3,)
