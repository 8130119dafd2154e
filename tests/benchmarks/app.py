"""The app in a real browser, against an empty Streamlit app."""

import sys
import time
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests import live
from tests.benchmarks.timing import Row

EMPTY = live.streamlit_run(Path(__file__).with_name("empty_app.py"))
# The baseline gets the settings that matter for speed and privacy, so that only the apps differ.
EMPTY_SETTINGS = {
    "STREAMLIT_SERVER_ADDRESS": "127.0.0.1",
    "STREAMLIT_BROWSER_GATHER_USAGE_STATS": "false",
    "STREAMLIT_SERVER_FILE_WATCHER_TYPE": "none",
    "STREAMLIT_RUNNER_POST_SCRIPT_GC": "false",
}
OURS = [sys.executable, "-c", "from dbviz.cli import main; main()"]
OUR_TITLE, EMPTY_TITLE = ".player .title", ".gtitle"
PARTS = {OUR_TITLE: [OUR_TITLE, ".player .world", ".player .bars", ".player .readout", ".player .curve"]}

# Resolves with the seconds from a key press, click or choice to the end of the frame in which the last part changed.
WATCH = """(selectors) => {
    const unchanged = new Set(selectors);
    for (const selector of selectors) {
        const read = () => document.querySelector(selector);
        const [node, text] = [read(), read().textContent];
        const options = { subtree: true, childList: true, characterData: true, attributeFilter: ["d", "x", "cy"] };
        new MutationObserver((changes, observer) => {
            const isPart = changes.some(({ target }) => node.contains(target));
            if (selector.includes("title") ? read()?.textContent === text || !read() : !isPart) return;
            unchanged.delete(selector);
            observer.disconnect();
        }).observe(document.body, options);
    }
    let pressed;
    for (const type of ["keydown", "pointerup", "input"]) {
        addEventListener(type, (event) => (pressed ??= event.timeStamp), true);
    }
    window.painted = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error(`No change in ${[...unchanged]}.`)), 20000);
        const check = () => unchanged.size
            ? requestAnimationFrame(check)
            : setTimeout(() => resolve((performance.now() - pressed) / 1000));
        check();
    });
}"""
COUNT_FRAMES = """() => {
    const counts = (window.counts = { frames: 0, moved: 0, fresh: 0, start: performance.now() });
    const points = document.querySelector(".layer-stack [data-key=points-0]");
    const ring = document.querySelector("[data-key=ring-0]");
    let last = [];
    const tick = () => {
        if (window.counts !== counts) return;
        const now = [points?.parentNode.style.translate, ring?.getAttribute("cx") + ring?.getAttribute("cy")];
        counts.frames++;
        counts.moved += now[0] !== last[0];
        counts.fresh += now[1] !== last[1];
        counts.seconds = (performance.now() - counts.start) / 1000;
        last = now;
        requestAnimationFrame(tick);
    };
    requestAnimationFrame(tick);
}"""


def _open(browser, url, title):
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.goto(url)
    page.wait_for_selector(title)
    return page


def _timed(page, title, act):
    page.wait_for_timeout(300)
    page.evaluate(WATCH, PARTS.get(title, [title]))
    act()
    seconds = page.evaluate("window.painted")
    page.wait_for_timeout(300)
    return seconds


def _pressing(page, key):
    return lambda: page.keyboard.press(key)


def _click_curve(page):
    """The pointer rests on its place for 0.3 s first, as a hand does."""
    times = []
    for k in (3, 7, 2, 9):
        page.locator(f"[data-key=choose-{k}]").hover()
        page.mouse.down()
        times.append(_timed(page, OUR_TITLE, page.mouse.up))
    return times


def _change_k(page, title):
    page.get_by_role("slider").last.focus()
    return [_timed(page, title, _pressing(page, key)) for key in ["ArrowUp", "ArrowDown"] * 5]


def _choose(page, title, names):
    times = []
    for name in names:
        page.get_by_role("combobox", name="Dataset").click()
        if title == EMPTY_TITLE:
            page.keyboard.press("ControlOrMeta+A")
        page.keyboard.type(name)
        if title == EMPTY_TITLE:
            page.keyboard.press("ArrowDown")
        times.append(_timed(page, title, _pressing(page, "Enter")))
    return times


def _click_pictures(page, names):
    times = []
    for name in names:
        page.get_by_role("button", name=name, exact=True).hover()
        page.mouse.down()
        times.append(_timed(page, OUR_TITLE, page.mouse.up))
    return times


def _start(browser, command, title, **environment):
    began = time.perf_counter()
    with live.serving(command, **environment) as server:
        page = _open(browser, server.url, title)
        seconds = time.perf_counter() - began
        page.close()
    return seconds


