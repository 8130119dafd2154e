"""Real servers on loopback and a real browser, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")


def program(*names):
    """The first of these on PATH. With none the test is skipped, except in CI."""
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"no {names[0]} on PATH")


def streamlit_run(script=ROOT / "explorer.py"):
    return [sys.executable, "-m", "streamlit", "run", str(script), "--server.port"]


def dbviz_after(preamble):
    """The ``dbviz`` command, in a process that first runs some Python of the test's."""
    script = f"import sys\nsys.path.insert(0, {str(ROOT)!r})\n{preamble}\nfrom dbviz.cli import main\nmain()"
    return [sys.executable, "-c", script, "--port"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, port=None, **environment):
    """Run a command from an empty folder. Unless it knows its port, it gets a free one as its last argument."""
    if port is None:
        port = free_port()
        command = [*command, str(port)]
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w") as log:
        environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"} | environment
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        process.url, process.port, process.log = f"http://127.0.0.1:{port}", port, Path(log.name).read_text
        try:
            until(lambda: process.poll() is not None or _is_listening(port), 90)
            assert _is_listening(port), f"The server did not start:\n{process.log()}"
            yield process
        finally:
            process.terminate()  # lets it end the processes that it started
            with suppress(subprocess.TimeoutExpired):
                process.wait(5)
            process.kill()
            process.wait()


def _is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium():
    path = program(*_BROWSERS)
    with sync_playwright() as playwright:
        # The names under .test, which no one can own, stand for a school's.
        browser = playwright.chromium.launch(executable_path=path, args=["--host-resolver-rules=MAP *.test 127.0.0.1"])
        yield browser
        browser.close()


def until(condition, seconds=60):
    """The condition's first true value, or its last false one."""
    deadline = time.monotonic() + seconds
    while not (value := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return value


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
