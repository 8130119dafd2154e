import json


def test_the_k_slider_keeps_its_place_when_its_range_changes(app):
    shown = app("preset=five-clusters", "choose-k").set("k-range", (3, 8))
    assert (shown.control("k").value, shown.run().visit.scene.k) == (5, 5)


def test_choose_k(app):
    shown = app("preset=iris", "choose-k")
    assert "The indices disagree" in shown.text
    assert "“Species” have 3 clusters" in shown.text
    assert [card["choice"] for card in shown.set("k-range", (4, 6)).component("strip")["cards"]] == [4, 5, 6]
    assert shown.visit.scene.k == 4
    assert shown.component("stability") is None
    assert sum(json.loads(shown.set("resample", True).component("stability")["cards"][1]["plot"])["data"][0]["y"]) == 20
