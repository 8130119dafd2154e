"""A sweep in plain words: each index's pick, where they disagree, and what should give pause."""

import math
from collections.abc import Mapping

from dbviz.choose_k.comparison import agreement
from dbviz.choose_k.sweep import Sweep, Trial
from dbviz.datasets.dataset import Partition
from dbviz.explain.findings import SILHOUETTE_ESTIMATED, UNBOUNDED
from dbviz.scene.scored import Scored
from dbviz.wording import counted, index, listed, signed

INDEX_TITLES = {"dbi": "Davies–Bouldin", "calinski_harabasz": "Calinski–Harabasz", "silhouette": "silhouette"}
NEAR_TIE = 0.03


def headline(sweep: Sweep) -> str:
    picks: dict[float, list[str]] = {}
    for name, setting in sweep.best.items():
        if setting is not None:
            picks.setdefault(setting, []).append(INDEX_TITLES[name])
    if not picks:
        return "Nothing in this range can be scored."
    if len(sweep.trials) == 1:
        return f"Only {sweep.parameter} = {sweep.trials[0].setting:g} was tried. Widen the range to compare."
    parts = [
        f"{listed(titles)} prefer{'s' if len(titles) == 1 else ''} {sweep.parameter} = {setting:g}"
        for setting, titles in picks.items()
    ]
    return f"{parts[0]}." if len(parts) == 1 else f"The indices disagree: {'; '.join(parts)}."


def caveats(sweep: Sweep) -> list[str]:
    ranked = sweep.ranked("dbi")
    notes = _about_minimum(sweep, ranked) if ranked else []
    if undefined := [trial for trial in sweep.trials if not math.isfinite(trial.dbi)]:
        settings = listed([f"{trial.setting:g}" for trial in undefined], most=4)
        notes.append(f"There is no score at {sweep.parameter} = {settings}. {undefined[0].note}")
    if any(math.isinf(trial.calinski_harabasz) for trial in sweep.trials):
        notes.append(UNBOUNDED)
    if any(trial.silhouette_is_estimate for trial in sweep.trials):
        notes.append(SILHOUETTE_ESTIMATED)
    return notes


def _about_minimum(sweep: Sweep, ranked: list[Trial]) -> list[str]:
    best, notes = ranked[0], []
    settings = [trial.setting for trial in sweep.trials]
    if len(settings) > 1 and best.setting == max(settings):
        notes.append("The lowest Davies–Bouldin value is at the top of the range, so it may fall further beyond it.")
    if len(settings) > 1 and best.setting == min(settings) and (sweep.parameter, best.setting) != ("k", 2):
        notes.append(
            f"The lowest Davies–Bouldin value is at the bottom of the range; a smaller {sweep.parameter} was not tried."
        )
    if close := [trial for trial in ranked[1:] if trial.dbi <= best.dbi * (1 + NEAR_TIE)]:
        rivals = listed([f"{trial.setting:g} ({index(trial.dbi)})" for trial in close], most=3)
        notes.append(
            f"The minimum, {index(best.dbi)}, is nearly tied with {sweep.parameter} = {rivals}: within {NEAR_TIE:.0%}."
        )
    if best.one_point_clusters:
        note = (
            f"The minimum comes with {counted(best.one_point_clusters, 'one-point cluster')}, "
            "and a scatter of 0 flatters the index."
        )
        if other := next((trial for trial in ranked if not trial.one_point_clusters), None):
            note += f" The lowest value without one is {index(other.dbi)}, at {sweep.parameter} = {other.setting:g}."
        notes.append(note)
    if best.noise_share:
        notes.append(
            f"At the minimum DBSCAN calls {best.noise_share:.1%} of the points noise and finds "
            f"{counted(best.clusters, 'cluster')}. Discarding points flatters the index."
        )
    return notes


def against_labels(sweep: Sweep, partitions: Mapping[float, Scored], name: str, labels: Partition) -> str:
    """How well the index's pick, and the closest fit of all, match a partition that came with the data."""
    text = f"The labels “{name}” have {counted(labels.k, 'cluster')}."
    rand = {setting: agreement(scored.partition, labels) for setting, scored in partitions.items()}
    pick = sweep.best["dbi"]
    if pick not in rand:
        return text
    closest = max(rand, key=lambda setting: (rand[setting], setting == pick))
    text += (
        f" The adjusted Rand index with them (1 is a perfect match) is {signed(rand[pick])} "
        f"at {sweep.parameter} = {pick:g}"
    )
    return text + (
        "." if closest == pick else f", and highest at {sweep.parameter} = {closest:g}: {signed(rand[closest])}."
    )
