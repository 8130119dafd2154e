import io

import numpy as np
import pandas as pd
import pytest

import dbviz
from dbviz.datasets.scaling import Scaling
from dbviz.export import results
from dbviz.export.snippet import ROWS_FILE, snippet
from dbviz.export.spreadsheet import safe_csv
from dbviz.reader import read_table, select
from dbviz.scene import edits
from dbviz.scene.scene import Scene
from tests.scenes import own_scene, scene, scored

TABLE = 'id;"x"");exit()#";y;group\n1;0,5;1;=a\n2;2,5;7;=a\n3;n/a;1;=a\n'
TABLE += "4;10,5;2;b\n5;12,5;9;b\n6;40;3;-1\n7;3;3;=a\n8;0;0;\nTotal;69;26;"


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


CHANGES = {
    "none": lambda shown: shown,
    "standardised": lambda shown: shown.with_scaling(Scaling.STANDARDISED),
    "logged": lambda shown: shown.with_scaling(Scaling.LOGGED),
    "k-means": lambda shown: shown.using("kmeans").with_k(3),
    "noise kept": lambda shown: shown.but(keep_noise=True, q=2),
    "moved, then k-means": lambda shown: shown.on_board().edited(edits.Move(cluster=0, to=(9, 4))).using("kmeans"),
    "erased and painted": lambda shown: (
        shown.with_scaling(Scaling.STANDARDISED)
        .on_board()
        .edited(edits.Erase(rows=(0,)))
        .edited(edits.Add(cluster=None, at=((5, 5), (6, 7))))
        .edited(edits.Delete(cluster=1))
    ),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_the_download_and_its_snippet_give_the_index_on_screen(tmp_path, monkeypatch, change):
    own = select(read_table(TABLE), features=[3, 2], labels="group")
    shown = change(Scene.of_data(own.dataset))
    expected = pytest.approx(shown.scored().result.score, rel=1e-12)
    monkeypatch.chdir(tmp_path)
    for table in (own, None):
        (tmp_path / ROWS_FILE).write_bytes(safe_csv(results.labelled_rows(shown, table, judged=True)))
        assert run(snippet(shown, table))["result"].score == expected
        again = dbviz.load(ROWS_FILE, labels="cluster").dataset
        assert dbviz.davies_bouldin(again.points, again.partitions["cluster"].codes, q=shown.q).score == expected


def opened(content):
    table = read_table(content)
    own = select(table, labels=table.default_label)
    return Scene.of_data(own.dataset), own


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_a_download_that_is_loaded_and_saved_again_gains_no_column(change):
    shown, own = opened(TABLE)
    first = results.labelled_rows(change(shown), own, judged=True)
    shown, own = opened(safe_csv(first))
    assert not any(finding.doubt for finding in own.table.findings.values())
    assert len(results.labelled_rows(shown, own, judged=True).columns) == len(first.columns)


@pytest.mark.parametrize("features", [["a", "b"], ["a", "b", "c", "id"]])
def test_a_download_opens_on_the_features_that_were_chosen(features):
    table = read_table("id,a,b,c\n1,0.5,1.5,70.5\n2,1.5,2.5,3.5\n3,9.5,8.5,41.5\n4,8.5,6.5,9.5\n5,7.5,7.5,\n")
    own, files = select(table, features=features), []
    shown = first = Scene.of_data(own.dataset).with_k(2)
    for _ in range(2):
        files.append(safe_csv(results.labelled_rows(shown, own, judged=True)))
        own = select(read_table(files[-1]), labels="cluster")
        shown = Scene.of_data(own.dataset)
        assert shown.scored().result.score == first.scored().result.score
    assert own.dataset.features == tuple(f"{name} (as clustered)" for name in features)
    assert files[0].splitlines()[0] == files[1].splitlines()[0]


def test_scaling_a_scaled_download_replaces_its_scaled_columns():
    shown, own = opened("x,g\n1,a\n2,a\n9,b\n14,b")
    shown, own = opened(safe_csv(results.labelled_rows(shown.with_scaling(Scaling.LOGGED), own, judged=True)))
    again = results.labelled_rows(shown.with_scaling(Scaling.STANDARDISED), own)
    assert again.columns.tolist() == ["x", "g", "x (logged and standardised)", "cluster"]


def test_cluster_is_the_clustering_on_screen_and_an_old_one_is_renamed():
    shown, own = opened("x,Cluster\n0,u\n2,v\n10,u\n12,v")
    rows = results.labelled_rows(shown.using("kmeans").with_k(2), own)
    assert rows.columns.tolist() == ["x", "old Cluster", "cluster"]
    assert (rows["old Cluster"].tolist(), rows["cluster"].tolist()) == (list("uvuv"), list("AABB"))


def test_edited_rows_keep_their_ids_and_say_what_became_of_them():
    own = select(read_table(TABLE), features=[3, 2], labels="group")
    rows = results.labelled_rows(CHANGES["erased and painted"](Scene.of_data(own.dataset)), own)
    assert rows.columns[4] == "y (standardised, edited)"
    assert rows[["id", "cluster", "left out"]].fillna("").to_numpy().tolist()[:-2] == [
        ["1", "", "erased"],
        ["2", "=a", ""],
        ["3", "", 'no number in “x");exit()#”'],
        ["4", "", "erased"],
        ["5", "", "erased"],
        ["6", "-1", ""],
        ["7", "=a", ""],
        ["8", "", "no label in “group”"],
        ["Total", "", "a summary of other rows"],
    ]
    assert rows.iloc[-2:, 4].tolist() == [5, 6]


def test_features_are_respelled_and_other_columns_go_out_as_they_came_in():
    own = select(read_table("id;x;z;Cluster\n01;-0,5;-0,5;u\n02;1.200;1.200;u\n03;(7);5 %;v"), features="x", labels=4)
    assert safe_csv(results.labelled_rows(Scene.of_data(own.dataset), own)).decode("utf-8-sig").splitlines() == [
        "id,x,z,x (as clustered),cluster",
        '01,-0.5,"-0,5",-0.5,u',
        "02,1200,1.200,1200,u",
        "03,-7,5 %,-7,v",
    ]


def test_a_download_from_the_first_release_opens_whole():
    lines = [
        "\ufeffid,x,Cluster,cluster (4),left out",
        *[
            "01,-0.5,'=u,A,",
            "02,1200,'=u,A,",
            "03,n/a,v,,no number in “x”",
            "04,1.234,v,-1,",
            "05,-7,v,B,",
            "06,3,v,B,",
        ],
        "Total,1196.734,,,a summary of other rows",
    ]
    table = read_table("\r\n".join(lines).encode())
    first = Scene.of_data(select(table, labels=table.default_label).dataset).scored()
    assert first.dataset.points[:, 0].tolist() == [-0.5, 1200, 1.234, -7, 3]
    assert first.partition.codes.tolist() == [0, 0, -1, 1, 1]


def test_an_edited_scene_reads_back_exactly(tmp_path):
    edited = scene("static").on_board().edited(edits.Reshape(cluster=0, scale=1.7, turn=1))
    (tmp_path / "edited.csv").write_bytes(safe_csv(results.labelled_rows(edited)))
    again = dbviz.load(tmp_path / "edited.csv", labels="cluster").dataset
    assert np.array_equal(again.points, edited.dataset.points)
    assert np.array_equal(again.partitions["cluster"].codes, edited.scored().partition.codes)


def test_result_tables_hold_the_numbers_and_no_formula():
    shown = own_scene([0, 2, 10, 12], [0, 0, 1, 1], ["=1+1", "cluster"])
    clusters, ratios = (
        pd.read_csv(io.BytesIO(safe_csv(table)))
        for table in (results.per_cluster(shown), results.ratio_matrix(shown.scored()))
    )
    assert clusters.iloc[0].tolist() == ["'=1+1", 2, 1, "cluster", 10, 0.2, 1]
    assert ratios["'=1+1"].tolist() == pytest.approx([np.nan, 0.2], nan_ok=True)


def test_a_standardised_centroid_says_so():
    assert results.per_cluster(scene("iris&standardize=1")).columns[-1].endswith("(cm) (standardised)")
