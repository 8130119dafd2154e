"""Make the manual's pictures again: ``python -m tests.browser.screenshots``."""

import io

import numpy as np
from PIL import Image

from tests import live

HOMEWORK = "Roll, X, Y, Cluster\n101, 1, 1, A\n107, 3, 1, A\n112, 9, 1, B\n130, 11, 1, B"


def spending():
    """Three kinds of made-up customers, with a number and a year that are no features."""
    random = np.random.default_rng(4)
    usual = np.repeat([[8.5, 6, 6], [6, 8.5, 7], [6, 6, 8.5]], 60, axis=0)
    amounts = random.permutation(np.exp(random.normal(usual, 0.45)).round().astype(int))
    rows = (f"{40_100 + 7 * n},{2022 + n % 3},{','.join(map(str, row))}" for n, row in enumerate(amounts))
    return "\n".join(["Kunde,Jahr,Obst,Milch,Brot", *rows]).encode()


def save(page, name):
    page.wait_for_timeout(1500)
    Image.open(io.BytesIO(page.screenshot())).save(live.ROOT / "docs" / f"{name}.webp", quality=85)


def teaching(page, url):
    page.goto(f"{url}/learn?lesson=the-class&slide=9&present=1")
    page.locator(".cited").first.wait_for()
    save(page, "slide")
    page.goto(f"{url}/learn?lesson=all")
    page.get_by_role("link", name="12. Is 0.5 good?").click()
    save(page, "course")


def choosing_k(page, url):
    page.goto(f"{url}/choose-k")
    page.get_by_role("button", name="Load a table").click()
    page.locator("input[type=file]").set_input_files({"name": "kunden.csv", "mimeType": "", "buffer": spending()})
    leave_out = page.get_by_role("button", name="in doubt")
    leave_out.wait_for()
    save(page, "columns")
    leave_out.click()
    page.get_by_role("button", name="Use 180 rows and 3").click()
    page.get_by_role("button", name="Explore k = 3").wait_for()
    save(page, "verdict")
    page.get_by_role("button", name="Explore k = 3").click()
    page.get_by_role("button", name="Cluster profiles").scroll_into_view_if_needed()
    save(page, "profiles")


def homework(page, url):
    page.goto(f"{url}/calculator")
    page.get_by_role("textbox").fill(HOMEWORK)
    leave_out = page.get_by_role("button", name="Leave it out")
    leave_out.wait_for()
    save(page, "question")
    leave_out.click()
    page.get_by_text("= 1/4").first.wait_for()
    save(page, "solution")


if __name__ == "__main__":
    with live.serving(live.streamlit_run()) as server, live.chromium() as browser:
        for guide in (choosing_k, homework, teaching):
            page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
            page.set_default_timeout(60_000)
            guide(page, server.url)
            page.close()
