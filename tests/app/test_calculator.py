import pytest

from dbviz import wording
from dbviz.calculator.examples import EXAMPLES
from tests.scenes import result


@pytest.mark.parametrize(
    ("title", "answer"),
    [
        ("Six points in two clusters", r"\frac{4}{9}"),
        ("Three corners", r"\frac{11}{36}"),
        ("Two clusters or three?", "The indices disagree"),
        ("Two pairs, far from the origin", "scikit-learn loses digits"),
        ("Two noise points", r"\frac{2}{15}"),
        ("Three scatters with centroids", r"\frac{2}{5}"),
        ("CH from n = 12, k = 3, B = 90, W = 30", "13.5"),
    ],
)
def test_calculator_examples(app, title, answer):
    shown = app("", "calculator")
    shown.test.menu_button[0].click(title)
    assert answer in shown.run().text


def test_every_example_loads_without_a_notice(app):
    shown = app("", "calculator")
    for example in EXAMPLES:
        shown.test.menu_button[0].click(example.title)
        assert not any('class="dbviz-notice' in element.value for element in shown.run().test.html), example.title


@pytest.mark.parametrize(
    "typed",
    [
        "A: 0, 2\nB: 10, 12",
        "C1 = {0, 2}\nC2 = {10, 12}",
        "A: 0, 1\nA: 2, 1\nB: 10, 1\nB: 12, 1",
        "Cluster 1: P(0,3), Q(2,3)\nCluster 2: R(10,3), S(12,3)",
        "0 1\n2 1\n10 2\n12 2",
        "0,5,a\n2,5,a\n10,5,b\n12,5,b",
        "point x y cluster\nP 0 0 a\nQ 2 0 a\nR 10 0 b\nS 12 0 b",
    ],
)
def test_typed_points(app, typed):
    assert r"\frac{1}{5}" in app("", "calculator").set("typed-points", typed).text


def test_the_calculator_offers_the_scene_controls_only_where_they_count(app):
    shown = app("preset=iris&k=3", "calculator")
    assert not shown.test.sidebar.selectbox
    assert wording.index(result("iris&k=4").score) in shown.set("mode", "scene").set("k", 4).text


def test_what_is_typed_survives_an_error_and_a_page_switch(app):
    shown = app("", "calculator").set("typed-points", "1\n2\n3")
    assert "coordinates and then its label" in shown.text
    assert shown.open("explore").open("calculator").test.text_area[0].value == "1\n2\n3"
