"""Every claim that a lesson makes, held against the scenes that it shows."""

import re

import numpy as np
import pytest

from dbviz.choose_k import comparison, sweep
from dbviz.errors import InputError
from dbviz.learn.challenges import CHALLENGES
from dbviz.learn.lesson import lessons, parse
from dbviz.scene import edits
from tests import scenes


class Facts:
    """A lesson's scenes by name."""

    def __init__(self, slug):
        self.lesson = lessons().items[slug]
        self.answer = self.lesson.options[self.lesson.answer]

    def __getitem__(self, name):
        return self.lesson.scene(name).scored().result

    def others(self, name):
        scene = self.lesson.scene(name)
        return comparison.assess(scene, scene.labels)

    def best(self, name):
        return sweep.run_all(sweep.Plan.of(self.lesson.scene(name))).best

    def after(self, name, *changes):
        """The board's result before and after some edits."""
        start = scene = self.lesson.scene(name).on_board()
        for change in changes:
            scene = scene.edited(change)
        return start.scored().result, scene.scored().result


@pytest.mark.parametrize("slug", lessons().items)
def test_a_lesson_is_short_and_its_numbers_are_computed(slug):
    lesson = lessons().items[slug]
    text = " ".join(slide.text for slide in lesson.slides)
    assert not re.search(r"\d\.\d", text)
    assert re.search(r"\d\.\d", lesson.fill(text))
    assert not re.search(r"[{}]", lesson.fill(text))
    assert len(text.split()) < 450
    assert lesson.slides[-1].heading == "Try it"
    assert lesson.scene(lesson.slides[-1].scene).on_board().scored().partition.k >= 2


def test_scatter():
    facts = Facts("1-scatter")
    assert facts["both"].scatter == pytest.approx(2 * facts["near"].scatter)
    assert facts["both"].separation == pytest.approx(2 * facts["near"].separation)
    assert facts["both"].score == pytest.approx(facts["near"].score)
    assert "same" in facts.answer
    assert facts["wide"].score > facts["near"].score
    assert facts["near"].ratios.max() < 1 < facts["wide"].ratios.max()


def test_rival():
    facts, (a, b, c) = Facts("2-rival"), range(3)
    found = facts["wide"]
    assert found.centroids[a, 0] < found.centroids[c, 0] < found.centroids[b, 0]
    assert found.separation[c, a] < found.separation[c, b]
    assert (found.rivals[a], found.rivals[c], found.scatter.argmax()) == (c, b, b)
    assert facts.answer.startswith("B")
    assert facts.after("wide", edits.Reshape(cluster=b, scale=0.5))[1].rivals[c] == a


def test_mean():
    facts = Facts("3-mean")
    assert facts["many"].score < facts["many"].ratios.max() / 5
    assert "fifth" in facts.answer
    for found in (facts["many"], facts["five"]):
        assert found.ratios[np.triu_indices(len(found.sizes), 1)].mean() < 0.7 * found.score


def test_choosing_k():
    facts = Facts("4-choosing-k")
    assert facts.best("iris")["dbi"] == len(facts["iris-best"].sizes) < len(facts["iris"].sizes)
    assert "Fewer" in facts.answer
    assert facts.best("five")["dbi"] == 5
    assert 2 < facts.best("flat")["dbi"] < 10
    assert facts["split"].score < facts["few"].score / 3


def test_six_points():
    facts = Facts("5-six-points")
    assert facts["lone"].score < facts["halves"].score < facts["pairs"].score
    lone, halves, pairs = (facts.others(name).calinski_harabasz for name in ("lone", "halves", "pairs"))
    assert lone < halves < pairs
    assert "disagree" in facts.answer
    assert facts["pairs"].scatter.max() < facts["halves"].scatter.min()


def test_shapes():
    facts = Facts("6-shapes")
    assert facts["cut"].score < facts["moons"].score
    assert "cut" in facts.answer
    assert facts.others("cut").silhouette > facts.others("moons").silhouette
    assert facts["bars"].score > 1
    assert facts["rings"].score > 50
    assert (facts["perfect"].score, facts["perfect"].guarded_score) == (np.inf, 0)
    before, after = facts.after("bars", edits.Move(cluster=0, to=(6, facts["bars"].centroids[0, 1])))
    assert after.score < before.score


