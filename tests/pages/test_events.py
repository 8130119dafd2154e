"""The table of events: what is checked at the edge, and what no event may lose or leave stale."""

import json
import logging
import subprocess
import sys

import pandas as pd
import pytest

from dbviz import reader
from dbviz.pages import events, navigation
from dbviz.pages.own_tables import TableNote
from dbviz.pages.state import Host, State
from dbviz.scene.scene import Scene
from tests import live
from tests.pages.browsing import Visitor

NONSENSE = [None, True, -1, 0, 1, 0.3, 49, 1e308, "", "x", "given:", "labels 9", [], [3, 1], {"name": "merge"}, {}]


@pytest.mark.parametrize(("query", "page"), [("preset=six-points", "playground"), ("preset=custom", "calculator")])
def test_no_value_that_passes_the_check_makes_an_event_fail(query, page):
    start = Visitor(query, page).state
    for name in events.EVENTS:
        for value in NONSENSE:
            assert events.BUG not in events.apply(start, name, value).notices, (name, value)


@pytest.mark.parametrize(("name", "value"), [("juggle", 1), ("setting", "many"), ("gesture", {"kind": "move"})])
def test_nonsense_changes_nothing_and_is_logged(name, value, caplog):
    start = Visitor().state
    assert events.apply(start, name, value) is start
    assert name in caplog.text


@pytest.mark.parametrize("bug", [TypeError, KeyError, ValueError])
def test_a_bug_is_logged_and_the_visitor_is_told(bug, monkeypatch, caplog):
    def broken(*_):
        raise bug("planted")

    visitor = Visitor("preset=iris&k=3")
    monkeypatch.setattr("dbviz.scene.scene.Scene.at", broken)
    visitor.do("setting", 4)
    monkeypatch.undo()
    assert (events.BUG in visitor.parts["notices"], visitor.numbers) == (True, ["0.662"])
    assert [(record.levelno, record.exc_info[0]) for record in caplog.records] == [(logging.ERROR, bug)]
    caplog.clear()


def test_a_refusal_lasts_until_their_next_event():
    visitor = Visitor().do("p", "0").do("narrow", True)
    assert "p must be" in visitor.parts["notices"]
    assert "notices" not in visitor.do("all_pairs", True).parts


def ways_back(visitor):
    """The index of each scene that is on offer."""
    positions = range(len(visitor.state.bookmarks.set_aside))
    return [visitor.reloaded().do("resume", position).numbers[0] for position in positions]


def test_a_task_opened_twice_leaves_their_own_scene_on_offer():
    visitor = Visitor("preset=wide-rival&lesson=2-rival&slide=3", "playground").widen(1)
    own = visitor.numbers
    attempt = visitor.do("page", "learn").do("open-slide").widen().numbers
    visitor.do("page", "learn").do("open-slide")
    assert ways_back(visitor) == attempt + own
    assert visitor.numbers not in (attempt, own)


def test_work_that_undo_has_left_behind_stays_on_offer():
    visitor = Visitor("preset=three-blobs", "playground").widen()
    first = visitor.numbers
    visitor.do("dataset", "overlap").widen().do("resume", 0).do("command", {"name": "undo"})
    assert ways_back(visitor.widen(1)) == first


def test_going_back_to_a_scene_whose_preset_is_gone_says_so():
    state = Visitor("preset=three-blobs", "playground").widen().do("dataset", "overlap").state
    [bookmark] = state.bookmarks.set_aside
    lost = bookmark.but(link=bookmark.link | {"preset": "withdrawn"})
    assert "There is no preset “withdrawn”" in navigation.resume(state, lost).notices[0]


def test_choosing_ones_table_again_says_what_of_its_scene_is_lost():
    selection = reader.load(pd.DataFrame({"x": [0, 1, 9, 8], "y": [0, 5, 2, 7]}))
    note = TableNote(title="Mine", fingerprint="", choices={})
    state = navigation.use_table(Visitor().state, note, selection, Scene.of_data(selection.dataset))
    state = events.apply(state, "dataset", "iris")
    damaged = [each.but(link=each.link | {"edits": "damaged"}) for each in state.bookmarks.trail]
    state = events.apply(state.but(bookmarks=state.bookmarks.but(trail=damaged)), "dataset", "")
    assert "edits in this link are damaged" in state.notices[0]


