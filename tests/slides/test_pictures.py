import re
from itertools import combinations

import pytest

from dbviz.learn import course
from dbviz.slides import pictures
from dbviz.slides.panels import Screen, drawn
from dbviz.slides.telling import tell
from tests import scenes

COURSE = course.load()
LESSONS = COURSE.lessons
SLIDES = [(name, number) for name, lesson in LESSONS.items() for number in range(len(lesson.slides))]
SCREENS = Screen(), Screen(present=True), Screen(narrow=True)
QUESTION = "\n- [x] yes\n- [ ] no"


def bundled(name, number, screen=SCREENS[0]):
    return pictures.steps(LESSONS[name].slides[number], screen)


def only(shown):
    [step] = pictures.steps(shown, Screen())
    return step


def labels(panel):
    """Each label's words, by the key that it cites."""
    found = {}
    for mark in panel.drawing.marks:
        if mark.key.startswith(("kind-", "value-")):
            found.setdefault(mark.attributes.get("data-cites"), []).append(mark.text)
    return {key: " ".join(words) for key, words in found.items()}


def numbers(mark):
    return [float(number) for number in re.findall(r"-?[\d.]+", mark.attributes["d"])]


def test_each_cited_number_is_labelled_and_nothing_else_is():
    [step] = bundled("2-rival", 1)
    assert (len(step.panels), step.aside, step.caption) == (1, [], "")
    assert labels(step.panels[0]) == {
        "wide/separation-0-2": "separation 3.60",
        "wide/separation-1-2": "separation 7.08",
        "wide/scatter-1": "scatter 2.50",
        "wide/scatter-0": "scatter 0.740",
        "wide/scatter-2": "scatter 0.707",
        "wide/ratio-1-2": "ratio 0.45",
        "wide/ratio-0-2": "ratio 0.40",
    }
    assert not [mark for mark in step.panels[0].drawing.marks if mark.key.startswith(("legend", "link-0-1"))]


def test_a_ruler_and_a_radius_are_as_long_as_their_numbers():
    drawing, result = bundled("2-rival", 1)[0].panels[0].drawing, scenes.result("wide-rival")
    scale = drawing["ring-1"].attributes["rx"] / result.scatter[1]
    for key, length in {"ruler-1-2": result.separation[1, 2], "radius-1": result.scatter[1]}.items():
        x, y, u, v = numbers(drawing[key])[:4]
        assert abs(complex(x - u, y - v)) == pytest.approx(length * scale, abs=0.3)


def test_the_named_k_is_marked_on_the_curve():
    [step] = bundled("4-choosing-k", 3)
    assert {"k = 3", "k = 34"} <= {mark.text for panel in step.panels for mark in panel.drawing.marks}


def test_a_number_line_gives_each_value_once():
    halves = bundled("5-six-points", 0)[0].panels[0].drawing
    assert [mark.key for mark in halves.marks if mark.text == "4" and "halo" not in mark.key] == ["at-2"]


def test_on_a_number_line_values_lie_under_the_rings_and_names_beside_their_badges():
    lone = bundled("5-six-points", 3)[0].panels[0].drawing
    ring = lone["ring-0"].attributes
    assert all(lone[f"at-{number}"].attributes["y"] - 13 > ring["cy"] + ring["ry"] for number in range(6))
    assert lone["name-0"].attributes["y"] == lone["name-1"].attributes["y"]


def test_clusters_that_are_not_cited_recede():
    [panel] = bundled("3-mean", 1)[0].panels
    clear = [
        mark.key for mark in panel.drawing.marks if mark.key.startswith("points") and mark.attributes["opacity"] == 1
    ]
    assert clear == [f"points-{cluster}" for cluster in sorted(scenes.result("diluted").worst_pair)]
    assert list(labels(panel).values()) == ["ratio 2.27"]


def test_an_arrow_runs_only_from_the_cluster_whose_rival_is_cited():
    marks = bundled("2-rival", 2)[0].panels[0].drawing.marks
    assert [mark.key for mark in marks if mark.key.startswith("arrow")] == ["arrow-0", "arrow-2"]


def test_slides_on_one_scene_keep_their_panel_and_their_points():
    first, *others = (bundled("2-rival", number)[0].panels[0] for number in range(3))
    for other in others:
        assert (other.key, other.drawing["points-1"]) == (first.key, first.drawing["points-1"])


@pytest.mark.parametrize(
    ("section", "parts"),
    [
        ("[wide]\n{wide.dbi}", set()),
        ("[wide]\nWords.", set()),
        ("[wide]\n{wide.best_dbi}", {"curve"}),
        ("[wide]\n{wide.named_k}", {"curve"}),
        ("[wide]\n{wide.no_clusters}", {"curve", "yardstick"}),
        ("[wide]\n{iris.best_dbi}", set()),
        *((f"[wide: {part}]\n{{wide.S(A)}}", {part}) for part in ("curve", "bars", "sum", "legend")),
        ("[wide: map]", {"bars", "sum", "legend"}),
        (f"[wide: map]\n{{wide.best_dbi}}{QUESTION}", set()),
    ],
)
def test_a_part_appears_only_where_it_is_used_or_asked_for(slide, section, parts):
    step = only(slide(f"## S {section}"))
    keys = {mark.key for panel in (*step.panels, *step.aside) for mark in panel.drawing.marks}
    found = keys & {"curve", "yardstick", "legend-name", "mean"} | ({"sum"} if step.caption else set())
    assert {{"legend-name": "legend", "mean": "bars"}.get(key, key) for key in found} == parts


