"""A real server on loopback and a real browser, for the browser tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[1]
_BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
BROWSER = next(filter(None, map(shutil.which, _BROWSERS)), None)


def streamlit_run(script=ROOT / "explorer.py"):
    return [sys.executable, "-m", "streamlit", "run", str(script), "--server.port"]


@contextmanager
def serving(command, **environment):
    """Run a command that takes the port as its last argument, from an empty folder."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder, (Path(folder) / "log").open("w") as log:
        environment = os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"} | environment
        process = subprocess.Popen(
            [*command, str(port)], cwd=folder, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        process.url, process.port, process.log = f"http://127.0.0.1:{port}", port, Path(log.name).read_text
        try:
            _wait_for(process)
            yield process
        finally:
            process.kill()
            process.wait()


def _wait_for(process):
    deadline = time.monotonic() + 90
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", process.port)) == 0:
                return
        time.sleep(0.02)
    raise RuntimeError(f"The server did not start:\n{process.log()}")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER)
        yield browser
        browser.close()


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
