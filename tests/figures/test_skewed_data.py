"""A table like a shop's accounts: most rows are small, and a few are enormous."""

import numpy as np
import pytest

from dbviz.board.board import Board
from dbviz.board.gestures import Gesture, interpret
from dbviz.figures.map.layout import Layout, MapOptions
from dbviz.figures.map.still import draw_map
from dbviz.scene.edits import Adopt
from dbviz.scene.projection import plane_of
from tests.scenes import own_scene, scored

FEATURES = ["Milk", "Fresh", "Frozen", "Tea"]
FAR = [[4, 8, 90, 0], [60, 30, 0, 70], [62, 30, 0, 71]]


def accounts(features=4):
    """A, B and C differ in Milk and Fresh. D is one far row, and E is two."""
    codes = np.repeat(range(3), [200, 150, 90])
    bulk = np.array([[0, 0, 0, 0], [8, 0, 0, 0], [0, 4, 0, 0]])[codes] + np.random.default_rng(0).normal(size=(440, 4))
    return own_scene(np.vstack([bulk, FAR])[:, :features], [*codes, 3, 4, 4], "ABCDE", FEATURES[:features])


@pytest.mark.parametrize("size", [(700, 520), (370, 400)])
@pytest.mark.parametrize(("features", "use"), [(4, "look"), (4, "edit"), (2, "look"), (2, "grab"), (1, "look")])
def test_the_bulk_fills_the_frame_and_a_far_cluster_is_a_marker_at_its_edge(features, use, size):
    layout = Board(accounts(features), MapOptions(size), use=use).layout
    assert abs(layout.centroids[0] - layout.centroids[1]) > size[0] / 4
    assert layout.in_view[:440].mean() > 0.97
    assert 4 in layout.far
    assert layout.viewport.shows(layout.badges).all()
    assert all(link.is_cut == bool({*link.pair} & {*layout.far}) for link in layout.links)
    assert any(key.startswith("far-") for key in layout.places)
    assert all(abs(layout.badges[cluster] - layout.unseen_corner + 30) > 30 for cluster in layout.far)


def test_a_marker_gives_its_size_and_zooming_out_puts_it_in_its_place():
    shown = accounts(2).scored()
    assert draw_map(shown, MapOptions())["far-4"].text == "2 points, far away"
    layout = Layout(shown, MapOptions(zoom=(0.1, 315, 220)))
    assert (layout.far, layout.badges.tolist()) == ([], layout.centroids.tolist())


@pytest.mark.parametrize("features", [2, 4])
def test_points_sized_by_their_shares_are_all_in_view(features):
    assert Board(accounts(features), MapOptions(), use="grab", shares=True).layout.in_view.all()


def test_a_marker_is_dropped_where_the_hand_leaves_it():
    board = Board(accounts(2), MapOptions(), use="edit")
    marker = board.layout.badges[4]
    edit, _ = interpret(Gesture(kind="move", cluster=4, path=((0, 0), (-50, 30))), board.layout)
    after = Board(board.editable.edited(edit), MapOptions(), use="edit").layout
    assert after.centroids[4] == pytest.approx(marker - 50 + 30j, abs=0.2)


@pytest.mark.parametrize("query", ["outlier", "diluted", "static", "unequal-sizes", "custom&points=5000"])
def test_data_that_needs_no_room_is_shown_whole(query):
    assert Layout(scored(query), MapOptions()).in_view.all()


def test_no_points_are_left_out_for_an_arrow_that_cannot_be_made_readable():
    codes = np.repeat(range(3), 100)
    weights = np.array([3700, 3705, 5000])[codes] + np.tile(np.linspace(-800, 800, 100), 3)
    points = np.column_stack([weights, np.random.default_rng(0).normal(size=(300, 2))])
    assert Layout(own_scene(points, codes, "ABC").scored(), MapOptions()).in_view.all()


def test_axes_are_named_by_their_leading_features():
    drawing = draw_map(accounts().scored(), MapOptions())
    assert (drawing["x-title"].text, drawing["y-title"].text) == ("more Milk", "more Fresh")
    assert Layout(scored("digits"), MapOptions()).plane.axes[0].endswith("among others")


def test_saved_edits_keep_the_plane_of_every_centroid():
    table = accounts()
    saved = table.edited(Adopt.model_validate(table.on_board().edits[0].model_dump() | {"axes": "centroids"}))
    centroids = table.scored().result.centroids
    kept = np.linalg.svd(centroids - centroids.mean(axis=0))[1][:2]
    assert np.linalg.norm(saved.scored().result.centroids, axis=0) == pytest.approx(kept)
    assert saved.dataset.points == pytest.approx(plane_of(table.scored(), "centroids").of(table.dataset.points))
