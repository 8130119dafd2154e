import json
import re

import numpy as np
import pandas as pd

import dbviz
from dbviz import cache
from dbviz.app import components
from dbviz.choose_k import sweep
from dbviz.choose_k.report import Report
from tests.scenes import result


def test_the_k_slider_keeps_its_place_when_its_range_changes(app):
    shown = app("preset=five-clusters", "choose-k").set("k_min", 3).set("k_max", 8)
    assert (shown.control("setting")["value"], shown.run().scene.k) == (5, 5)


def map_title(shown):
    return shown.component("chosen-map")["cards"][0]["title"]


def press(shown, label):
    [button] = (each for each in shown.component("report")["controls"][0]["parts"] if each["label"] == label)
    return shown.emit(button["event"], button["value"])


def test_the_range_and_resampling(app):
    shown = app("preset=iris", "choose-k")
    assert "“Species” have 3 clusters" in shown.text
    assert [card["choice"] for card in shown.set("k_max", 4).component("strip")["cards"]] == [2, 3, 4]
    assert shown.component("stability") is None
    wins = json.loads(shown.set("resample", True).component("stability")["cards"][1]["plot"])["data"][0]
    assert dict(zip(wins["x"], wins["y"], strict=True)) == {"2": 20, "3": 0, "4": 0, "none": 0}
    assert "k = 2 in 20 of 20 resamples" in shown.component("report")["paragraph"]


def test_the_verdict_comes_first_and_the_report_is_of_the_data_on_screen(app):
    shown = app("preset=iris&k=3&q=2", "choose-k")
    report = Report.of(shown.scene)
    assert shown.text.strip().startswith(report.verdict.headline)
    assert f"is {result('iris&k=2&q=2').score:.3f}, at k = 2" in shown.text
    assert shown.component("report")["paragraph"] == report.paragraph
    assert [bool(card["note"]) for card in shown.component("other-indices")["cards"]] == [True] * 3


def test_the_map_follows_the_verdict_until_another_k_is_picked(app):
    shown = app("preset=iris&k=3", "choose-k")
    assert re.match("★.*k = 2:", map_title(shown))
    assert shown.control("setting")["value"] == 2
    assert re.match("[^★].*k = 3:", map_title(shown.set("setting", 3)))
    assert map_title(shown.reload()) == map_title(shown)
    assert "★" in map_title(shown.set("dataset", "five-clusters"))
    assert "★" not in map_title(shown.set("dataset", "uniform"))


def test_the_k_on_screen_goes_on_to_the_methods_and_to_explore(app):
    assert app("preset=iris&k=3", "choose-k").set("tab", "methods").scene.k == 2
    shown = press(app("preset=iris&k=3", "choose-k"), "Explore k = 2")
    assert (shown.state.page, shown.scene.k, shown.state.view.detail) == ("explore", 2, "profiles")


def test_the_curve_and_the_map_are_sent_before_the_yardstick_is_measured(app, monkeypatch):
    cache.forget()
    order, mount, measured = [], components.mount, sweep.measured
    monkeypatch.setattr(components, "mount", lambda visit, part: order.append(part["key"]) or mount(visit, part))
    monkeypatch.setattr(sweep, "measured", lambda *given: order.append("yardstick") or measured(*given))
    shown = app("preset=six-points", "choose-k")
    order.clear()
    shown.set("dataset", "three-blobs")
    assert {"chosen-map", "dbi-curve"} <= set(order[: order.index("yardstick")])


def test_logs_are_offered_for_rows_that_long_tails_set_apart(app):
    table = dbviz.load(pd.DataFrame(np.random.RandomState(3).lognormal(6, 1.3, (300, 4)), columns=list("abcd")))
    shown = app("", "choose-k", table=table).emit("scaling", "standardised")
    assert "tiny cluster" in shown.text
    assert "4 logged and standardised features" in press(shown, "Log and standardise").component("report")["paragraph"]


def test_a_link_reproduces_the_comparison(app):
    shown = app("preset=moons&tab=methods", "choose-k").emit("method", 6).emit("setting", 0.09).emit("method", 2)
    assert shown.text.strip().startswith("DBSCAN has the best score")
    opened = app(shown.address, "choose-k")
    assert (opened.text, opened.component("methods")) == (shown.text, shown.component("methods"))


def test_the_tab_is_in_the_link(app):
    shown = app("preset=iris&tab=methods", "choose-k")
    assert shown.component("methods")
    assert (shown.component("strip"), shown.query["tab"]) == (None, "methods")


def test_picking_a_card_only_selects_it(app):
    shown = app("preset=six-points&k=4&tab=methods", "choose-k")
    before = shown.component("methods")["cards"]
    for number in (1, 0, 3):
        after = shown.emit("method", number).component("methods")["cards"]
        assert after == [card | {"chosen": card["choice"] == number} for card in before]


def test_the_reference_labels_can_be_any_column(app):
    shown = app("preset=six-points&k=3&tab=methods", "choose-k")
    first, second, _ = shown.scene.dataset.partitions
    assert f"of k-means, by “{first}”" in shown.text
    notes = [card["note"] for card in shown.set("reference", 1).component("methods")["cards"]]
    assert [note.rpartition("\n")[2] for note in notes[:4]] == [
        "Adjusted Rand index 0.24",
        "The reference",
        "Adjusted Rand index 0.00",
        "Adjusted Rand index 1.00",
    ]
    assert f"of {first}, by “{second}”" in shown.emit("method", 0).text
    assert shown.query["reference"] == "1"