def test_undoing_ones_own_edits_sets_nothing_aside():
    visitor = Visitor("preset=three-blobs", "playground").widen().widen()
    assert ways_back(visitor.do("command", {"name": "undo"}).do("command", {"name": "undo"})) == []


def test_a_task_ends_with_its_slide_or_its_dataset():
    def with_task():
        return Visitor("lesson=2-rival&slide=3", "learn").do("open-slide")

    assert "task" in with_task().parts
    assert "task" not in with_task().do("page", "learn").do("lesson", "7-outliers").do("page", "playground").parts
    assert "task" not in with_task().do("dataset", "iris").parts
    assert "task" not in Visitor("preset=iris&lesson=2-rival&slide=3&challenge=lesson", "playground").parts


def test_a_pinned_card_and_the_doubtful_rows_stay_on_their_own_picture():
    def explorer():
        return visitor.parts["player"]["explorer"]

    visitor = Visitor("preset=three-corners").do("doubtful", True)
    visitor.do("pin", {"at": json.loads(events.answer(visitor.state, '{"step": 1}'))["point"]["at"]})
    assert explorer()["point"] and explorer()["doubtful"]
    visitor.do("pair", [0, 1]).do("present", True)
    assert (explorer()["point"], explorer()["doubtful"]) == (None, None)


def test_a_presets_note_is_not_shown_under_another_method():
    visitor = Visitor("preset=five-clusters")
    assert "The curve is lowest" in str(visitor.parts["sidebar"])
    assert "The curve is lowest" not in str(visitor.do("clusters", "single").parts["sidebar"])


WITH_NUMPY_ALONE = """
import sys
sys.modules.update(dict.fromkeys(["sklearn", "scipy", "plotly", "pandas", "pyarrow", "streamlit"]))
from dbviz import fits
from dbviz.board.editor import Editor
from dbviz.board.history import History
from dbviz.pages import catalogue, events
from dbviz.pages.state import Host, State
from dbviz.scene import url

fits.store = fits.Store(is_complete=True)
scene = url.read("preset=three-corners")
state = State(Host(is_app=False), Editor(History(scene), shading="rival"), "playground")
state = events.apply(state, "gesture", {"gesture": {"kind": "widen", "cluster": 0, "path": [[0, 0]]}})
state = events.apply(state, "homework-example", 2)
for page in ("playground", "calculator"):
    print(ascii(list(catalogue.describe(state.but(page=page)))))
"""


def test_the_board_and_the_calculator_need_no_heavy_library():
    shown = subprocess.check_output([sys.executable, "-c", WITH_NUMPY_ALONE], cwd=live.ROOT, text=True)
    assert ">0.321<" in shown
    assert "index = 4/9" in shown


def test_a_link_whose_clusters_are_not_found_again_says_so_until_the_scene_changes():
    link = Visitor("preset=iris&k=3").state.address
    visitor = Visitor(link | {"check": link["check"][:5] + "00000"})
    assert "could not find the clusters" in visitor.parts["notices"]
    assert "notices" not in visitor.do("setting", 4).parts | Visitor(link).parts


def test_a_task_opened_again_leaves_the_edits_made_since_on_offer():
    visitor = Visitor("lesson=1-scatter&slide=3", "learn").widen().do("open-slide").widen().widen()
    further = visitor.numbers
    assert ways_back(visitor.do("page", "learn").do("open-slide")) == further


def test_the_same_edit_of_other_generated_points_is_other_work():
    delete = "command", {"name": "delete"}
    visitor = Visitor("preset=custom", "playground").do(*delete)
    first = visitor.numbers
    assert ways_back(visitor.do("dataset", "custom").do("recipe-data_seed", 7).do(*delete)) == first


def test_undo_leaves_the_convention_alone():
    visitor = Visitor("preset=three-blobs", "playground").widen().widen().do("q", "2")
    assert visitor.do("command", {"name": "undo"}).state.scene.q == 2


def test_a_preset_with_its_own_convention_keeps_it_when_it_is_picked(tmp_path):
    (tmp_path / "mine.toml").write_text("title = 'M'\nnotice = '.'\nscikit_learn = 'iris'\np = 1\nq = 2")
    scene = events.apply(State.new(Host(tmp_path)), "dataset", "mine").scene
    assert round(scene.scored().result.score, 3) == 0.405