def test_outliers():
    facts = Facts("7-outliers")
    assert (sorted(facts["three"].sizes), sorted(facts["lone"].sizes)) == ([1, 25, 25], [1, 50])
    assert facts["lone"].score < facts["three"].score / 2
    assert "better" in facts.answer
    assert facts["dropped"].score < facts["placed"].score < facts["kept"].score
    assert facts["kept"].scatter.argmax() == 3
    before, after = facts.after("three", edits.Erase(rows=(50,)))
    assert after.score > before.score


def test_features():
    facts = Facts("8-features")
    assert facts.others("scaled").agreement > 2 * facts.others("raw").agreement
    assert facts["scaled"].score > facts["raw"].score
    assert "worse" in facts.answer
    assert facts["deep"].score > 5 * facts["flat"].score
    assert facts["deep"].separation.sum() == pytest.approx(facts["flat"].separation.sum(), rel=0.03)
    assert comparison.assess(facts.lesson.scene("deep").at(3), "True groups").agreement == 1


def test_reporting():
    facts = Facts("9-reporting")
    assert facts.best("iris") == {"dbi": 2, "calinski_harabasz": 3, "silhouette": 2}
    assert "disagree" in facts.answer
    assert facts["deep"].sizes.tolist() == facts["flat"].sizes.tolist()
    assert facts.lesson.fill("{flat.differences} {deep.differences}") == "486 15,066"
    assert facts["iris"].ratios.max() > 1.9 * facts["two"].ratios.max()


GOOD = "# T\n[a]: ?preset=iris\n## Predict [a]\n- [x] yes\n- [ ] no\n## Reveal\n{a.dbi} {a.R(B, C)}"


def test_a_teachers_lesson_is_filled_in():
    lesson = parse(GOOD)
    assert lesson.fill(lesson.slides[1].text) == "0.662 0.81"


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("# T", "", "Title"),
        ("[x]", "[ ]", "exactly one"),
        ("Predict [a]", "Predict [b]", "Predict"),
        ("a.dbi", "a.score", "{a.score}"),
        ("B, C", "B, Z", "clusters A, B, C"),
        ("iris", "lily", "lily"),
    ],
)
def test_a_fault_in_a_lesson_is_named(old, new, fault):
    with pytest.raises(InputError, match=re.escape(fault)):
        parse(GOOD.replace(old, new))


SOLUTIONS = {
    "touch": [edits.Move(cluster=0, to=(0, 0)), edits.Move(cluster=1, to=(1.8, 0))],
    "farthest": [edits.Reshape(cluster=2, scale=9)],
    "halve": [edits.Reshape(cluster=cluster, scale=0.45) for cluster in range(5)],
    "enemy": [edits.Reshape(cluster=4, scale=1.5)],
    "hide": [edits.Add(cluster=None, at=((x, 9), (x, 9.1))) for x in (-9, 0, 9)],
}


@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_starts_unsolved_and_can_be_solved(name):
    challenge = CHALLENGES[name]
    scene = scenes.scene(challenge.preset).on_board()
    start = scene.scored().result
    assert not challenge.is_solved(start, start)
    for change in SOLUTIONS[name]:
        scene = scene.edited(change)
    assert challenge.is_met(scene, scene.scored())


def test_a_smaller_k_solves_no_challenge():
    scene = scenes.scene("five-clusters&k=2").on_board().edited(edits.Reshape(cluster=0, scale=1.1))
    assert not CHALLENGES["enemy"].is_met(scene, scene.scored())


def test_deleting_a_does_not_solve_the_distant_rival():
    scene = scenes.scene("five-clusters").on_board().edited(edits.Delete(cluster=0))
    scene = scene.edited(edits.Move(cluster=3, to=(40, 0))).edited(edits.Reshape(cluster=3, scale=60))
    assert CHALLENGES["farthest"].is_solved(scene.scored().result, None)
    assert not CHALLENGES["farthest"].is_met(scene, scene.scored())
