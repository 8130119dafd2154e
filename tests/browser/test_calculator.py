from itertools import pairwise

from playwright.sync_api import expect


def downloaded(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as Markdown").click()
    assert download.value.suggested_filename == "dbviz-solution.md"
    return download.value.path().read_text(encoding="utf-8")


def test_a_download_is_of_what_is_typed_now(visit):
    page, saved = visit("calculator"), []
    page.on("download", lambda download: saved.append(download))
    expect(page.get_by_test_id("answer")).to_contain_text("4/9")
    for far, value in [(10, "1/5"), (20, "1/10"), (20, "1/10")]:
        page.get_by_role("textbox").fill(f"A: 0, 2\nB: {far}, {far + 2}")
        assert downloaded(page).startswith(f"**Davies–Bouldin index = {value} ")
    page.get_by_role("textbox").fill("A: 0, 2\nB: 1O, 12")
    page.get_by_role("button", name="Download as Markdown").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 2")
    page.get_by_role("textbox").fill("A: 0, 2\nB: 40, 42")
    page.get_by_role("textbox").blur()
    expect(page.get_by_test_id("answer")).to_contain_text("1/20")
    assert len(saved) == 3


def test_a_cell_edited_in_the_grid_changes_the_solution_and_the_text(visit):
    page = visit("calculator")
    page.get_by_text("Edit in a grid").click()
    page.get_by_test_id("data-grid-canvas").dblclick(position={"x": 70, "y": 52}, force=True)
    page.locator("#portal textarea").fill("3")
    assert downloaded(page).startswith("**Davies–Bouldin index = 2/5 ")
    expect(page.get_by_test_id("answer")).to_contain_text("2/5")
    page.get_by_text("Edit in a grid").click()
    expect(page.get_by_role("textbox")).to_have_value("x, cluster\n3, A\n2, A\n4, A\n6, B\n8, B\n10, B")


def test_the_answer_the_map_and_the_working_follow_one_another(visit):
    page = visit("calculator")
    drawing = page.locator(".gallery svg").first
    expect(drawing).to_be_visible()
    parts = page.get_by_test_id("answer"), drawing, page.get_by_role("heading", name="Centroids")
    boxes = [part.bounding_box() for part in parts]
    assert all(above["y"] + above["height"] <= below["y"] for above, below in pairwise(boxes))


def test_a_paste_past_the_limit_is_refused_aloud(visit):
    page = visit("calculator")
    page.get_by_role("textbox").fill("1" * 200_001)
    page.get_by_role("textbox").blur()
    expect(page.get_by_role("alert")).to_contain_text("200,001 characters")
    expect(page.get_by_test_id("answer")).to_have_count(0)
