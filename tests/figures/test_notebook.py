from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import dbviz
from dbviz import figures

SIX, THIRDS = np.array([0.0, 2, 4, 6, 8, 10]), list("aabbcc")
CLOUD = np.random.RandomState(0).normal(size=(6, 3))
DRAWINGS = ["ratio_map", "worst_ratio_bars", "pair_view"]


def words(svg):
    return " ".join(node.text or "" for node in ElementTree.fromstring(svg).findall(".//{*}text"))


@pytest.mark.parametrize("name", DRAWINGS)
@pytest.mark.parametrize(
    ("points", "labels", "options"),
    [
        (SIX, [1, 1, "1", "1", 2.5, 2.5], {}),
        (SIX, np.array([[True]] * 3 + [[False]] * 3), {}),
        (pd.Series(SIX), pd.Categorical(["<b>\0", "<b>\0", "", "", "$x$", "$x$"]), {}),
        (SIX * 1e-310, THIRDS, {}),
        (CLOUD * 1e-310, THIRDS, {}),
        (np.c_[SIX * 1e-310, np.full(6, 1e20)], THIRDS, {}),
        (CLOUD * 1e304, THIRDS, {"p": np.inf, "q": 3}),
        (np.zeros(6), THIRDS, {}),
        (SIX, [0, 0, 1, 1, -1, -1], {"noise": None}),
        (SIX, THIRDS, {"noise": "b"}),
    ],
)
def test_a_figure_takes_all_that_the_index_does(name, points, labels, options):
    score = dbviz.davies_bouldin(points, labels, **options).score
    svg = getattr(figures, name)(points, labels, **options).to_svg()
    assert ("undefined" if np.isinf(score) else f"{score:.3f}") in words(svg)
    assert "nan" not in svg


def test_labels_that_are_spelt_alike_stay_apart():
    drawn = figures.ratio_map(SIX, [1, 1, "1", "1", 2, 2])
    assert [drawn[f"name-{cluster}"].text for cluster in range(3)] == ["1", "2", "'1'"]


def test_the_bars_are_as_long_as_the_worst_ratios():
    drawn = figures.worst_ratio_bars([0, 2, 4, 6, 20, 22], THIRDS)
    lengths = np.array([drawn[f"bar-{cluster}"].attributes["width"] for cluster in range(3)])
    assert lengths / lengths[0] == pytest.approx([1, 1, 0.25], abs=0.001)


@pytest.mark.parametrize("name", [*DRAWINGS, "index_curve"])
def test_a_saved_figure_has_its_title_and_its_index(name, tmp_path):
    given = [dbviz.sweep_k(SIX, [3])] if name == "index_curve" else [SIX, THIRDS]
    figure = getattr(figures, name)(*given, title="Q1 <sales> & $costs$")
    figure.save(tmp_path / "a.svg")
    figure.save(str(tmp_path / "a.PNG"))
    svg = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert words(svg).startswith("Q1 <sales> & $costs$")
    assert "0.500" in words(svg)
    assert not any(newer in svg for newer in ("paint-order", "data-", "aria-"))
    assert np.array(Image.open(tmp_path / "a.PNG").convert("L"))[:70].min() < 80  # the title is drawn
    with pytest.raises(dbviz.InputError, match=r"\.svg, \.png"):
        figure.save(tmp_path / "a.pdf")


def test_a_pair_is_chosen_by_its_labels():
    points, labels = [0, 2, 4, 6, 20, 22], [7, 7, 0, 0, 1, 1]
    assert figures.pair_view(points, labels).title == "Clusters 0 and 7, to scale"
    drawn = figures.pair_view(points, labels, (7, 1))
    assert "(1.00 + 1.00) / 20.0 = 0.10" in drawn.summary
    assert {mark.text for mark in drawn.marks if mark.key.startswith("name-")} == {"7", "1"}
    for pair in [(7, 7), (7, 2), (7,), (7, 0, 1), 7]:
        with pytest.raises(dbviz.InputError, match="out of 0, 1 and 7"):
            figures.pair_view(points, labels, pair)
