"""Choose k: three indices and the elbow, what they disagree on, and every method side by side."""

import json
import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

import streamlit as st

from dbviz import wording
from dbviz.app import components, pictures, prose, session
from dbviz.app.widgets import acted, bound
from dbviz.choose_k import comparison, stability, sweep, verdict
from dbviz.errors import InputError
from dbviz.explain import findings
from dbviz.figures.charts import curves
from dbviz.figures.svg.marks import Drawing
from dbviz.scene.scored import Scored

visit = session.current()
scene = visit.scene
current = None if scene.method == "given" else scene.setting


def show_map() -> bool:
    """False if the reason that there is no map took its place."""
    try:
        scored = scene.scored()
    except InputError as error:
        prose.notices([str(error)], style="error")
        return False
    options = replace(pictures.map_options(scored), size=pictures.map_size((480, 320), (400, 270)), focus=None)
    title = f"{scene.description}: DBI {wording.index(scored.result.score)}"
    components.gallery(
        "chosen-map", [{"name": "map", "title": title, "drawing": pictures.still(scored, options)}], "tall"
    )
    return True


def partitions_of(found: sweep.Sweep) -> dict[float, Scored]:
    partitions = {}
    for trial in found.trials:
        with suppress(InputError):
            partitions[trial.setting] = scene.at(trial.setting).scored()
    return partitions


def show_notes(found: sweep.Sweep, partitions: dict[float, Scored]) -> None:
    notes = verdict.caveats(found)
    if name := comparison.labels_of(scene):
        notes.append(verdict.against_labels(found, partitions, name, scene.dataset.partitions[name]))
    prose.bullets(filter(None, [*notes, findings.duplicates(scene.dataset)]))


def show_strip(found: sweep.Sweep, partitions: dict[float, Scored]) -> None:
    cards = [
        {
            "name": f"{setting:g}",
            "title": f"{found.parameter} = {setting:g}",
            "note": f"DBI {wording.index(scored.result.score)}",
            "drawing": pictures.thumbnail(scored),
            "choice": setting,
            "chosen": setting == current,
        }
        for setting, scored in partitions.items()
    ]
    components.gallery("strip", cards, "strip")


def chart(name: str, plot: str) -> dict[str, Any]:
    return {"name": name, "plot": plot, "pickable": True}


def resample(found: sweep.Sweep) -> None:
    """Asked for anew when the sweep changes, since it costs twenty of them."""
    asked = visit.kept.get("resampled") == found
    bound(
        st.toggle,
        "How stable is this? Resample the data",
        "resample",
        asked,
        lambda on: visit.kept.update(resampled=on and found),
    )
    if not asked:
        return
    with prose.progress("Resampling") as report:
        spread = stability.resample(*scene.sweep_plan, report)
    low, high = stability.QUANTILES
    prose.say(
        f"The band holds the middle {high - low:.0%} of {stability.RESAMPLES} refits, each "
        f"on {spread.rows:,} of the {len(scene.dataset.points):,} rows, drawn without replacement.",
        "aside",
    )
    band = curves.curve(found, "dbi", current, title="DBI, with its spread over resamples", stability=spread)
    wins = curves.wins(spread, found.parameter)
    components.gallery("stability", [chart("spread", band.to_json()), chart("wins", wins.to_json())])


def show_sweep() -> None:
    top = st.container()
    left, right = st.columns(2)
    with right:
        has_map = show_map()
    with left, prose.progress("Fitting", at_once=scene.is_large) as report:
        found = sweep.run_all(*scene.sweep_plan, report)
    partitions = partitions_of(found)
    with top:
        prose.say(verdict.headline(found), "lead")
        if partitions or has_map:
            show_notes(found, partitions)
    if not partitions:
        return
    with left:
        figure = curves.curve(found, "dbi", current, partitions=partitions)
        components.gallery("dbi-curve", [chart("DBI curve", figure.to_json())], "tall")
    others = ["calinski_harabasz", "silhouette", *(["within"] if found.parameter == "k" else [])]
    cards = [chart(name, pictures.index_curve(found, name, current)) for name in others]
    if found.parameter == "eps":
        found_and_lost = {"clusters found": curves.clusters_found(found), "noise": curves.noise_share(found)}
        components.gallery("dbscan", [chart(name, plot.to_json()) for name, plot in found_and_lost.items()])
    components.gallery("other-indices", cards)
    show_strip(found, partitions)
    resample(found)


def method_card(number: int, entry: comparison.Entry) -> dict[str, Any]:
    card = {"name": str(number), "title": entry.scene.title, "choice": number}
    card["chosen"] = (entry.scene.method, entry.scene.partition) == (scene.method, scene.partition)
    if not entry.scored:
        return card | {"note": entry.refusal, "drawing": json.dumps(Drawing((180, 20), [], "No map.").packed())}
    result = entry.scored.result
    noise = f", {result.noise_count / len(scene.dataset.points):.1%} noise" if result.noise_count else ""
    lines = [
        f"DBI {wording.index(result.score)} ({entry.scored.partition.k} clusters{noise})",
        f"CH {wording.number(entry.calinski_harabasz) if math.isfinite(entry.calinski_harabasz) else 'unbounded'}, "
        f"silhouette {'≈ ' if entry.silhouette_is_estimate else ''}{wording.signed(entry.silhouette)}",
        (f"Adjusted Rand index {wording.signed(entry.agreement)}" if not math.isnan(entry.agreement) else ""),
    ]
    return card | {"note": "\n".join(lines).strip(), "drawing": pictures.thumbnail(entry.scored)}


def show_methods() -> None:
    top = st.container()
    with prose.progress("Fitting each method", at_once=scene.dataset.points.size > 5000) as report:
        entries = comparison.compare(scene, report)
    with top:
        prose.say(comparison.conclusion(entries), "lead")
    scenes = {number: entry.scene for number, entry in enumerate(entries)}
    cards = [method_card(number, entry) for number, entry in enumerate(entries)]
    components.gallery("methods", cards, "cards", lambda _, number: visit.go(scenes.get(number, scene)))


sweeping, comparing = st.tabs(["Sweep", "Compare methods"], key="choose-k", on_change=acted)
if comparing.open:
    with comparing:
        show_methods()
else:
    with sweeping:
        show_sweep()
