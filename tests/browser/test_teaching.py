import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dbviz.learn.lesson import lessons

OUR_MARKUP = ".dbviz, .dbviz-table, .dbviz-notice, .dbviz-words, .dbviz-list"
PAGES = {
    "?preset=outlier": ".dbviz-table",
    "playground?preset=iris": ".story p",
    "choose-k?preset=iris": ".card",
    "calculator": ".dbviz-table",
    "learn?lesson=4-choosing-k&slide=1": ".curve .point",
}


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("path", PAGES)
def test_axe_finds_nothing_serious(visit, path, scheme):
    page = visit(path, color_scheme=scheme)
    expect(page.locator(PAGES[path]).first).to_be_attached()
    found = Axe().run(page, context=OUR_MARKUP).response
    assert found["passes"]
    assert [
        (v["id"], v["nodes"][0]["html"]) for v in found["violations"] if v["impact"] in ("serious", "critical")
    ] == []


@pytest.mark.parametrize("path", PAGES)
def test_a_phone_needs_no_sideways_scrolling(visit, path):
    page = visit(path, size=(390, 800), is_mobile=True)
    expect(page.locator(PAGES[path]).first).to_be_attached()
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth + 1")


def test_a_live_switch_of_theme_recolours_the_map(visit):
    page = visit(color_scheme="light")
    expect(page.locator("[data-key=centroid-0]")).to_have_attribute("fill", "#ffffff")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("[data-key=centroid-0]")).to_have_attribute("fill", "#10141c")
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(16, 20, 28)")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_a_clicker_reveals_the_scores_and_drives_the_build_up(visit, size):
    page = visit("?preset=iris&present=1&hide_scores=1", size=size)
    expect(page.get_by_test_id("dbi")).to_have_text("?")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    page.keyboard.press("PageDown")
    expect(page.get_by_test_id("dbi")).to_have_text("0.662")
    assert page.locator(".map [data-key=value-1-2]").bounding_box()["height"] > size[1] / 36
    expect(page.locator(".caption")).to_be_in_viewport(ratio=1)
    page.keyboard.press("PageDown")
    expect(page.locator("[aria-current=step]")).to_have_text("Points")
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stSidebar")).to_be_visible()


def test_a_clicker_goes_through_every_slide_and_each_fits_the_screen(visit):
    page = visit("learn?present=1", size=(1280, 720))
    text = page.locator(".st-key-lesson-text")
    for lesson in lessons().items.values():
        for number in range(1, len(lesson.slides) + 1):
            expect(text).to_contain_text(f"{lesson.title} · {number} of")
            expect(page.get_by_test_id("dbi")).to_be_visible()
            expect(text).to_be_in_viewport(ratio=1)
            page.keyboard.press("PageDown")
