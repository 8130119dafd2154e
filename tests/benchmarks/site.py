"""The published site in a real browser, against the running app."""

from itertools import islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests import live, published
from tests.benchmarks.app import COUNT_FRAMES, OURS
from tests.benchmarks.timing import Row

# The page notes the time itself, as Playwright looks for an element only twice a second.
WATCH = """(selector) => new MutationObserver((_, observer) => {
    if (!document.querySelector(selector)) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => (window.seenAt = performance.now() / 1000)));
}).observe(document, { subtree: true, childList: true, attributeFilter: ["class"] })"""
# The page moves the pointer itself, as Playwright's own moves can come less often than frames.
CIRCLE = """async ([x, y]) => {
    for (let frame = 0; frame < 240; frame++) {
        const at = { clientX: x + 60 - 60 * Math.cos(frame / 20), clientY: y + 60 * Math.sin(frame / 20) };
        dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...at }));
        await new Promise(requestAnimationFrame);
    }
    return window.counts;
}"""
# Chromium cannot slow a worker, so this one waits three times as long again after each answer.
SLOW_WORKER = """
const [post, listen] = [postMessage.bind(self), self.addEventListener.bind(self)];
let began = 0;
listen("message", ({ data }) => (began = data[0] === "ask" ? performance.now() : 0));
self.postMessage = (reply) => {
    const end = began && performance.now() + 3 * (performance.now() - began);
    while (performance.now() < end);
    post(reply);
};
"""


def _visits(browser, url, selector):
    """The seconds until this is painted: for a new visitor with an empty cache, and then on each later visit."""
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        page.add_init_script(f"({WATCH})({selector!r})")
        while True:
            page.goto(url)
            yield page.wait_for_function("window.seenAt", timeout=120_000, polling=500).json_value()
            page.wait_for_timeout(6000)  # a student would stay longer
            page.goto("about:blank")


def _first_map(browser, url):
    return next(_visits(browser, url, ".player [data-key=ring-0]"))


def _until_live(browser, url):
    """The seconds until things can be grabbed, on a first visit and on a later one."""
    return list(islice(_visits(browser, url, "body.live"), 2))


def _drag(browser, url, slowed):
    """The seconds between fresh numbers."""
    with browser.new_page(viewport={"width": 1366, "height": 768}) as page:
        if slowed:
            script = SLOW_WORKER + (live.ROOT / "dbviz/web/site/worker.js").read_text()
            page.route("**/worker.js", lambda route: route.fulfill(body=script, content_type="text/javascript"))
        page.goto(f"{url}playground/")
        page.wait_for_selector("body.live", timeout=120_000)
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4 if slowed else 1})
        x, y = live.centre(page.locator("[data-key=grip-0]"))
        page.mouse.move(x, y)
        page.mouse.down()
        page.mouse.move(x + 5, y + 5)
        page.evaluate(COUNT_FRAMES)
        counts = page.evaluate(CIRCLE, [x, y])
    return counts["seconds"] / counts["fresh"]


def measure(browser, site):
    with live.serving([*OURS, "--port"], PYTHONPATH=str(live.ROOT)) as server:
        pairs = [(_first_map(browser, site), _first_map(browser, server.url)) for _ in range(6)][1:]
    ours, app = map(median, zip(*pairs, strict=True))
    yield Row("site: a new visitor’s first map, against the running app’s", ours, app)
    first, later = map(median, zip(*(_until_live(browser, site) for _ in range(3)), strict=True))
    yield Row("site: until things can be grabbed, against the running app’s first map", first, app)
    yield Row("site: the same on a later visit, against a first one", later, first)
    fresh, frame = _drag(browser, site, slowed=False), 1 / 60
    yield Row("site: time between a drag’s fresh numbers, against one frame", fresh, frame)
    fresh = _drag(browser, site, slowed=True)
    yield Row("site: the same, slowed 4×", fresh, frame)


def rows():
    with TemporaryDirectory() as folder, live.chromium() as browser:
        published.publish(Path(folder) / "site", Path(folder))
        with published.file_server(Path(folder) / "site") as site:
            yield from measure(browser, site)
