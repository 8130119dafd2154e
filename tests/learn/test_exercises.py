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
        assert all(check(drawn, text).correct for text in [*typed_forms(drawn.answer), drawn.answer_text])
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


def test_an_answer_is_marked_by_its_value_and_not_its_form():
    drawn = exercise_set(1)[0]
    right = ["1.03", "3.09/3", "103/100", "67/65 ≈ 1.031", "DBI = 67/65 = 1,03", "≈1.03", "(1.2+1.2+0.69)/3 = 1.03."]
    assert [text for text in right if not check(drawn, text).correct] == []
    assert [text for text in ["3.2/3", "1.03 = 2", "1.04", "1.03 =", ""] if check(drawn, text).correct] == []


def test_the_lower_partition_is_the_one_in_the_solution():
    for drawn in exercise_set(0, 6, ["compare"]):
        cells = re.search(r"the index \|(.*)\|(.*)\|", drawn.solution).groups()
        first, second = (float(re.findall(r"[\d.]+", cell)[-1]) for cell in cells)
        assert drawn.answer == ("First" if first < second else "Second")
