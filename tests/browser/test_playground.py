import re

import numpy as np
import pytest
from playwright.sync_api import expect

import dbviz
from dbviz.board.watch_kmeans import moments
from dbviz.scene import url
from tests.live import centre, until
from tests.scenes import result, scored


def grip(page, name):
    return page.get_by_role("button", name=re.compile(f"^Cluster {name}"))


def mark(page, key):
    return page.locator(f".board .layer-stack [data-key={key}]")


@pytest.fixture
def page(visit):
    opened = visit("playground")
    expect(grip(opened, "A")).to_be_visible()
    return opened


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=6)
    page.mouse.up()


def after(page, act):
    """Do something, and return the library's result for the points in the new link, which the page must show."""
    before = page.url
    act()
    expect(page).not_to_have_url(before)
    found = dbviz.davies_bouldin(*dbviz.from_link(page.url))
    expect(page.get_by_test_id("dbi")).to_have_text("undefined" if found.shared_pairs else f"{found.score:.3f}")
    return found


def test_a_drag_of_5000_points_survives_a_rerun(visit):
    page = visit("playground?preset=custom&points=5000")
    start = result("custom&points=5000")
    readout = page.get_by_test_id("dbi")
    expect(readout).to_have_text(f"{start.score:.3f}")
    (x, y), (x_a, _) = centre(grip(page, "B")), centre(grip(page, "A"))
    pixels = (x - x_a) / (start.centroids[1, 0] - start.centroids[0, 0])
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 40, y + 10, steps=5)
    expect(readout).not_to_have_text(f"{start.score:.3f}")
    assert "edits" not in page.url
    page.get_by_label("Shade by").select_option("dbi")
    page.wait_for_timeout(500)
    page.mouse.move(x - 70, y + 30, steps=5)
    assert centre(grip(page, "B")) == pytest.approx((x - 70, y + 30), abs=1)

    end = after(page, page.mouse.up)
    assert (end.centroids[1] - start.centroids[1]) * pixels == pytest.approx([-70, -30], abs=1)
    assert end.scatter == pytest.approx(start.scatter)
    expect(mark(page, "key-title")).to_have_text("DBI with B moved here")
    expect(page.locator(".carried")).to_have_count(0)
    assert centre(mark(page, "ring-1")) == pytest.approx((x - 70, y + 30), abs=1)
    page.reload()
    expect(readout).to_have_text(f"{end.score:.3f}")


def test_the_ring_resizes_and_the_diamond_stretches(page):
    start, middle = result("five-clusters"), np.array(centre(grip(page, "C")))
    knob = np.array(centre(mark(page, "knob-2")))
    wider = after(page, lambda: drag(page, knob, middle + 2 * (knob - middle)))
    assert wider.scatter / start.scatter == pytest.approx([1, 1, 2, 1, 1], rel=0.03)
    expect(page.locator(".story")).to_contain_text("C’s scatter went")

    after(page, lambda: drag(page, centre(mark(page, "diamond-2")), middle + np.array([-150, 0])))
    points, labels = dbviz.from_link(page.url)
    across, up = points[labels == 2].std(axis=0)
    assert across > 1.5 * up


def test_a_new_rival_is_announced(page):
    x, y = centre(grip(page, "E"))
    after(page, lambda: drag(page, centre(grip(page, "D")), (x, y - 110)))
    expect(page.locator(".story")).to_contain_text("D’s worst rival is now E")
    expect(page.locator(".pulse").first).to_be_attached()


def test_the_keyboard_moves_and_resizes(page):
    start = result("five-clusters")
    grip(page, "A").focus()
    page.keyboard.press("Tab")
    expect(grip(page, "B")).to_be_focused()
    x, y = centre(grip(page, "B"))
    for key in ["ArrowRight"] * 6 + ["+", "+", "-", "+"]:
        page.keyboard.press(key)
    expect(grip(page, "B")).to_have_accessible_name(re.compile(f"scatter {start.scatter[1] * 1.21:.2f}"))
    page.wait_for_function("() => !document.querySelector('[data-test-script-state=running]')")
    assert centre(grip(page, "B")) == pytest.approx((x + 60, y), abs=2)
    expect(grip(page, "B")).to_be_focused()


def test_a_finger_drags(visit):
    page = visit("playground", size=(390, 800), has_touch=True, is_mobile=True)
    expect(page.locator(".layer-stack svg").first).to_have_attribute("viewBox", "0 0 370 400")
    x, y = centre(grip(page, "A"))
    device = page.context.new_cdp_session(page)

    def swipe():
        for kind, rise in [("Start", 0), ("Move", 20), ("Move", 45), ("End", None)]:
            touches = [] if rise is None else [{"x": x, "y": y + rise}]
            device.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    assert after(page, swipe).centroids[0, 1] < result("five-clusters").centroids[0, 1] - 1


def test_single_points_and_painting(page):
    def use(tool, start, end=None):
        page.get_by_role("button", name=tool, exact=True).click()
        return after(page, lambda: drag(page, start, end or start))

    sizes = result("five-clusters").sizes.tolist()
    box = page.locator(".board .layer-stack").bounding_box()
    here, there = (box["x"] + 300, box["y"] + 50), (box["x"] + 420, box["y"] + 50)
    added = use("Add", here)
    assert added.sizes.tolist() == [sizes[0] + 1, *sizes[1:]]
    assert use("Move point", here, there).scatter[0] > added.scatter[0]
    grip(page, "C").press("Enter")
    assert use("Reassign", there).sizes.tolist() == [*sizes[:2], sizes[2] + 1, *sizes[3:]]
    assert use("Erase", there).sizes.tolist() == sizes
    assert len(use("Paint cluster", here, there).sizes) == 6
    expect(grip(page, "F")).to_be_visible()


