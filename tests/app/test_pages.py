import json
import random
from urllib.parse import urlencode

import pytest

import dbviz
from dbviz.analysis import edits, link, wording
from dbviz.analysis.examples import EXAMPLES
from dbviz.data.content import CONTENT_VARIABLE
from dbviz.data.presets import presets
from dbviz.learn.exercises import exercise_set
from dbviz.learn.lesson import lessons
from tests.scenes import result

PAGES = ("explore", "playground", "choose_k", "calculator", "learn")


@pytest.mark.parametrize("slug", presets().items)
def test_every_preset_shows_on_every_page(app, slug):
    shown = app(f"preset={slug}")
    assert shown.dbi == wording.index(result(slug).score)
    assert presets().items[slug].notice in shown.text
    assert shown.expand("details", "Why this pair?").component("point-charts")
    assert shown.open("playground").component("board")
    assert shown.open("choose_k").component("strip")
    assert shown.expand("choose-k", "Compare methods").component("methods")
    assert "Cross-check" in shown.open("calculator").set("calculator", "scene").text


def test_controls_change_the_scene_and_the_link(app):
    shown = app("preset=iris&k=3")
    assert shown.set("k", 2).dbi == "0.404"
    assert shown.test.query_params["k"] == "2"
    assert shown.set("method", "given:Species").dbi == "0.751"
    shown.expand("more").test.session_state["more"] = True
    assert shown.set("convention", "R clusterSim, NbClust (p = 2, q = 2)").dbi == "0.844"
    for page in reversed(PAGES):
        shown.open(page)
    assert shown.dbi == app(urlencode(shown.test.query_params)).dbi == "0.844"


def test_the_k_slider_keeps_its_place_when_its_range_changes(app):
    shown = app("preset=five-clusters", "choose_k").set("k-range", (3, 8))
    assert (shown.control("k").value, shown.run().visit.scene.k) == (5, 5)


def test_a_scene_with_no_index_is_explained_beside_its_curve(app):
    shown = app("preset=moons&method=dbscan&eps=3")
    assert "DBSCAN finds only one cluster" in shown.text
    assert shown.component("fallback-curve")
    assert "cannot go on the board" in shown.open("playground").text
    assert shown.open("choose_k").component("dbscan")


def test_a_teachers_folder_adds_content_and_names_faults(app, tmp_path, monkeypatch):
    (tmp_path / "mine.toml").write_text("title = 'Mine'\nnotice = '*Look*'\nk = 2\npoints = [0, 2, 10, 12]")
    (tmp_path / "bad.toml").write_text("title = ")
    (tmp_path / "mine.md").write_text("# Ours\n[a]: ?preset=mine\n## Q [a]\n- [x] y\n- [ ] n\n## A\nIt is {a.dbi}.")
    monkeypatch.setenv(CONTENT_VARIABLE, str(tmp_path))
    shown = app("preset=mine&lesson=mine&slide=1")
    assert (shown.dbi, "bad.toml was not loaded" in shown.text) == ("0.200", True)
    assert "It is 0.200." in shown.open("learn").text


def test_playground_buttons(app):
    shown = app("preset=three-corners", "playground")
    assert shown.click("Delete cluster").dbi == "0.200"
    assert shown.click("Merge").dbi == "0.200"
    assert "needs at least two" in shown.component("board")["picture"]
    assert [shown.click(label).dbi for label in ("Undo", "Redo", "Re-cluster", "Reset", "Undo")] == [
        "0.306",
        "0.200",
        "0.200",
        "0.306",
        "0.200",
    ]
    assert shown.open("explore").dbi == "0.200"
    shown.set("preset", "iris").set("preset", "wine")
    assert shown.click("Back to your edited scene").dbi == "0.200"


def test_a_scene_too_large_for_a_link_says_so(app):
    shown = app("preset=three-blobs", "playground")
    cloud = [(random.Random(n).random(), n / 7) for n in range(900)]
    shown.visit.go(shown.visit.scene.on_board().edited(edits.Add(cluster=None, at=cloud)))
    assert "too large for a link" in shown.run().text
    assert shown.test.download_button[0].label == "Edited scene as CSV"


@pytest.mark.parametrize(
    "question",
    [
        "",
        "[]",
        '{"id": 1}',
        '{"id": 1, "gesture": {"kind": "move", "cluster": 99, "path": [[0, 0]]}}',
        '{"id": 1, "gesture": {"kind": "move", "path": [[NaN, 0]]}}',
        '{"id": 1, "gesture": {"kind": "select", "path": [[0, 0]]}}',
    ],
)
def test_a_senseless_gesture_gets_an_empty_answer(app, question):
    assert app("", "playground").visit.line.answer(question) == "{}"


def test_a_challenge_is_checked_as_the_pointer_moves(app):
    shown = app("", "playground").set("challenge", "enemy")
    assert "Challenge:" in shown.component("board")["picture"]
    widen = {"id": 1, "gesture": {"kind": "widen", "cluster": 4, "path": [[0, 0]]}}
    assert "Solved" in shown.visit.line.answer(json.dumps(widen))


