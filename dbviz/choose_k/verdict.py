"""A sweep or a comparison in plain words: each index's pick, where they disagree, and what should give pause."""

import math
from collections.abc import Mapping

from dbviz.choose_k.comparison import Entry, agreement
from dbviz.choose_k.sweep import Sweep, Trial
from dbviz.datasets.dataset import Partition
from dbviz.explain.findings import SILHOUETTE_ESTIMATED, UNBOUNDED
from dbviz.indices import DaviesBouldin
from dbviz.scene.scene import Scene
from dbviz.scene.scored import Scored
from dbviz.wording import convention, counted, index, listed, signed

INDEX_TITLES = {"dbi": "Davies–Bouldin", "calinski_harabasz": "Calinski–Harabasz", "silhouette": "silhouette"}
NEAR_TIE = 0.03
_STRAGGLERS = 0.01  # of the points


def setting(scene: Scene, compared: str, labels: str = "") -> str:
    """All that the numbers on the page depend on."""
    parts = [
        scene.unscaled.title,
        "" if scene.preset else f"{counted(len(scene.dataset.points), 'row')} of {listed(scene.dataset.features, 12)}",
        "standardised" * scene.standardize,
        compared,
        f"minimum points {scene.min_samples}" * ("min_samples" in scene.algorithm.needs),
        convention(scene.p, scene.q),
        "noise scored as a cluster" * scene.keep_noise,
        labels and f"reference labels “{labels}”",
    ]
    return " · ".join(filter(None, parts))


def tried(sweep: Sweep) -> str:
    low, high = sweep.trials[0].setting, sweep.trials[-1].setting
    return f"{sweep.method.title}, {sweep.parameter} " + (f"from {low:g} to {high:g}" if low < high else f"= {low:g}")


def lowest(sweep: Sweep) -> str:
    """The Davies–Bouldin index's own verdict."""
    if len(sweep.trials) == 1 or not (ranked := sweep.ranked("dbi")):
        return headline(sweep)
    best = ranked[0]
    return f"The Davies–Bouldin index prefers {sweep.parameter} = {best.setting:g}, where it is {index(best.dbi)}."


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
    return about_dbi(sweep) + about_other_indices(sweep)


def about_dbi(sweep: Sweep, keep_noise: bool = False) -> list[str]:
    ranked = sweep.ranked("dbi")
    notes = _about_minimum(sweep, ranked, keep_noise) if ranked else []
    if undefined := [trial for trial in sweep.trials if not math.isfinite(trial.dbi)]:
        settings = listed([f"{trial.setting:g}" for trial in undefined], most=4)
        notes.append(f"There is no score at {sweep.parameter} = {settings}. {undefined[0].note}")
    return notes


def about_other_indices(sweep: Sweep) -> list[str]:
    notes = []
    if any(math.isinf(trial.calinski_harabasz) for trial in sweep.trials):
        notes.append(UNBOUNDED)
    if any(trial.silhouette_is_estimate for trial in sweep.trials):
        notes.append(SILHOUETTE_ESTIMATED)
    return notes


def _about_minimum(sweep: Sweep, ranked: list[Trial], keep_noise: bool) -> list[str]:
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
    if best.noise_share and not keep_noise:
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


def flattered(entries: list[Entry]) -> list[str]:
    """Why the lowest index of a comparison may be undeserved, and which is the lowest with no such help."""
    ranked = sorted(((e.scene.title, e.scored.result) for e in entries if e.scored), key=lambda pair: pair[1].score)
    ranked = [(title, result) for title, result in ranked if math.isfinite(result.score)]
    winners: dict[str, list[str]] = {}
    for title, result in ranked:
        if (reason := _flattery(result)) and math.isclose(result.score, ranked[0][1].score):
            winners.setdefault(reason, []).append(title)
    notes = [f"{listed(who)} {'is' if len(who) == 1 else 'are'} flattered by {why}." for why, who in winners.items()]
    fair = [f"{title}, at {index(result.score)}" for title, result in ranked if not _flattery(result)]
    return [*notes, f"The lowest with no such help is {fair[0]}."] if notes and fair else notes


def _flattery(result: DaviesBouldin) -> str:
    reasons = [f"leaving out {counted(result.noise_count, 'point')} as noise"] if result.noise_count else []
    if (least := result.sizes.min()) == 1 or least < _STRAGGLERS * result.sizes.sum():
        sizes = listed([f"{size:,}" for size in sorted(result.sizes, reverse=True)])
        what = "a one-point cluster, which has no scatter" if least == 1 else "setting a few stragglers apart"
        reasons.append(f"{what}: the sizes are {sizes}")
    return ", and by ".join(reasons)
