"""What Explore shows below its map, and the scaling control beside it."""

import io

import numpy as np
import pandas as pd
import pytest

from dbviz.datasets.scaling import Scaling
from dbviz.export.profile_table import scene_profiles
from dbviz.export.spreadsheet import safe_csv
from dbviz.pages import catalogue, events, explore, scene_controls
from dbviz.pages.state import Host, State
from tests.scenes import own_scene, scene

SKEWED = np.exp(np.random.default_rng(0).normal(size=(200, 3))) - (0, 0, 1)


def showing(shown, **host):
    return State.new(Host(**host)).with_scene(shown)


def detail(state):
    return next(part["data"] for part in catalogue.describe(state) if part["key"] == "detail")


def in_view(state):
    return [control["label"] for control in scene_controls.for_scene(state)]


@pytest.mark.parametrize("is_app", [True, False])
def test_the_profiles_are_in_the_tables_own_units(is_app):
    state = events.apply(showing(scene("wine&standardize=1"), is_app=is_app), "detail", "profiles")
    assert ("high proline" in detail(state), ">747<" in detail(state)) == (True, True)
    assert state.address["detail"] == "profiles"


@pytest.mark.parametrize(("slug", "is_in_view"), [("wine", True), ("iris", False), ("five-clusters", False)])
def test_scaling_is_in_view_where_it_matters_and_otherwise_under_more(slug, is_in_view):
    state = showing(scene(slug))
    under_more = [control["label"] for control in scene_controls.more(state)["parts"]]
    assert ("Scaling" in in_view(state), "Scaling" in under_more) == (is_in_view, not is_in_view)


def test_a_table_is_told_which_scaling_suits_it_and_what_was_not_logged():
    state = showing(own_scene(SKEWED))
    assert any(label.endswith("Try “Logged and standardised”.") for label in in_view(state))
    logged = events.apply(state, "scaling", Scaling.LOGGED.value)
    assert "“f2” has negative values, so it is standardised but not logged." in in_view(logged)
    edited = logged.with_scene(logged.scene.on_board())
    assert "The points were logged and standardised before they were edited." in in_view(edited)


def test_the_explained_pair_is_in_the_link():
    state = showing(scene("five-clusters"))
    first, second = explore.explained_pair(state)
    assert (first, second) == state.scene.scored().result.worst_pair
    other = min({0, 1, 2} - {first, second})
    address = events.apply(state, "against", other).address
    assert (address["focus"], address["against"]) == (str(first), str(other))


def test_the_profiles_can_be_downloaded_where_they_are_shown(app):
    shown = app("preset=iris&method=given&detail=profiles")
    assert [button.proto.label for button in shown.test.get("download_button")] == [
        "Rows with clusters",
        "Cluster profiles",
    ]
    saved = pd.read_csv(io.BytesIO(safe_csv(scene_profiles(shown.scene))), index_col="cluster")
    assert saved.loc["setosa", ["size", "sepal length (cm)"]].tolist() == pytest.approx([50, 5.006])