def test_choose_k(app):
    shown = app("preset=iris", "choose_k")
    assert "The indices disagree" in shown.text
    assert "“Species” have 3 clusters" in shown.text
    assert [card["choice"] for card in shown.set("k-range", (4, 6)).component("strip")["cards"]] == [4, 5, 6]
    assert shown.visit.scene.k == 4
    assert shown.component("stability") is None
    assert sum(json.loads(shown.set("resample", True).component("stability")["cards"][1]["plot"])["data"][0]["y"]) == 20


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


def test_undo_returns_from_a_new_k_to_the_edited_scene(app):
    shown = app("preset=five-clusters", "playground").click("Merge")
    merged = shown.dbi
    assert shown.set("k", 6).dbi != merged
    assert shown.click("Undo").dbi == merged


def test_the_calculator_offers_the_scene_controls_only_where_they_count(app):
    shown = app("preset=iris&k=3", "calculator")
    assert not shown.test.sidebar.selectbox
    assert wording.index(result("iris&k=4").score) in shown.set("calculator", "scene").set("k", 4).text


def test_what_is_typed_survives_an_error_and_a_page_switch(app):
    shown = app("", "calculator").set("typed-points", "1\n2\n3")
    assert "coordinates and then its label" in shown.text
    assert shown.open("explore").open("calculator").test.text_area[0].value == "1\n2\n3"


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


def paste(shown, text):
    return shown.click("Use your own data").set("paste", text)


def test_own_data_works_everywhere_and_stays_private(app):
    shown = paste(app(), "id,salary,<b>team\n101,0,*a*\n202,2,*a*\n303,10,b\n404,12,b\n505,n/a,b")
    assert "“id”" in shown.text
    assert "line 6" in shown.text
    assert shown.click("Use 4 rows").dbi == "0.200"
    for page in reversed(PAGES):
        shown.open(page)
    assert shown.dbi == "0.200"
    address = urlencode(shown.test.query_params)
    assert "team" not in address
    stranger = app(address)
    assert stranger.visit.scene.slug == "five-clusters"
    assert "never stored in a link" in stranger.text


def test_a_failed_upload_leaves_the_scene(app):
    shown = app("preset=iris").click("Use your own data")
    shown.test.file_uploader[0].upload("notes.txt", b"just some\nwords here")
    assert "No column holds numbers" in shown.run().text
    assert shown.dbi == "0.662"


def test_dominant_units_are_one_click_from_standardised(app):
    draw = random.Random(0)
    shown = paste(
        app(), "grams,metres\n" + "\n".join(f"{draw.gauss(4000, 800):.0f},{draw.random():.3f}" for _ in range(60))
    )
    assert "“grams” holds over 99%" in shown.click("Use 60 rows").text
    assert "holds over" not in shown.click("Standardise").text
    assert shown.visit.scene.standardize


def _poke(shown, draw):
    """Give any control on the page any value."""
    test, names = shown.test, {key: name for name, key in shown.visit.widget_keys.items()}
    buttons = [button for button in test.button if not (button.disabled or button.label == "Use your own data")]
    menus = [menu for menu in test.selectbox if menu.key and not menu.key.startswith("pair")]
    widget = draw.choice([*menus, *test.slider, *test.select_slider, *test.toggle, *test.radio, *buttons])
    name = names.get(widget.key)
    if widget.type == "button":
        widget.click()
    elif widget.type == "toggle":
        widget.set_value(not widget.value and name != "resample")
    elif widget.type == "selectbox":
        widget.select_index(draw.randrange(len(widget.options)))
    elif widget.type == "slider":
        ends = sorted(
            type(widget.value if name != "k-range" else 0)(draw.uniform(widget.min, min(widget.max, widget.min + 12)))
            for _ in range(2)
        )
        widget.set_value(ends if name == "k-range" else ends[0])
    elif name == "eps":
        widget.set_value(float(draw.choice(widget.options)))


@pytest.mark.parametrize("seed", range(4))
def test_a_random_walk_always_shows_the_librarys_index(app, seed):
    draw, shown, compared = random.Random(seed), app(), 0
    for _ in range(70):
        shown.test.session_state["more"] = True
        if draw.random() < 0.2:
            shown.open(draw.choice([*PAGES, "explore", "playground"]))
        else:
            _poke(shown, draw)
            shown.run()
        if shown.dbi not in (None, "?") and not shown.component("lesson-player"):
            scene = link.read(urlencode(shown.test.query_params))
            if shown.component("board"):
                scene = scene.on_board(shown.visit.view.axes(scene.unscaled))
            found = dbviz.davies_bouldin(scene.dataset.points, scene.divide(scene.dataset).codes, scene.p, scene.q)
            assert shown.dbi == wording.index(found.score)
            compared += 1
    assert compared > 10
