import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.live import centre
from tests.scenes import result


def step(page):
    return page.locator(".player [aria-current=step]")


def shows(page, query):
    expect(page.get_by_test_id("dbi")).to_have_text(f"{result(query).score:.3f}")


def curve_points(page):
    points = page.locator(".curve .scatterlayer .trace").first.locator(".point")
    expect(points).to_have_count(9)
    return points


def test_it_all_fits_one_screen(visit):
    page = visit()
    curve_points(page)
    for part in (".map > svg", ".readout", ".bars > svg", ".curve", ".controls", ".caption"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)


def test_a_link_survives_a_reload_a_page_switch_and_the_back_button(visit):
    page = visit("?preset=iris&k=3")
    expect(page.get_by_test_id("dbi")).to_have_text("0.662")
    page.mouse.click(*centre(curve_points(page).nth(3)))
    shows(page, "iris&k=5")
    page.wait_for_url("**&k=5&**")  # the address follows the map
    page.go_back()
    shows(page, "iris&k=3")
    page.go_forward()
    shows(page, "iris&k=5")
    page.reload()
    shows(page, "iris&k=5")
    page.get_by_role("link", name="Choose k").click()
    expect(page).to_have_url(re.compile(r"choose-k\?.*preset=iris.*&k=5"))
    page.get_by_role("link", name="Explore").click()
    shows(page, "iris&k=5")


def test_a_bad_link_gives_a_notice(visit):
    page = visit("?preset=iris&k=<b>many")
    expect(page.get_by_role("status").filter(has_text="k = “<b>many”")).to_be_visible()
    shows(page, "iris")


def test_keys_drive_the_build_up_after_touching_k(visit):
    page = visit()
    curve_points(page)
    x, y = centre(page.get_by_test_id("stSlider").first)
    page.mouse.click(x + 22, y + 14)
    shows(page, "five-clusters&k=7")
    for key, name in [
        ("ArrowRight", "Points"),
        ("PageDown", "Centroids"),
        ("ArrowRight", "Scatter"),
        ("PageUp", "Centroids"),
        ("ArrowLeft", "Points"),
    ]:
        page.keyboard.press(key)
        expect(step(page)).to_have_text(name)
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    page.keyboard.press("Space")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    shows(page, "five-clusters&k=7")


WIDTHS_WHILE_THICKENING = """async () => {
    const [points, line] = ["points-0", "link-0-1"].map((key) => document.querySelector(`.map [data-key=${key}]`));
    const widths = new Set();
    document.querySelector("[aria-label=Next]").click();
    for (const end = performance.now() + 1200; performance.now() < end; ) {
        await new Promise(requestAnimationFrame);
        widths.add(line.getAttribute("stroke-width"));
    }
    return [widths.size, points.isConnected && line.isConnected];
}"""


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_rulers_thicken_in_place(visit, motion):
    page = visit("?preset=three-corners", reduced_motion=motion)
    page.get_by_role("button", name="Separation").click()
    expect(page.locator("[data-key=link-0-1]")).to_have_attribute("stroke-width", "1.3")
    widths, kept = page.evaluate(WIDTHS_WHILE_THICKENING)
    assert kept
    assert widths == 1 if motion == "reduce" else widths > 2
    expect(page.locator(".formula")).to_contain_text("(1.00 + 1.00) / 6.00 = 0.33")


def test_changing_k_while_playing_plays_on_with_the_new_numbers(visit):
    page = visit()
    points = curve_points(page)
    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play").click()
    expect(step(page)).not_to_have_text("DBI")
    page.mouse.click(*centre(points.nth(1)))
    expect(page.locator(".formula")).to_contain_text(f"/ 3 = {result('five-clusters&k=3').score:.3f}")


def test_clicking_a_centroid_isolates_its_rivals(visit):
    page = visit()
    lines = page.locator(".map [data-key^=link-]")
    for count in (4, 10):
        page.locator("[data-key=centroid-2]").click()
        expect(lines).to_have_count(count)


def test_two_tabs_keep_their_own_scenes(visit, server):
    first = visit("?preset=iris")
    second = first.context.new_page()
    second.goto(f"{server.url}/?preset=wine")
    second.mouse.click(*centre(curve_points(second).nth(4)))
    shows(second, "wine&k=6")
    shows(first, "iris")


@pytest.mark.parametrize("figure", ["map", "curve"])
def test_figures_save_as_svg_and_png(visit, figure):
    page = visit("?preset=iris")
    curve_points(page)
    saved = {}
    for form in ("SVG", "PNG"):
        with page.expect_download() as download:
            page.get_by_label(f"Save {figure} as {form}").click()
        saved[form] = download.value.path().read_bytes()
    assert ("0.81" if figure == "map" else "0.404") in "".join(ElementTree.fromstring(saved["SVG"]).itertext())
    assert saved["PNG"].startswith(b"\x89PNG")
    assert len(saved["PNG"]) > 20_000


def test_the_handout_plays_offline(visit, tmp_path):
    page = visit("?preset=three-corners")
    page.get_by_role("tab", name="Take it away").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Handout").click()
    download.value.save_as(tmp_path / "handout.html")
    handout = visit((tmp_path / "handout.html").as_uri(), offline=True)
    expect(handout.locator(".curve")).to_contain_text("lowest")
    expect(handout.locator("#solution math").first).to_be_visible()
    handout.get_by_label("Speed").select_option("4")
    handout.get_by_role("button", name="Play").click()
    expect(step(handout)).to_have_text("Worst")
    expect(handout.locator(".formula")).to_contain_text("= 0.306")


def test_choose_k_responds_to_clicks_and_to_a_change_mid_sweep(visit):
    page = visit("choose-k?preset=iris")
    title = page.locator(".st-key-chosen-map .title")
    page.mouse.click(*centre(page.locator(".st-key-other-indices .plot").nth(1).locator(".point").nth(4)))
    expect(title).to_contain_text("k = 6")
    page.get_by_role("button", name="k = 4").click()
    expect(title).to_contain_text("k = 4")

    page = visit("choose-k?preset=custom&points=20000&k_max=50")
    expect(page.get_by_text(re.compile(r"Fitting: \d+ of 50"))).to_be_visible()
    expect(page.locator(".st-key-chosen-map .title")).to_contain_text("k = 4")
    page.get_by_role("combobox", name="Dataset").click()
    page.get_by_role("option", name="Three clean blobs").click()
    expect(page.get_by_text("silhouette prefer k = 3")).to_be_visible()
