import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.datasets import load_wine

from dbviz import InputError
from dbviz.datasets.dataset import Dataset, Partition
from dbviz.explain.profiles import profiles_of
from dbviz.export.profile_table import profiles, scene_profiles
from dbviz.figures.tables import profile_table
from tests.scenes import own_scene, scene


def html(shown):
    return profile_table(shown.scored(), profiles_of(shown.unscaled, shown.scored().partition))


def test_profiles_equal_a_plain_group_by_without_the_noise():
    frame, labels = load_wine(return_X_y=True, as_frame=True)
    labels[:5] = -1
    found, expected = profiles(frame, labels), frame[5:].groupby(labels[5:])
    assert found.columns.tolist() == ["size", *frame.columns, "description"]
    assert found["size"].to_dict() == expected.size().to_dict()
    assert found[frame.columns].to_numpy() == approx(expected.mean().to_numpy())
    assert found.description[0].startswith("high proline")


@pytest.mark.parametrize(("unit", "shift"), [(1, 0), (1e-200, 0), (1e200, 0), (1, 1.7e9)])
def test_the_words_name_what_stands_out_in_any_unit(unit, shift):
    points = np.array([[0, 900, 0.1], [1, 900, 0.1], [4, 500, 0.1], [5, 500, 0.1], [8, 100, 0.1], [9, 100, 0.1]])
    found = profiles(points * unit + shift, list("aabbcc"), features=["Fresh", "Milk", "constant"])
    assert found.description.tolist() == ["high Milk, low Fresh", "near the average", "high Fresh, low Milk"]


def test_a_feature_may_be_called_size():
    found = profiles(pd.DataFrame({"size": [1, 3, 10, 12]}), [0, 0, 1, 1])
    assert (found["size"].tolist(), found["mean size"].tolist()) == ([2, 2], [2, 11])


@pytest.mark.parametrize(("points", "features"), [([0, np.nan, 2, 3], None), ([0, 1, 2, 3], ["a", "b"])])
def test_bad_input_is_refused(points, features):
    with pytest.raises(InputError):
        profiles(points, [0, 0, 1, 1], features=features)


def test_a_scaled_scene_is_profiled_in_its_own_units():
    shown = scene("wine&log=1")
    found = scene_profiles(shown)
    assert found.cluster.tolist() == list(shown.scored().names)
    assert found.proline.tolist() == approx(
        load_wine(as_frame=True).data.proline.groupby(shown.scored().partition.codes).mean().tolist()
    )


def test_the_table_shades_by_side_and_depth_and_keeps_text_as_text():
    table = html(own_scene([0, 2, 10, 12, 20, 22], [0, 0, 1, 1, 2, 2], ["<i>", "b", "c"], ["<b>"]))
    assert re.findall(r'class="(high|low)" style="--depth:([\d.]+)"[^>]*>([\d.]+)', table) == [
        ("low", "0.61", "1.0"),
        ("high", "0.61", "21.0"),
    ]
    assert ("<i>" in table, "<b>" in table, "high &lt;b&gt;" in table) == (False, False, True)


def test_a_wide_table_shows_the_features_that_stand_out_most():
    table = html(scene("many-dimensions"))
    assert ('"row">x<' in table, '"row">y<' in table, "20 of" in table) == (True, True, True)


def test_with_logs_one_huge_row_hides_no_difference_and_no_arrow_denies_its_mean():
    random = np.random.RandomState(0)
    codes = np.repeat([0, 1, 2], 100)
    spending = np.array([100, 2000, 6000])[codes] * random.lognormal(0, 0.2, 300)
    spending[-1] = 1e6
    data, partition = Dataset("", spending[:, None], ("food",)), Partition(codes, ("A", "B", "C"))
    assert profiles_of(data, partition).phrases == [["near the average"]] * 3
    logged = profiles_of(data, partition, True)
    assert logged.phrases == [["low food"], ["near the average"], ["high food"]]
    assert logged.means[:, 0] == pytest.approx(spending.reshape(3, 100).mean(axis=1))
