"""The app in a real browser, against an empty Streamlit app."""

import time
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
OUR_TITLE, EMPTY_TITLE = ".player .title", ".gtitle"

# Resolves with the seconds from the last key press to the frame after the title has changed.
WATCH = """(selector) => {
    const read = () => document.querySelector(selector)?.textContent;
    const before = read();
    let pressed;
    addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
    window.painted = new Promise((resolve, reject) => {
        setTimeout(() => reject(new Error("The title did not change.")), 20000);
        const check = () => read() && read() !== before
            ? setTimeout(() => resolve((performance.now() - pressed) / 1000))
            : requestAnimationFrame(check);
        check();
    });
}"""
COUNT_FRAMES = """() => {
    const counts = (window.counts = { frames: 0, moved: 0, fresh: 0, start: performance.now() });
    const points = document.querySelector(".sheet [data-key=points-0]");
    const ring = document.querySelector("[data-key=ring-0]");
    let last = [];
    const tick = () => {
        const now = [points.parentNode.style.translate, ring.getAttribute("cx") + ring.getAttribute("cy")];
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


def _timed(page, title, key):
    page.wait_for_timeout(300)
    page.evaluate(WATCH, title)
    page.keyboard.press(key)
    seconds = page.evaluate("window.painted")
    page.wait_for_timeout(300)  # the controls follow the map
    return seconds


def _change_k(page, title):
    page.get_by_role("slider").last.focus()
    return median([_timed(page, title, key) for key in ["ArrowUp", "ArrowDown"] * 8][2:])


def _choose(page, title, names):
    times = []
    for name in names:
        page.get_by_role("combobox", name="Dataset").click()
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.type(name)
        page.keyboard.press("ArrowDown")
        times.append(_timed(page, title, "Enter"))
    return times


def _within(work, ours, baseline, limit):
    return Row(work, ours, baseline, f"≤ {limit}", ours <= limit * baseline)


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
    yield _within("drag at 5,000 points: time between moves, against one frame", moved, frame, 1.1)
    yield _within("drag at 5,000 points: time between fresh numbers, against one frame", fresh, frame, 2)


def _sample_preset(folder):
    (folder / "large.toml").write_text(
        'title = "Large"\nnotice = "."\nk = 4\n[recipe]\npoints = 5000\ndata_seed = 17\n'
    )


def rows():
    with live.chromium() as browser, TemporaryDirectory() as folder:
        _sample_preset(Path(folder))
        with live.serving(EMPTY, **EMPTY_SETTINGS) as server:
            page = _open(browser, server.url, EMPTY_TITLE)
            slid = _change_k(page, EMPTY_TITLE)
            chosen = median(_choose(page, EMPTY_TITLE, ["Make your own", "Five clusters"] * 5))
            page.close()
        with live.serving(live.streamlit_run(), DBVIZ_CONTENT=folder) as server:
            page = _open(browser, server.url, OUR_TITLE)
            yield _within("change k, 300 points", _change_k(page, OUR_TITLE), slid, 1.5)
            unseen = ["Three clean blobs", "Two moons", "Iris", "Wine", "One bad pair", "Handwritten", "Large"]
            first = _choose(page, OUR_TITLE, unseen)
            yield _within("change k, 5,000 points", _change_k(page, OUR_TITLE), slid, 1.5)
            again = _choose(page, OUR_TITLE, ["Five clusters", "Large"] * 5)
            yield _within("change preset, 300 points", median(again[::2]), chosen, 1.5)
            yield _within("change preset, 5,000 points", median(again[1::2]), chosen, 1.5)
            yield _within("a preset’s first view, median of 7", median(first), chosen, 3)
            yield _within(f"a preset’s first view, slowest ({unseen[first.index(max(first))]})", max(first), chosen, 3)
            page.close()
            yield from _drag(browser, server.url)
        starts = [
            (
                _start(browser, live.streamlit_run(), OUR_TITLE),
                _start(browser, EMPTY, EMPTY_TITLE, WITH_SCIKIT_LEARN="1", **EMPTY_SETTINGS),
            )
            for _ in range(3)
        ]
        yield _within("start to first map", *map(median, zip(*starts, strict=True)), 1.25)
