import re
from fractions import Fraction

import pytest

from dbviz.indices import davies_bouldin
from dbviz.learn.exercises import DIAGNOSES, KINDS, Feedback, check, exercise, exercise_set


def typed_forms(value):
    return [value, value.lower()] if isinstance(value, str) else [str(value), f"{float(value):.2f}", f"DBI = {value}"]


@pytest.mark.parametrize("kind", KINDS)
def test_answers_are_accepted_and_slips_diagnosed(kind):
    for seed in range(12):
        drawn = exercise(kind, seed)
        assert all(check(drawn, text).correct for text in typed_forms(drawn.answer))
        for slip, value in drawn.slips.items():
            assert {check(drawn, text) for text in typed_forms(value)} == {Feedback(False, DIAGNOSES[slip])}


@pytest.mark.parametrize("seed", range(6))
def test_the_answer_follows_from_the_printed_question(seed):
    drawn = exercise("points", seed)
    points, labels = [], []
    for name, cell in re.findall(r"^\| ([ABC]) \| (.*) \|$", drawn.question, re.MULTILINE):
        for point in re.findall(r"\$(.+?)\$", cell):
            points.append([int(x) for x in re.findall(r"\d+", point)])
            labels.append(name)
    assert davies_bouldin(points, labels).score == pytest.approx(float(drawn.answer))


def test_the_rival_is_the_one_in_the_solution():
    for drawn in exercise_set(0, 10, ["rival"]):
        assert re.search(rf"^\| {drawn.question.strip()[-2]} \|.*\| {drawn.answer} \|$", drawn.solution, re.M)


def test_a_saved_link_keeps_its_set():
    drawn = exercise_set(1)
    assert [each.kind for each in drawn] == list(KINDS)
    assert [str(each.answer) for each in drawn] == ["67/65", "19/45", "B", "45/2", "First"]


def test_other_answers_get_advice():
    drawn = exercise_set(1)[1]
    assert drawn.answer == Fraction(19, 45)
    assert "two decimal places" in check(drawn, "0,4").message
    assert "not a number" in check(drawn, "dunno").message
    assert not check(drawn, "8/19").correct  # close, but a fraction must be exact
