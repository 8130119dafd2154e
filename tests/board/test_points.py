import re

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples

import dbviz
from dbviz.board import points
from dbviz.board.board import Board
from dbviz.export.results import labelled_rows
from dbviz.export.spreadsheet import safe_csv
from dbviz.figures.map.layout import MapOptions
from dbviz.scene import edits
from dbviz.scene.scene import Scene
from tests.scenes import scene

SHOPS = "shop,x,y,cluster\n<Ash>,0,0,a\nBirch,n/a,0,a\nCedar,2,0,a\nDeal,7,0,a\nElm,10,0,b\nFir,12,0,b\nGum,11,1,b\n"


@pytest.fixture
def shops(tmp_path):
    (tmp_path / "shops.csv").write_text(SHOPS)
    return dbviz.load(tmp_path / "shops.csv", labels="cluster")


def heading(shown, row, table):
    return re.search("<b>(.*?)</b>", points.card(Board(shown, MapOptions()), row, table.identify)["html"])[1]


def test_a_point_keeps_its_row_and_name_through_gaps_and_edits(shops):
    shown = Scene.of_data(shops.dataset)
    assert [heading(shown, row, shops) for row in (0, 1)] == ["Row 1, &lt;Ash&gt;, in a", "Row 3, Cedar, in a"]
    assert "line of the file</dt><dd>4<" in points.card(Board(shown, MapOptions()), 1, shops.identify)["html"]
    shown = shown.on_board().edited(edits.Brush(stroke=((0, 0),), reach=1, cluster=None))
    shown = shown.edited(edits.Paint(stroke=((5, 9),), points=2, spread=1))
    assert [heading(shown, row, shops) for row in (0, 5)] == ["Row 3, Cedar, in a", "Added by hand, in C"]


def test_the_most_doubtful_row_is_first(shops):
    first, *_ = points.doubtful(Board(Scene.of_data(shops.dataset), MapOptions()), shops.identify)
    assert first["cells"] == ["4 (Deal)", "a: 4.00", "b: 4.01"]


def test_a_doubtful_row_outside_the_drawn_sample_still_has_its_place():
    board = Board(scene("custom&points=20000"), MapOptions())
    found = [row["point"] for row in points.doubtful(board, None)]
    assert not np.isin([point["row"] for point in found], board.layout.rows).all()
    for point in found:
        at = board.layout.viewport.units(complex(*point["at"]))
        assert at == pytest.approx(board.scored.dataset.points[point["row"]])


def test_exported_rows_say_how_each_sits_and_read_back_the_same(shops, tmp_path):
    shown = Scene.of_data(shops.dataset)
    table, result = labelled_rows(shown, shops, judged=True), shown.scored().result
    kept = table.drop(index=1)
    assert kept["distance to centroid"].tolist()[:3] == [3, 1, 4]
    assert kept["share of the index"].sum() == pytest.approx(result.score)
    assert kept["silhouette width"].tolist() == pytest.approx(silhouette_samples(shops.dataset.points, list("aaabbb")))
    assert "".join(kept["nearest other cluster"]) == "bbbaaa"
    (tmp_path / "rows.csv").write_bytes(safe_csv(table))
    again = dbviz.load(tmp_path / "rows.csv")
    assert (again.dataset.features, again.table.default_label.startswith("cluster")) == (("x", "y"), True)
