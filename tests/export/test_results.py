import io
import re

import numpy as np
import pandas as pd
import pytest

import dbviz
from dbviz.export import results
from dbviz.export.handout import handout
from dbviz.export.snippet import ROWS_FILE, snippet
from dbviz.export.tables import labelled_rows, safe_csv
from dbviz.figures.map.layout import MapOptions
from dbviz.reader import read_table, select
from dbviz.scene import edits
from dbviz.scene.scene import Scene
from tests.scenes import own_scene, scene, scored

TABLE = 'id;"x"");exit()#";y;group\n1;0,5;1;=a\n2;2,5;7;=a\n3;n/a;1;=a\n'
TABLE += "4;10,5;2;b\n5;12,5;9;b\n6;40;3;-1\n7;3;3;=a\nTotal;69;26;"


def run(code):
    names = {}
    exec(code, names)
    return names


@pytest.mark.parametrize(
    "query", ["iris", "wine&standardize=1&method=ward&p=inf&q=2", "static&keep_noise=1", "moons&method=dbscan"]
)
def test_the_snippet_for_a_preset_runs_alone(query):
    names = run(snippet(scene(query)))
    assert names["result"].score == scored(query).result.score
    if "sweep" in names:
        assert names["sweep"].table.set_index("k").dbi[3] == pytest.approx(names["result"].score)


@pytest.mark.parametrize(
    "settings", [{}, {"standardize": True}, {"method": "kmeans", "k": 3}, {"keep_noise": True, "q": 2}]
)
def test_the_snippet_for_own_data_runs_on_the_download(tmp_path, monkeypatch, settings):
    own = select(read_table(TABLE), features=[3, 2], labels="group")
    shown = Scene.of_data(own.dataset).but(**settings)
    monkeypatch.chdir(tmp_path)
    (tmp_path / ROWS_FILE).write_bytes(safe_csv(labelled_rows(own, shown.scored().partition)))
    assert run(snippet(shown, own))["result"].score == pytest.approx(shown.scored().result.score, rel=1e-12)


def test_an_edited_scene_reads_back_from_its_csv(tmp_path):
    edited = scene("static").on_board().edited(edits.Reshape(cluster=0, scale=1.7, turn=1)).scored()
    (tmp_path / "edited.csv").write_bytes(safe_csv(results.labelled_points(edited.dataset, edited.partition)))
    again = dbviz.load(tmp_path / "edited.csv", labels="cluster").dataset
    assert np.array_equal(again.points, edited.dataset.points)
    assert np.array_equal(again.partitions["cluster"].codes, edited.partition.codes)


def test_result_tables_hold_the_numbers_and_no_formula():
    shown = own_scene([0, 2, 10, 12], [0, 0, 1, 1], ["=1+1", "cluster"]).scored()
    clusters, ratios = (
        pd.read_csv(io.BytesIO(safe_csv(table(shown)))) for table in (results.per_cluster, results.ratio_matrix)
    )
    assert clusters.iloc[0].tolist() == ["'=1+1", 2, 1, "cluster", 10, 0.2, 1]
    assert ratios["'=1+1"].tolist() == pytest.approx([np.nan, 0.2], nan_ok=True)


def test_a_label_cannot_break_out_of_the_handout():
    label = "</script><img src=x>"
    page = handout(own_scene([0, 2, 10, 12], [0, 0, 1, 1], [label, "b"], [label]), MapOptions())
    assert "<img src=x" not in page
    assert "&lt;/script&gt;&lt;img src=x&gt;" in page
    assert not re.search(r"<(script|link)[^>]+(src|href)=\"http", page)
