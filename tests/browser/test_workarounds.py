"""The styles that reach into Streamlit's markup. One that fails here has lost its target, or is no longer needed."""

import re

from playwright.sync_api import expect

from dbviz.web import assets
from tests import live

SHEETS = "".join(path.read_text(encoding="utf-8") for path in assets.FOLDER.glob("streamlit*.css"))
STYLES = re.sub(r"/\*.*?\*/", "", SHEETS, flags=re.DOTALL)
SELECTORS = {selector.strip().removesuffix("::before") for selector in re.findall(r"([^{}]+)\{[^{}]*\}", STYLES)}
TEST_IDS = set(re.findall(r'\[data-testid="\w+"\]', STYLES))


def test_every_selector_and_every_test_id_in_it_finds_something(visit):
    unseen = SELECTORS | TEST_IDS
    assert SELECTORS and TEST_IDS

    def look(page):
        expect(page.locator(".dbviz svg").first).to_be_attached()
        unseen.intersection_update(page.evaluate("all => all.filter(s => !document.querySelector(s))", list(unseen)))
        return not unseen

    pages = [visit(path) for path in ("", "learn", "learn?present=1", "?bare=1")]
    pages.append(visit(size=(375, 700)))
    pages[0].get_by_role("button", name="Load a table").click()
    table = {"name": "pairs.csv", "mimeType": "text/csv", "buffer": b"x,group\n0,a\n2,a\n10,b\n12,b"}
    pages[0].locator("input[type=file]").set_input_files(table)
    live.until(lambda: any(map(look, pages)), 20)
    assert unseen == set()
