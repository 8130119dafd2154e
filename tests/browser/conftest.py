from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests import live

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with live.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server():
    with live.serving(live.streamlit_run()) as running:
        yield running
        assert "Traceback" not in running.log()


@pytest.fixture
def visit(browser, request):
    """Open a page. Any script error, or any request to another machine, fails the test."""
    contexts, faults = [], []

    def check(url):
        if urlsplit(url).hostname not in (None, "127.0.0.1", "school.test"):
            faults.append(f"outside request: {url}")

    def open_page(path="", size=(1366, 768), prepare=lambda page: None, **options):
        contexts.append(browser.new_context(viewport={"width": size[0], "height": size[1]}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: check(request.url))
        page.on("websocket", lambda socket: check(socket.url))
        prepare(page)
        page.goto(path if "://" in path else f"{request.getfixturevalue('server').url}/{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
