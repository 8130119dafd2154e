import json
import random

from dbviz.scene import edits


def obey(shown, name):
    return shown.emit("command", {"name": name, "into": 1})


def test_playground_buttons(app):
    shown = app("preset=three-corners", "playground")
    assert obey(shown, "delete").dbi == "0.200"
    assert obey(shown, "merge").dbi == "0.200"
    assert "needs at least two" in shown.component("board")["picture"]
    assert [obey(shown, name).dbi for name in ("undo", "redo", "recluster", "reset", "undo")] == [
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


def test_a_challenge_is_checked_as_the_pointer_moves(app):
    shown = app("", "playground").set("challenge", "enemy")
    assert "Challenge:" in shown.component("board")["picture"]
    widen = {"gesture": {"kind": "widen", "cluster": 4, "path": [[0, 0]]}}
    assert "Solved" in shown.visit.ticket.answer(json.dumps(widen))


def test_undo_returns_from_a_new_k_to_the_edited_scene(app):
    shown = obey(app("preset=five-clusters", "playground"), "merge")
    merged = shown.dbi
    assert shown.set("k", 6).dbi != merged
    assert obey(shown, "undo").dbi == merged
