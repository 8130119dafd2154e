"""Choose k: three indices and the elbow, what they disagree on, and every method side by side."""

import json
import math
from contextlib import suppress
from typing import Any

import streamlit as st

from dbviz import wording
from dbviz.app import more, pictures, prose, sidebar, views
from dbviz.app.page import Page
from dbviz.app.visit import Visit
from dbviz.app.widgets import action, bound
from dbviz.cache import remembered
from dbviz.choose_k import comparison, stability, sweep, verdict
from dbviz.errors import InputError
from dbviz.explain import findings
from dbviz.figures.charts import curves
from dbviz.figures.svg.marks import Drawing
from dbviz.scene.scored import Scored
from dbviz.web.payloads import Card


def current(visit: Visit) -> float | None:
    return None if visit.scene.is_given else visit.scene.setting


def show_map(visit: Visit) -> bool:
    """False if the reason that there is no map took its place."""
    try:
        scored = visit.scene.scored()
    except InputError as error:
        prose.notices([str(error)], style="error")
        return False
    options = pictures.map_options(visit, (480, 320), (400, 270))
    title = f"{visit.scene.description}: DBI {wording.index(scored.result.score)}"
    views.gallery(
        visit, "chosen-map", [{"name": "map", "title": title, "drawing": pictures.still(scored, options)}], "tall"
    )
    return True


def partitions_of(visit: Visit, found: sweep.Sweep) -> dict[float, Scored]:
    partitions = {}
    for trial in found.trials:
        with suppress(InputError):
            partitions[trial.setting] = visit.scene.at(trial.setting).scored()
    return partitions


def show_notes(visit: Visit, found: sweep.Sweep, partitions: dict[float, Scored]) -> None:
    notes = verdict.caveats(found)
    if name := visit.scene.labels:
        notes.append(verdict.against_labels(found, partitions, name, visit.scene.dataset.partitions[name]))
    prose.bullets(filter(None, [*notes, findings.duplicates(visit.scene.dataset)]))


def show_strip(visit: Visit, found: sweep.Sweep, partitions: dict[float, Scored]) -> None:
    cards: list[Card] = [
        {
            "name": f"{setting:g}",
            "title": f"{found.parameter} = {setting:g}",
            "note": f"DBI {wording.index(scored.result.score)}",
            "drawing": pictures.thumbnail(scored, visit.view.axes(scored.dataset)),
            "choice": setting,
            "chosen": setting == current(visit),
        }
        for setting, scored in partitions.items()
    ]
    views.gallery(visit, "strip", cards, "strip")


def chart(name: str, plot: str) -> Card:
    return {"name": name, "plot": plot, "pickable": True}


def resample(visit: Visit, found: sweep.Sweep) -> None:
    """Asked for anew when the sweep changes, since it costs twenty of them."""
    asked = visit.resampled == found
    bound(
        visit,
        st.toggle,
        "How stable is this? Resample the data",
        "resample",
        asked,
        lambda on: setattr(visit, "resampled", found if on else None),
    )
    if not asked:
        return
    with prose.progress("Resampling") as report:
        spread = stability.resample(sweep.Plan.of(visit.scene), report)
    low, high = stability.QUANTILES
    prose.say(
        f"The band holds the middle {high - low:.0%} of {stability.RESAMPLES} refits, each "
        f"on {spread.rows:,} of the {len(visit.scene.dataset.points):,} rows, drawn without replacement.",
        "aside",
    )
    band = curves.curve(found, "dbi", current(visit), title="DBI, with its spread over resamples", stability=spread)
    wins = curves.wins(spread, found.parameter)
    views.gallery(visit, "stability", [chart("spread", band.to_json()), chart("wins", wins.to_json())])


