from playwright.sync_api import expect


def test_a_cell_edited_in_the_calculators_grid_changes_the_solution(visit):
    page = visit("calculator")
    page.get_by_text("Edit in a grid").click()
    canvas = page.get_by_test_id("data-grid-canvas")
    canvas.dblclick(position={"x": 70, "y": 52}, force=True)
    page.locator("#portal textarea").fill("3")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Cross-check")).to_contain_text("0.400000")
    page.get_by_text("Edit in a grid").click()
    expect(page.get_by_role("textbox").first).to_have_value("x,cluster\n3,A\n2,A\n4,A\n6,B\n8,B\n10,B\n")
