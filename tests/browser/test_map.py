"""Zooming, points that name their rows, and views that stand alone."""

import json
import re
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

from dbviz.board.board import Board
from dbviz.board.editor import Editor
from dbviz.board.history import History
from dbviz.figures.map.layout import MapOptions
from dbviz.pages import payloads
from tests.live import centre
from tests.scenes import result, scene


def ring(page, code=0):
    return page.locator(f"[data-key=ring-{code}]")


def radius(page):
    return float(ring(page).get_attribute("rx"))


def laid_out_at(page, wanted):
    """Python's own drawing, not the stretched one that stands in for it."""
    page.wait_for_function(
        f"() => Math.abs(document.querySelector('[data-key=ring-0]').getAttribute('rx') - {wanted}) < 0.1"
    )
    expect(page.locator(".map[aria-busy]")).to_have_count(0)


def test_the_wheel_scrolls_the_page_until_the_map_is_clicked_and_then_zooms_about_the_pointer(visit):
    page = visit()
    home, main = radius(page), page.get_by_test_id("stMain")
    place = np.add(centre(ring(page, 4)), (0, -150))
    page.mouse.move(*place)
    page.mouse.wheel(0, 60)
    page.wait_for_function("() => document.querySelector('[data-testid=stMain]').scrollTop >= 60")
    main.evaluate("main => main.scrollTo(0, 0)")
    before = centre(ring(page, 4))
    page.mouse.click(*place)
    page.mouse.wheel(0, -100)
    laid_out_at(page, home * np.exp(0.25))
    assert centre(ring(page, 4)) == pytest.approx(place + np.exp(0.25) * (before - place), abs=1.5)
    page.get_by_role("button", name="Reset view").click()
    laid_out_at(page, home)


def test_keys_zoom_and_pan_and_a_drag_still_lands_under_the_pointer(visit):
    page = visit()
    home = radius(page)
    page.keyboard.press("Tab")
    page.locator(".layer-stack").focus()
    page.keyboard.press("+")
    laid_out_at(page, 1.5 * home)
    x, y = centre(ring(page, 4))
    page.keyboard.press("ArrowLeft")
    page.wait_for_timeout(600)
    assert centre(ring(page, 4)) == pytest.approx((x + 50, y), abs=2)
    x, y = centre(page.locator("[data-key=grip-4]"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 40, y - 30, steps=4)
    page.mouse.up()
    page.wait_for_url("**edits=**")
    expect(page.locator(".carried")).to_have_count(0)
    assert centre(ring(page, 4)) == pytest.approx((x - 40, y - 30), abs=1.5)


def test_two_fingers_zoom(visit):
    page = visit(size=(390, 800), has_touch=True, is_mobile=True)
    expect(page.locator(".layer-stack svg").first).to_have_attribute("viewBox", "0 0 370 400")
    home, box, device = radius(page), page.locator(".layer-stack").bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + 30
    for kind, gap in [("Start", 30), ("Move", 45), ("Move", 60), ("End", None)]:
        touches = [] if gap is None else [{"x": x + side * gap, "y": y, "id": side + 1} for side in (-1, 1)]
        device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})
    laid_out_at(page, 2 * home)


def test_a_point_names_its_row_to_the_pointer_and_the_keys(visit):
    page = visit("?preset=iris")
    card = page.locator(".point-card")
    page.keyboard.press("Tab")
    page.locator(".layer-stack").focus()
    for _ in range(2):
        before = card.text_content()
        page.keyboard.press(".")
        expect(card).not_to_have_text(before)
    expect(card).to_contain_text(re.compile(r"Row 2,.*sepal length \(cm\)4\.9"))
    place = centre(page.locator(".point-ring"))
    page.locator(".layer-stack").blur()
    expect(card).to_be_hidden()
    page.mouse.move(*place)
    expect(card).to_be_visible()
    expect(card).to_contain_text("Row 2,")


TWO_OF_EACH = """async ([playing, editing]) => {
    const folder = performance.getEntriesByType("resource").find(({ name }) => name.endsWith("/player.js")).name;
    const { Player } = await import(folder);
    const { Board } = await import(new URL("board.js", folder));
    const [add, listening] = [window.addEventListener, []];
    window.addEventListener = (...args) => (listening.push(args[2]?.signal), add(...args));
    document.body.replaceChildren();
    window.heard = [];
    for (const number of [0, 1, 2, 3]) {
        const [View, data] = number < 2 ? [Player, playing] : [Board, editing];
        const emit = async (type) => void heard.push([number, type]);
        const view = new View({ emit, ask: async () => ({}), signal: new AbortController().signal });
        document.body.append(view.root);
        view.update(data);
    }
    return listening.length > 0 && listening.every(Boolean);
}"""