def show_sweep(visit: Visit) -> None:
    top = st.container()
    left, right = st.columns(2)
    with right:
        has_map = show_map(visit)
    with left, prose.progress("Fitting", at_once=visit.scene.is_large) as report:
        found = sweep.run_all(sweep.Plan.of(visit.scene), report)
    partitions = partitions_of(visit, found)
    with top:
        prose.say(verdict.headline(found), "lead")
        if partitions or has_map:
            show_notes(visit, found, partitions)
    if not partitions:
        return
    with left:
        figure = curves.curve(found, "dbi", current(visit), partitions=partitions)
        views.gallery(visit, "dbi-curve", [chart("DBI curve", figure.to_json())], "tall")
    others = ["calinski_harabasz", "silhouette", *(["within"] if found.parameter == "k" else [])]
    cards = [chart(name, index_curve(found, name, current(visit))) for name in others]
    if found.parameter == "eps":
        found_and_lost = {"clusters found": curves.clusters_found(found), "noise": curves.noise_share(found)}
        views.gallery(visit, "dbscan", [chart(name, plot.to_json()) for name, plot in found_and_lost.items()])
    views.gallery(visit, "other-indices", cards)
    show_strip(visit, found, partitions)
    resample(visit, found)


def method_card(visit: Visit, number: int, entry: comparison.Entry) -> Card:
    card: Card = {"name": str(number), "title": entry.scene.title, "choice": number}
    card["chosen"] = (entry.scene.method, entry.scene.partition) == (visit.scene.method, visit.scene.partition)
    if not entry.scored:
        return card | {"note": entry.refusal, "drawing": json.dumps(Drawing((180, 20), [], "No map.").packed())}
    result = entry.scored.result
    noise = f", {result.noise_count / len(visit.scene.dataset.points):.1%} noise" if result.noise_count else ""
    lines = [
        f"DBI {wording.index(result.score)} ({entry.scored.partition.k} clusters{noise})",
        f"CH {wording.number(entry.calinski_harabasz) if math.isfinite(entry.calinski_harabasz) else 'unbounded'}, "
        f"silhouette {'≈ ' if entry.silhouette_is_estimate else ''}{wording.signed(entry.silhouette)}",
        (f"Adjusted Rand index {wording.signed(entry.agreement)}" if not math.isnan(entry.agreement) else ""),
    ]
    return card | {
        "note": "\n".join(lines).strip(),
        "drawing": pictures.thumbnail(entry.scored, visit.view.axes(entry.scored.dataset)),
    }


def show_methods(visit: Visit) -> None:
    top = st.container()
    with prose.progress("Fitting each method", at_once=visit.scene.dataset.points.size > 5000) as report:
        entries = comparison.compare(visit.scene, report)
    with top:
        prose.say(comparison.conclusion(entries), "lead")
    cards = [method_card(visit, number, entry) for number, entry in enumerate(entries)]
    views.gallery(visit, "methods", cards, "cards", "method")


@remembered
def index_curve(found: sweep.Sweep, quantity: str, setting: float | None) -> str:
    return curves.curve(found, quantity, setting).to_json()


def _sidebar(visit: Visit) -> None:
    sidebar.scene(visit)
    scene = visit.scene
    if "k" in scene.algorithm.needs and scene.largest_k > 2:
        bound(
            visit,
            st.slider,
            "Range of k",
            "k-range",
            (scene.k_min, scene.k_max),
            lambda ends: visit.go(visit.scene.with_range(*ends)),
            min_value=2,
            max_value=scene.largest_k,
        )
    more.panel(visit)


def _show(visit: Visit) -> None:
    sweeping, comparing = st.tabs(["Sweep", "Compare methods"], key="choose-k", on_change=action(visit))
    with comparing if comparing.open else sweeping:
        (show_methods if comparing.open else show_sweep)(visit)


def _pick_method(visit: Visit, number: Any) -> None:
    visit.go(dict(enumerate(visit.scene.alternatives))[number])


PAGE = Page("Choose k", "choose-k", _sidebar, _show, {"method": _pick_method})
