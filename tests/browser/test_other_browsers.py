"""Each page and the handout, loaded directly in WebKitGTK and Firefox, which Playwright cannot drive."""

import json
import subprocess
import time
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from websockets.sync.client import connect

from dbviz.export.handout import handout
from dbviz.figures.map.layout import MapOptions
from tests import live
from tests.app.conftest import PAGES
from tests.scenes import scene

PATHS = [page.removeprefix("explore") for page in PAGES]
IS_DRAWN = """!document.querySelector("[data-testid=stApp]:not([data-test-script-state=notRunning])")
  && [...document.querySelectorAll(".dbviz svg")].some((svg) => svg.clientWidth > 100 && svg.getBBox().width > 50)"""
ERRORS = """[...heard, ...[...document.querySelectorAll("[data-testid=stException], [data-testid=stErrorElementStack]")]
  .map((node) => node.textContent)].join("; ")"""
# WebKit's driver reports no errors, so each page is given this first.
EAR = """<head><script>
window.heard = [];
addEventListener("error", (event) => heard.push(event.message));
addEventListener("unhandledrejection", (event) => heard.push(String(event.reason)));
console.error = (...parts) => heard.push(parts.join(" "));
</script>"""
WITH_EARS = f"""
from importlib.resources import files
from starlette.responses import HTMLResponse
from starlette.routing import Route
from dbviz.app import server
index = (files("streamlit") / "static" / "index.html").read_text().replace("<head>", {EAR!r})
def arguments(settings, plain=server.arguments):
    made = plain(settings)
    made["routes"] += [Route(f"/{{path}}", lambda _: HTMLResponse(index)) for path in {PATHS!r}]
    return made
server.arguments = arguments
"""
FIREFOX_OPTIONS = 'user_pref("network.dns.disabled", true);'  # so that it reaches none of its maker's services


@contextmanager
def screen():
    command = [live.program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1366x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def webkit(home):
    """By classic WebDriver."""
    port = live.free_port()
    command = [live.program("WebKitWebDriver"), "--host=127.0.0.1", f"--port={port}"]
    with screen() as display, live.serving(command, port, DISPLAY=display, GDK_BACKEND="x11", HOME=str(home)) as driver:

        def call(path, method="POST", **body):
            request = Request(f"{driver.url}/session{path}", json.dumps(body).encode(), method=method)
            return json.load(build_opener(ProxyHandler({})).open(request, timeout=60))["value"]

        session = "/" + call("", capabilities={})["sessionId"]

        def evaluate(script):
            return call(f"{session}/execute/sync", script=f"return {script}", args=[])

        try:
            call(f"{session}/window/rect", width=1366, height=900)
            yield SimpleNamespace(
                open=lambda url: call(f"{session}/url", url=url),
                evaluate=evaluate,
            )
        finally:
            call(session, "DELETE")


@contextmanager
def firefox(home):
    """By WebDriver BiDi, which Firefox speaks without a driver."""
    (home / "user.js").write_text(FIREFOX_OPTIONS)
    command = [live.program("firefox-esr", "firefox"), "--headless", "--profile", home, "--remote-debugging-port"]
    with (
        live.serving(command, HOME=str(home)) as browser,
        connect(f"ws://127.0.0.1:{browser.port}/session", proxy=None, max_size=None) as line,
    ):

        def call(method, **params):
            line.send(json.dumps({"id": 1, "method": method, "params": params}))
            return json.loads(line.recv(60))["result"]

        call("session.new", capabilities={})
        tab = {"context": call("browsingContext.create", type="tab")["context"]}

        def evaluate(script):
            return call("script.evaluate", expression=script, target=tab, awaitPromise=False)["result"]["value"]

        yield SimpleNamespace(
            open=lambda url: call("browsingContext.navigate", url=url, wait="complete", **tab), evaluate=evaluate
        )


@pytest.fixture(scope="module", params=[webkit, firefox])
def other(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("home")) as browser:
        yield browser


@pytest.fixture(scope="module")
def server():
    with live.serving(live.dbviz_after(WITH_EARS)) as running:
        yield running


def fault(browser, url):
    browser.open(url)
    is_over = live.until(lambda: browser.evaluate(IS_DRAWN) or browser.evaluate(ERRORS))
    time.sleep(0.5)  # for the figures that follow the first
    return browser.evaluate(ERRORS) if is_over else "No figure was drawn."


def saved(folder, page):
    (folder / "page.html").write_text(page.replace("<head>", EAR, 1), encoding="utf-8")
    return (folder / "page.html").as_uri()


@pytest.mark.parametrize("path", PATHS, ids=PAGES)
def test_a_page_draws_with_no_error(other, server, path):
    assert fault(other, f"{server.url}/{path}") == ""


def test_the_handout_draws_with_no_error(other, tmp_path):
    assert fault(other, saved(tmp_path, handout(scene("iris"), MapOptions()))) == ""


def test_a_script_error_would_be_heard(other, tmp_path):
    broken = "<head><script>Promise.reject(new Error('on purpose'))</script>"
    assert "on purpose" in fault(other, saved(tmp_path, broken))