def _drag(browser, url):
    page = _open(browser, f"{url}/playground?preset=custom&points=5000&data_seed=31", "[data-key=grip-0]")
    page.wait_for_timeout(1000)
    x, y = live.centre(page.locator("[data-key=grip-0]"))
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 5, y + 5)
    page.evaluate(COUNT_FRAMES)
    for dx, dy in [(150, 60), (-40, 120), (120, -60), (0, 0)]:
        page.mouse.move(x + dx, y + dy, steps=60)
    counts = page.evaluate("window.counts")
    page.close()
    frame, moved, fresh = (counts["seconds"] / counts[name] for name in ("frames", "moved", "fresh"))
    yield Row("drag at 5,000 points: time between moves, against one frame", moved, frame)
    yield Row("drag at 5,000 points: time between fresh numbers, against one frame", fresh, frame)


def _frame_time(page, act):
    """The mean time between frames while something is done."""
    page.evaluate(COUNT_FRAMES)
    act()
    counts = page.evaluate("window.counts")
    page.wait_for_timeout(800)
    return counts["seconds"] / counts["frames"]


def _motion(browser, url):
    scene = "preset=custom&points=5000&data_seed=31"
    page = _open(browser, f"{url}/?{scene}", "[data-key=dot-10]")
    frame = _frame_time(page, lambda: page.wait_for_timeout(1000))
    x, y = live.centre(page.locator("[data-key=ring-0]"))
    corner = page.locator(".layer-stack").bounding_box()

    def wheel():
        page.keyboard.down("Control")
        for turn in [-3] * 30 + [3] * 15:
            page.mouse.wheel(0, turn)
        page.keyboard.up("Control")

    def pan():
        page.mouse.move(corner["x"] + 30, corner["y"] + 60)
        page.mouse.down()
        page.mouse.move(corner["x"] + 150, corner["y"] + 120, steps=60)
        page.mouse.up()

    def after(act):
        return lambda: (act(), page.wait_for_timeout(1000))

    page.mouse.move(x - 70, y + 30)
    times = {"point hover": _frame_time(page, lambda: page.mouse.move(x + 70, y + 25, steps=60))}
    times |= {"zoom": _frame_time(page, wheel), "pan": _frame_time(page, pan)}
    page.get_by_role("button", name="Reset view").click()
    page.wait_for_timeout(1000)
    line = live.centre(page.locator("[data-key^=reach-]").last)
    times["moving to the pair view"] = _frame_time(page, after(lambda: page.mouse.click(*line)))
    assert "against=" in page.url
    page.goto(f"{url}/playground?{scene}&start=1")
    page.wait_for_selector("[aria-current=step]")
    times["a k-means step"] = median(_frame_time(page, after(_pressing(page, "PageDown"))) for _ in range(4))
    page.close()
    for work, seconds in times.items():
        yield Row(f"{work}, 5,000 points: time between frames, against an idle page’s", seconds, frame)


def _sample_preset(folder):
    (folder / "large.toml").write_text(
        'title = "Large"\nnotice = "."\nk = 4\norder = 25\n[recipe]\npoints = 5000\ndata_seed = 17\n'
    )


def _changes(page, empty):
    """The two apps take turns, so that both meet the same moods of the machine."""
    unseen = ["Three clean blobs", "Two moons", "Iris", "Wine", "One bad pair", "Handwritten", "Large"]
    first, taken = _choose(page, OUR_TITLE, unseen), defaultdict(list)
    for _ in range(4):
        for name, size in [("Five clusters", "300"), ("Large", "5,000")]:
            taken["slid"] += _change_k(empty, EMPTY_TITLE)
            taken["chosen"] += _choose(empty, EMPTY_TITLE, ["Generate points", "Five clusters"] * 2)
            taken[f"change preset, {size} points"] += _click_pictures(page, ["Two moons", name] * 4)[1::2]
            taken[f"change k, {size} points"] += _change_k(page, OUR_TITLE)
            taken[f"click on the curve, {size} points"] += _click_curve(page)
    slid, chosen = median(taken.pop("slid")), median(taken.pop("chosen"))
    for work, times in sorted(taken.items()):
        yield Row(work, median(times), chosen if "preset" in work else slid)
    yield Row("a preset’s first view, median of 7", median(first), chosen)
    yield Row(f"a preset’s first view, slowest ({unseen[first.index(max(first))]})", max(first), chosen)


def rows():
    with live.chromium() as browser, TemporaryDirectory() as folder:
        _sample_preset(Path(folder))
        with (
            live.serving(EMPTY, **EMPTY_SETTINGS) as baseline,
            live.serving([*OURS, "--content", folder, "--port"], PYTHONPATH=str(live.ROOT)) as server,
        ):
            page, empty = _open(browser, server.url, OUR_TITLE), _open(browser, baseline.url, EMPTY_TITLE)
            page.wait_for_timeout(10_000)  # the presets are fitted in the background, once, after the first visit
            yield from _changes(page, empty)
            page.close()
            empty.close()
            yield from _drag(browser, server.url)
            yield from _motion(browser, server.url)
        starts = [
            (
                _start(browser, live.streamlit_run(), OUR_TITLE),
                _start(browser, EMPTY, EMPTY_TITLE, WITH_SCIKIT_LEARN="1", **EMPTY_SETTINGS),
            )
            for _ in range(3)
        ]
        yield Row("start to first map", *map(median, zip(*starts, strict=True)))
