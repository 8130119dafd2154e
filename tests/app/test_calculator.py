import re

import pytest

from dbviz.calculator.examples import EXAMPLES
from dbviz.calculator.homework import Homework
from dbviz.calculator.notation import MOST_CHARACTERS
from tests.scenes import result


def answers(shown):
    return re.findall('data-testid="answer"[^>]*>(.*?)<', "".join(element.value for element in shown.test.html))


def has_convention(shown):
    return bool(shown.component("convention"))


def load(shown, title):
    shown.test.menu_button[0].click(title)
    return shown.run()


def test_every_example_gets_its_answer(app):
    shown = app("", "calculator")
    endings = [[answer.split("index ")[1] for answer in answers(load(shown, each.title))] for each in EXAMPLES]
    fifth, ninths, half, fifths = "= 1/5 = 0.2", "= 4/9 ≈ 0.444444", "= 1/2 = 0.5", "= 2/5 = 0.4"
    assert endings == [
        [ninths], [half], [ninths, half], [ninths, fifths], ["= 11/36 ≈ 0.305556"], [fifth], [fifth], [fifth],
        ["is undefined: two clusters share a centroid"], ["= 2/15 ≈ 0.133333"], ["= 1/9 ≈ 0.111111"], [fifth], [fifths],
        ["= 18"], ["= 13.5"], ["= 20"],
    ]  # fmt: skip


def test_the_cross_check_is_one_line_until_something_differs(app):
    shown = app("", "calculator")
    assert "also give 0.444444" in shown.text and "Computed by" not in shown.text
    text = load(shown, "Two pairs, far from the origin").text
    assert "Computed by" in text and "scikit-learn loses digits" in text


def test_the_convention_is_offered_only_where_it_counts(app):
    shown = app("", "calculator")
    titles = ["Three corners", "Two pairs", "Two scatters and a distance", EXAMPLES[-1].title]
    assert [has_convention(load(shown, title)) for title in titles] == [True, False, False, False]


def test_labels_stay_text(app):
    shown = app("", "calculator").set("points", "x,cluster\n0,<b>\n2,<b>\n10,$x$\n12,$x$")
    assert '<th scope="row">&lt;b&gt;</th><td>0, 2</td>' in "".join(element.value for element in shown.test.html)


def test_a_tables_columns_can_be_chosen_and_a_bad_choice_taken_back(app):
    shown = app("", "calculator").set("points", "a,b,cluster\n0,0,A\n2,9,A\n10,0,B\n12,9,B").set("coordinates", [0])
    assert answers(shown) == ["Davies–Bouldin index = 1/5 = 0.2"]
    assert "has no coordinates" in shown.set("coordinates", []).text
    assert answers(shown.set("coordinates", [0]))
    assert Homework.model_validate_json(shown.visit.homework.model_dump_json()) == shown.visit.homework


@pytest.mark.parametrize("query", ["iris&k=4", "wine&method=given&standardize=1"])
def test_copied_points_keep_the_scenes_answer(app, query):
    shown = app(f"preset={query}", "calculator")
    assert not shown.test.sidebar.selectbox
    expected = [f"Davies–Bouldin index ≈ {result(query).score:#.6g}"]
    assert answers(shown.set("mode", "scene")) == expected
    assert answers(shown.click("Copy these points")) == expected
    assert shown.visit.homework.mode == "points"


def test_the_scene_is_compared_with_another_partition(app):
    shown = app("preset=iris&k=3", "calculator").set("mode", "scene")
    assert len(answers(shown.set("compared_with", shown.control("compared_with").options[1]))) == 2


def test_a_paste_past_the_limit_is_refused_aloud(app):
    shown = app("", "calculator").set("points", "1,A\n" * MOST_CHARACTERS)
    assert "takes 200,000" in shown.text and not answers(shown)


def test_what_is_typed_survives_an_error_the_grid_and_a_page_switch(app):
    shown = app("", "calculator").set("points", "1\n2\n3").set("in_grid", True)
    assert "coordinates and then its cluster" in shown.text
    assert shown.open("explore").open("calculator").test.text_area[0].value == "1\n2\n3"
