"""Random events and questions from a browser, on Explore and the Playground."""

import json
import random
from contextlib import suppress
from urllib.parse import urlencode

import pytest

from dbviz import wording
from dbviz.board.editor import Editor
from dbviz.board.history import History
from dbviz.errors import InputError
from dbviz.scene import url
from dbviz.tab import scene_pages
from dbviz.tab.tab import Tab
from tests.scenes import scene

KINDS = ["move", "spread", "stretch", "point", "add", "reassign", "erase", "paint", "widen", "left"]
COMMANDS = ["undo", "redo", "reset", "recluster", "merge", "delete", "settle"]


@pytest.mark.parametrize("slug", ["five-clusters", "six-points", "static", "perfect-rings", "iris"])
def test_the_board_always_shows_what_its_link_gives(slug):
    draw, tab, edited = random.Random(slug), Tab(None, Editor(History(scene(slug)))), 0
    for _ in range(40):
        path = [[draw.uniform(-20, 720), draw.uniform(-20, 560)] for _ in range(draw.choice([1, 2, 6]))]
        gesture = {"kind": draw.choice(KINDS), "cluster": draw.choice([None, 0, 1, 4]), "path": path}
        factor = draw.choice([0.2, 2, 1000])
        zoom = [factor, *((1 - factor) * place for place in path[0])]
        if draw.random() < 0.3:
            scene_pages.explore(tab, None)
        else:
            readout = json.loads(scene_pages.playground(tab)["picture"])["readout"]
            linked = url.read(urlencode(url.encode(tab.scene))).on_board(tab.view.axes(tab.scene.unscaled))
            assert f'"dbi">{wording.index(linked.scored().result.score)}<' in readout
            edited += bool(tab.scene.edits)
        tab.editor.answer(json.dumps(draw.choice([{"gesture": gesture}, {"at": path[0]}, {"zoom": zoom}])))
        command = {"name": draw.choice(COMMANDS), "into": draw.randrange(3)}
        others = [("command", command), ("zoom", zoom), ("row", path[0]), ("shading", "rival"), ("pair", [0, 1])]
        name, value = ("gesture", gesture) if draw.random() < 0.5 else draw.choice(others)
        with suppress(InputError):
            tab.events[name](value)
    assert edited > 5