def test_views_can_be_on_a_page_twice_and_leave_no_listener(visit):
    page, shown = visit(size=(1366, 768)), scene("three-corners")
    expect(ring(page)).to_be_attached()
    playing = payloads.player(Board(shown, MapOptions()))
    editing = payloads.playground(Editor(History(shown)), Board(shown, MapOptions(), use="edit"))
    styles = page.evaluate("[...document.querySelectorAll('style')].map((node) => node.textContent).join('')")
    assert page.evaluate(TWO_OF_EACH, json.loads(json.dumps([playing, editing])))
    page.add_style_tag(content=styles + "body { overflow: auto !important; }")
    first, second = page.locator("body > .player").all()
    second.get_by_role("button", name="See how").click()
    second.get_by_role("button", name="Ratio", exact=True).click()
    page.keyboard.press("PageDown")
    expect(second.locator("[aria-current=step]")).to_have_text("Worst")
    expect(first.locator("[aria-current=step]")).to_have_count(0)
    page.locator(".board [data-key=grip-0]").last.press("+")
    page.keyboard.press("Control+z")
    assert page.evaluate("heard") == [[3, "gesture"], [3, "command"]]


def test_doubtful_rows_and_the_map_point_at_each_other(visit):
    page = visit("?preset=overlap")
    page.get_by_role("button", name="Most doubtful rows").click()
    line = page.locator(".doubtful tbody tr").nth(2)
    line.hover()
    expect(page.locator(".point-card")).to_contain_text(f"Row {line.locator('th').text_content()},")
    expect(page.locator(".doubtful")).to_be_in_viewport(ratio=1)
    page.locator(".intro").hover()
    expect(page.locator(".doubtful .pointed")).to_have_count(0)
    page.add_style_tag(content="[data-pair], [data-cluster] { pointer-events: none !important; }")
    page.mouse.move(*centre(page.locator(".flags .point-ring").nth(2)))
    expect(line).to_have_class("pointed")


def test_a_pinned_card_makes_way_for_the_build_up_and_the_pair(visit):
    page = visit("?preset=three-corners")
    card = page.locator(".point-card")
    page.locator(".layer-stack").press(".")
    expect(card).to_be_visible()
    page.add_style_tag(content="[data-layer=handles] { display: none; }")
    page.mouse.click(*centre(page.locator(".point-ring")))
    page.locator(".intro").click()
    page.wait_for_timeout(500)
    expect(card).to_be_visible()
    page.get_by_role("button", name="See how").click()
    page.get_by_role("button", name="Ratio", exact=True).click()
    expect(card).to_be_hidden()
    page.mouse.click(*centre(page.locator("[data-key=plate-0-1]")))
    page.wait_for_url("**against=**")
    expect(card).to_be_hidden()


def test_on_a_low_screen_no_part_of_the_panel_covers_another(visit):
    page = visit(size=(1280, 600))
    expect(page.locator("[data-key=dot-10]")).to_be_attached()
    parts = page.locator(".readout, .panel > .figure > *, .doubtful")
    boxes = [part.bounding_box() for part in parts.all()]
    assert all(above["y"] + above["height"] <= below["y"] + 1 for above, below in pairwise(boxes))


def test_presenting_has_its_bars_and_curve_though_the_doubtful_rows_were_open(visit):
    page = visit("?preset=overlap")
    page.get_by_role("button", name="Most doubtful rows").click()
    expect(page.locator(".bars")).to_be_hidden()
    page.get_by_label("Present").click()
    for part in (".bars", ".curve"):
        expect(page.locator(part)).to_be_visible()


def test_the_map_follows_the_slider_before_it_is_let_go(visit):
    page = visit()
    title, slider = page.locator(".player .title"), page.get_by_role("slider").last
    expect(page.locator("[data-key=dot-10]")).to_be_attached()
    box, before = slider.bounding_box(), page.url
    page.mouse.move(box["x"] + 3 / 8 * box["width"], centre(slider)[1])
    page.mouse.down()
    page.mouse.move(box["x"] + 2, centre(slider)[1], steps=5)
    expect(title).to_contain_text("k = 2")
    expect(page.get_by_test_id("dbi")).to_have_text(f"{result('five-clusters&k=2').score:.3f}")
    assert page.url == before
    page.mouse.up()
    page.wait_for_url(re.compile("k=2"))
    expect(title).to_contain_text("k = 2")
