from dbviz import wording
from dbviz.learn.exercises import exercise_set
from dbviz.learn.lesson import lessons
from tests.scenes import result


def test_a_lesson_hides_the_scores_until_the_prediction_is_made(app):
    shown = app("lesson=2-rival", "learn")
    assert (shown.dbi, shown.component("lesson-player")["title"]) == ("?", "")
    shown.set("prediction-2-rival", 0).click("Commit")
    assert shown.dbi == wording.index(result("wide-rival").score)
    assert "You said “A, its nearest neighbour”" in shown.test.info[0].value
    shown.click("Next").click("Next").click("Open in the Playground")
    assert (shown.visit.scene.slug, bool(shown.component("board"))) == ("wide-rival", True)
    assert "Why $W + B$ is the total" in app("lesson=reference", "learn").text
    assert len(lessons().items) >= 8


def test_practice_marks_and_diagnoses(app):
    shown, exercise = app("lesson=practice&practice=77", "learn"), exercise_set(77)[0]
    assert exercise.question.strip() in shown.text
    for answer, verdict in [(exercise.slips["one scatter"], "only one scatter"), (exercise.answer, "✓ Correct")]:
        shown.test.text_input[0].set_value(str(answer))
        assert verdict in shown.click("Check").text
