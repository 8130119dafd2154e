import re

import pytest

from dbviz.explain import pair
from dbviz.figures import tables
from dbviz.figures.charts import profiles
from tests.scenes import own_scene


def test_the_profile_draws_each_points_silhouette_from_best_to_worst():
    shown = own_scene([2, 0, 10], [0, 0, 1], "ab").given("labels").scored()
    figure = profiles.silhouette_profile(shown, pair.point_silhouettes(shown))
    assert [trace.y[:-1] for trace in figure.data] == [pytest.approx((0.8, 0.75)), (0,)]
    assert figure.layout.shapes[0].y0 == pytest.approx(1.55 / 3)


def test_features_are_listed_by_their_share_of_the_separation():
    points = [[0, 0], [0, 2], [3, 4], [3, 6]]
    shown = own_scene(points, [0, 0, 1, 1], "ab", ["width", "height"]).given("labels").scored()
    html = tables.parting_features(shown, (0, 1), pair.explain(shown, 0, 1, shown.dataset))
    assert re.findall(r'"row">(\w+)<.*?(\d+%)', html) == [("height", "64%"), ("width", "36%")]