def test_awkward_drops_are_explained_and_can_be_undone(page):
    shared = after(page, lambda: drag(page, centre(grip(page, "A")), centre(grip(page, "B"))))
    assert shared.score == np.inf
    expect(page.locator(".board .readout")).to_contain_text("A and B share a centroid")
    after(page, lambda: drag(page, centre(grip(page, "C")), (1360, 20)))
    expect(page.locator(".story")).to_contain_text("C stops at the edge")
    expect(grip(page, "C")).to_be_in_viewport(ratio=0.7)
    page.reload()
    for _ in range(2):
        restored = after(page, page.get_by_role("button", name="Undo").click)
    assert restored.score == result("five-clusters").score
    assert url.read(page.url).edits == ()


def test_no_gesture_is_lost_when_the_next_one_interrupts_it(visit):
    page = visit("playground?preset=custom&points=20000")
    grip(page, "A").focus()
    presses = ["+", "-"] * 30
    for number, key in enumerate(presses):
        page.keyboard.press(key, delay=number % 7 * 4)
    page.keyboard.press("ArrowUp")
    expect(page.locator(".story")).to_contain_text("separation")
    _adopt, *made = url.read(page.url).edits
    assert [edit.op for edit in made] == ["reshape"] * len(presses) + ["move"]


def test_another_cluster_can_be_grabbed_before_the_last_drop_is_answered(visit):
    held, is_slow = [], False

    def delay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda message: held.append((server, message)) if is_slow else server.send(message))

    page = visit("playground", prepare=lambda page: page.route_web_socket("**/_stcore/stream", delay))
    places = {name: centre(grip(page, name)) for name in "AB"}
    is_slow = True
    for x, y in places.values():
        drag(page, (x, y), (x + 20, y - 15))
    for name, (x, y) in places.items():
        assert centre(grip(page, name)) == pytest.approx((x + 20, y - 15), abs=1)
    is_slow = False
    for server, message in held:
        server.send(message)
    until(lambda: page.wait_for_timeout(50) or len(url.read(page.url).edits) == 3)
    assert [edit.cluster for edit in url.read(page.url).edits[1:]] == [0, 1]


def test_the_menu_follows_the_chosen_cluster_and_undo_keeps_the_focus(page):
    grip(page, "C").focus()
    moved = after(page, lambda: page.keyboard.press("ArrowUp"))
    expect(page.get_by_label("Chosen cluster").locator(":checked")).to_have_text("C")
    undo = page.get_by_role("button", name="Undo")
    after(page, lambda: undo.press("Enter"))
    expect(undo).to_be_disabled()
    expect(undo).to_be_focused()
    assert after(page, lambda: page.keyboard.press("Control+Shift+Z")).score == moved.score


def test_escape_cancels_a_drag_and_does_not_leave_presenting(visit):
    page = visit("playground?present=1")
    start = centre(grip(page, "A"))
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + 80, start[1], steps=4)
    page.keyboard.press("Escape")
    page.mouse.up()
    assert centre(grip(page, "A")) == pytest.approx(start, abs=1)
    after(page, lambda: grip(page, "A").press("+"))
    assert "present=1" in page.url


def test_kmeans_is_stepped_through_and_kept(page):
    page.get_by_role("button", name="Watch k-means").click()
    for name in ("Start", "Assign", "Move", "Assign"):
        expect(page.locator("[aria-current=step]")).to_have_text(name)
        page.keyboard.press("PageDown")
    page.get_by_role("button", name="Keep the clusters").click()
    expect(grip(page, "A")).to_be_visible()
    page.wait_for_url("**edits=**")
    last = moments(scored("five-clusters"), 1)[-1]
    expect(page.get_by_test_id("dbi")).to_have_text(f"{last.dbi:.3f}")


def test_undo_leaves_the_board_alone_while_kmeans_is_watched(page):
    edited = after(page, lambda: grip(page, "A").press("+"))
    page.get_by_role("button", name="Watch k-means").click()
    expect(page.locator("[aria-current=step]")).to_have_text("Start")
    page.keyboard.press("Control+z")
    page.get_by_role("button", name="Back to the board").click()
    expect(grip(page, "A")).to_be_visible()
    expect(page.get_by_test_id("dbi")).to_have_text(f"{edited.score:.3f}")


def test_a_double_click_deletes_one_cluster(page):
    after(page, page.get_by_role("button", name="Delete").dblclick)
    assert len(after(page, lambda: grip(page, "C").press("+")).sizes) == 4


def test_a_tool_shows_its_own_options_and_reaches_a_point_under_a_centroid(visit):
    page = visit("playground?preset=outlier&k=3")
    lone = result("outlier&k=3").sizes.argmin()
    where = centre(mark(page, f"grip-{lone}"))
    page.get_by_role("button", name="Reassign").click()
    expect(page.get_by_role("button", name="Delete")).to_be_hidden()
    expect(page.get_by_label("Chosen cluster")).to_be_visible()
    assert centre(mark(page, f"grip-{lone}")) == where
    assert sorted(after(page, lambda: page.mouse.click(*where)).sizes) == [25, 26]


def test_on_a_slide_arrows_move_a_cluster_that_was_clicked(visit):
    page = visit("learn?lesson=8-features&slide=3")
    grip(page, "A").click()
    x, _ = centre(grip(page, "A"))
    before = page.get_by_test_id("dbi").text_content()
    page.keyboard.press("ArrowRight")
    expect(page.get_by_test_id("dbi")).not_to_have_text(before)
    assert centre(grip(page, "A"))[0] > x + 5