def test_a_question_shows_what_its_words_give_and_never_what_its_options_do(slide):
    [panel] = only(slide("## S [wide]\n{wide.dbi} {wide.S(A)}\n- [x] {wide.rival(C)}\n- [ ] {wide.R(A, C)}")).panels
    assert panel.cited == {"wide/index", "wide/scatter-0"}
    assert not [mark for mark in panel.drawing.marks if mark.key.startswith(("link", "arrow"))]


@pytest.mark.parametrize("scene", ["wide", "many", "line", "iris", "odd"])
def test_any_scene_takes_any_citation(written, scene):
    first, *_, last = written(f"## S [{scene}]").lessons["mine"].slides[0].links.open(scene)[0].scored().names
    asked = ["worst_sum", "dbi", "mean_ratio", f"S({last})", f"M({first}, {last})", f"R({last}, {first})"]
    asked.append(f"M({last}, {first})")
    loaded = written(f"## Again [{scene}]\n" + " ".join(f"{{{scene}.{each}}}" for each in asked))
    steps = pictures.steps(loaded.lessons["mine"].slides[0], Screen())
    assert tell(loaded, ("mine", 0), drawn(steps))["text"].count('class="cited"') == 10
    keys = [mark.key for mark in steps[0].panels[0].drawing.marks]
    assert len(keys) == len(set(keys))


@pytest.mark.parametrize(("name", "number"), SLIDES)
def test_in_the_course_each_length_is_marked_and_no_label_covers_another(name, number):
    shown = LESSONS[name].slides[number]
    for screen in SCREENS if shown.view not in ("build-up", "k-means") else ():
        steps = bundled(name, number, screen)
        text = "".join(re.findall(r"\{[\w-]+\.(?:[SMR]\(.*?\)|worst_ratio|worst_sum)\}", shown.told))
        markup = tell(COURSE, (name, number), drawn(steps))
        assert f"{markup}".count('class="cited"') >= text.count("{") + 3 * text.count("worst_sum")
        for panel in (panel for step in steps for panel in step.panels):
            plates = [mark.attributes for mark in panel.drawing.marks if mark.key.startswith("plate")]
            for a, b in combinations(plates, 2):
                is_beside = a["x"] + a["width"] <= b["x"] or b["x"] + b["width"] <= a["x"]
                assert is_beside or abs(a["y"] - b["y"]) >= a["height"]


@pytest.mark.parametrize(("name", "number"), [(name, n) for name, n in SLIDES if LESSONS[name].slides[n].questions])
def test_a_questions_pictures_are_described_without_its_answer(name, number):
    summaries = [panel.drawing.summary for panel in bundled(name, number)[0].panels]
    assert len(set(summaries)) == len(summaries)
    for summary in summaries:
        assert re.search(r"lies .* scatter of about .* apart", summary)
        assert not re.search(r"\b(ratio|rival|worst|index)\b", summary)


def heard(name, number):
    """For each picture, the scatters by name and the separations by pair, as its description gives them."""
    for panel in bundled(name, number)[0].panels:
        summary = panel.drawing.summary
        scatters = re.findall(r"Cluster (\w+) lies [^.]*? of about ([\d.]*\d)", summary)
        gaps = re.findall(r"(\w+) and (\w+) are about ([\d.]+) apart", summary)
        yield {name: float(size) for name, size in scatters}, {frozenset(pair): float(gap) for *pair, gap in gaps}


def heard_ratios(name, number):
    return [
        {pair: sum(scatters[name] for name in pair) / gap for pair, gap in gaps.items()}
        for scatters, gaps in heard(name, number)
    ]


def test_the_descriptions_are_enough_to_answer_the_questions_about_a_picture():
    for name in ("0-which-is-better", "6-shapes"):  # the second picture is the answer
        first, second = (max(ratios.values()) for ratios in heard_ratios(name, 0))
        assert second < first
    for name, number, rival in [("2-rival", 0, "B"), ("the-class", 6, "A")]:
        [ratios] = heard_ratios(name, number)
        assert max((pair for pair in ratios if "C" in pair), key=ratios.get) == {"C", rival}
    [ratios] = heard_ratios("3-mean", 0)
    assert (2 * max(ratios.values()) + 18 * min(ratios.values())) / 20 < max(ratios.values()) / 4
    [ratios] = heard_ratios("4-choosing-k", 0)
    assert max(ratios, key=ratios.get) == {"versicolor", "virginica"}
