import numpy as np
import pytest

import dbviz

POINTS, LABELS = [0, 2, 10, 12, 99], ["<a>", "<a>", "b", "b", -1]


def test_a_result_is_a_number():
    indices = dbviz.davies_bouldin, dbviz.calinski_harabasz, dbviz.silhouette
    assert [float(index(POINTS, LABELS)) for index in indices] == pytest.approx([0.2, 50, 79 / 99])


def test_a_result_is_a_table():
    row = dbviz.davies_bouldin(POINTS, LABELS).table.loc["b"].to_dict()
    assert row == {"size": 2, "scatter": 1, "worst_rival": "<a>", "separation": 10, "worst_ratio": 0.2}


def test_a_result_shows_its_worst_pair_and_its_noise():
    shown = dbviz.davies_bouldin(POINTS, LABELS, q=2)._repr_html_()
    assert all(part in shown for part in ("index: 0.200", "q = 2", "Worst pair: &lt;a&gt; and b", "noise: 1 point"))
    assert "<a>" not in shown
    assert "share a centroid" in dbviz.davies_bouldin([-1, 1, -5, 5], [0, 0, 1, 1])._repr_html_()
    assert dbviz.davies_bouldin(np.arange(100), np.arange(100) // 2)._repr_html_().count("<tr>") == 12
