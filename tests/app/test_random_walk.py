import random
from urllib.parse import urlencode

import pytest

import dbviz
from dbviz import wording
from dbviz.scene import url
from tests.app.conftest import PAGES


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
            scene = url.read(urlencode(shown.test.query_params))
            if shown.component("board"):
                scene = scene.on_board(shown.visit.view.axes(scene.unscaled))
            found = dbviz.davies_bouldin(scene.dataset.points, scene.divide(scene.dataset).codes, scene.p, scene.q)
            assert shown.dbi == wording.index(found.score)
            compared += 1
    assert compared > 10
