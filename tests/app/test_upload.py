import random
from urllib.parse import urlencode

from tests.app.conftest import PAGES


def paste(shown, text):
    return shown.click("Use your own data").set("paste", text)


def test_own_data_works_everywhere_and_stays_private(app):
    shown = paste(app(), "id,salary,<b>team\n101,0,*a*\n202,2,*a*\n303,10,b\n404,12,b\n505,n/a,b")
    assert "“id”" in shown.text
    assert "line 6" in shown.text
    assert shown.click("Use 4 rows").dbi == "0.200"
    for page in reversed(PAGES):
        shown.open(page)
    assert shown.dbi == "0.200"
    address = urlencode(shown.test.query_params)
    assert "team" not in address
    stranger = app(address)
    assert stranger.visit.scene.slug == "five-clusters"
    assert "never stored in a link" in stranger.text


def test_a_failed_upload_leaves_the_scene(app):
    shown = app("preset=iris").click("Use your own data")
    shown.test.file_uploader[0].upload("notes.txt", b"just some\nwords here")
    assert "No column holds numbers" in shown.run().text
    assert shown.dbi == "0.662"


def test_dominant_units_are_one_click_from_standardised(app):
    draw = random.Random(0)
    shown = paste(
        app(), "grams,metres\n" + "\n".join(f"{draw.gauss(4000, 800):.0f},{draw.random():.3f}" for _ in range(60))
    )
    assert "“grams” holds over 99%" in shown.click("Use 60 rows").text
    assert "holds over" not in shown.click("Standardise").text
    assert shown.visit.scene.standardize
