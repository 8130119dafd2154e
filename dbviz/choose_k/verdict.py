"""The one verdict on a sweep, in plain words: which k to choose, if any, and on what evidence."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dbviz.choose_k import rule, yardstick
from dbviz.choose_k.index_table import OTHERS, Scores
from dbviz.choose_k.stability import RESAMPLES, Stability
from dbviz.choose_k.sweep import Sweep, Trial
from dbviz.datasets.dataset import Dataset
from dbviz.datasets.scaling import Scaling
from dbviz.datasets.units import suggested_scaling
from dbviz.wording import counted, index, listed

NEAR_TIE = 0.03
_FEW_VALUES = 3
_FEW = 0.15  # of the rows
NO_CLUSTERS = "data with no clusters"
TAKE_LOGS = "The features have long tails, so log and standardise them, then look again."

RowName = Callable[[int], str]  # from a point's position to words such as "row 7"


@dataclass(frozen=True)
class Verdict:
    k: float | None  # or eps; None where no choice can be defended
    headline: str
    evidence: tuple[str, ...] = ()
    remedy: str = ""  # for tiny clusters

    @property
    def text(self) -> str:
        return " ".join(filter(None, [self.headline, *self.evidence, self.remedy]))

    def __str__(self) -> str:
        return self.text


def numbered(position: int) -> str:
    return f"row {position + 1}"


def weigh(
    sweep: Sweep,
    stability: Stability | None = None,
    *,
    row_name: RowName = numbered,
    is_skewed: bool = False,
    coarse: Sequence[str] = (),
) -> Verdict:
    """The sweep has its yardstick, if it can have one.

    ``is_skewed`` says that logs would help, and ``coarse`` names the features that have very few values.
    """
    if not (ranked := sweep.ranked("dbi")):
        return Verdict(None, "Nothing in this range can be scored.")
    lowest, choice = ranked[0], sweep.choice
    evidence = [_about_lowest(sweep, ranked, row_name)]
    if best := choice or next(iter(sweep.leaders), None):
        evidence += [_about_best(sweep, best, lowest), _about_clouds(sweep, best)]
    if stability:
        evidence.append(_about_resamples(sweep, stability))
    return Verdict(
        sweep.chosen_setting,
        _naming(sweep, choice, stability, coarse) if choice else _declining(sweep),
        tuple(filter(None, evidence)),
        remedy(lowest, is_skewed),
    )


def _at(sweep: Sweep, *settings: float) -> str:
    return f"{sweep.parameter} = {listed([f'{setting:g}' for setting in settings], most=4)}"


def extent(sweep: Sweep) -> str:
    settings = [trial.setting for trial in sweep.trials]
    if len(settings) > 1:
        return f"{sweep.parameter} from {min(settings):g} to {max(settings):g}"
    return _at(sweep, *settings)


# The headline


def _naming(sweep: Sweep, choice: Trial, stability: Stability | None, coarse: Sequence[str]) -> str:
    text = f"The best choice is {_at(sweep, choice.setting)}"
    text += f", which does clearly better than {NO_CLUSTERS}." if sweep.yardstick else "."
    if choice.candidate().rows < rule.FEWEST_ROWS:
        text = f"The index is lowest at {_at(sweep, choice.setting)}. The rows are too few to tell if that is chance."
    doubts = _doubts(sweep, choice, stability)
    if coarse and sweep.yardstick:
        doubts.insert(
            0, f"the few values of {listed([f'“{name}”' for name in coarse], 3)} divide the rows by themselves"
        )
    if doubts:
        return f"{text} It is not a certain choice: {'; '.join(doubts)}."
    if set(_other_picks(sweep)) <= {choice.setting}:
        return f"{text} The other indices agree."
    return f"{text} Where another index disagrees, it prefers a result that sets rows apart."


def _doubts(sweep: Sweep, choice: Trial, stability: Stability | None) -> list[str]:
    doubts, settings = [], [trial.setting for trial in sweep.trials]
    if 1 in choice.sizes:
        doubts.append("it has a one-point cluster")
    if _has_stragglers(sweep.ranked("dbi")[0]):
        doubts.append("a few rows lie far from the rest")
    limit, candidates = choice.candidate().score * (1 + NEAR_TIE), sweep.candidates
    rivals = [sweep.trials[place] for place in rule.ranked(candidates) if candidates[place].beats_clouds]
    # A run of eps values often gives the very same clusters, which is no tie.
    ties = [rival.setting for rival in rivals if rival.candidate().score <= limit and rival.sizes != choice.sizes]
    if ties:
        doubts.append(f"the index is within {NEAR_TIE:.0%} of it at {_at(sweep, *sorted(ties))}")
    if (leader := sweep.leaders[0]) != choice:
        doubts.append(f"the index is lower at {_at(sweep, leader.setting)}")
    if sweep.yardstick and limit >= (1 - rule.MARGIN) * sweep.yardstick.at(choice.setting)[0]:
        doubts.append("it passes that test only narrowly")
    if choice.setting == max(settings):
        doubts.append(f"no larger {sweep.parameter} was tried")
    if choice.setting == min(settings) and (sweep.parameter, choice.setting) != ("k", 2):
        doubts.append(f"no smaller {sweep.parameter} was tried")
    # Tiny clusters and noise help the other indices too, so a pick that owes to them is no reason for doubt.
    fair = {trial.setting for trial in sweep.leaders if trial.left_out <= choice.left_out} - {choice.setting}
    doubts += [words for setting, words in _other_picks(sweep).items() if setting in fair]
    if stability and (wins := stability.wins_of(choice.setting)) <= RESAMPLES / 2:
        doubts.append(f"it is chosen in only {wins} of {RESAMPLES} resamples")
    return doubts


def _other_picks(sweep: Sweep) -> dict[float, str]:
    titles: dict[float, list[str]] = {}
    for name, setting in sweep.best.items():
        if name in OTHERS and setting is not None:
            titles.setdefault(setting, []).append(OTHERS[name].title)
    return {
        setting: f"{listed(who)} {'prefers' if len(who) == 1 else 'prefer'} {_at(sweep, setting)}"
        for setting, who in titles.items()
    }


def _declining(sweep: Sweep) -> str:
    if not sweep.leaders:
        return f"No {sweep.parameter} can be recommended: each one that was tried sets a few rows apart."
    which = f"No {extent(sweep)} does" if len(sweep.trials) > 1 else f"{extent(sweep)} does not do"
    text = f"{which} clearly better than {NO_CLUSTERS}"
    if any(candidate.beats_clouds for candidate in sweep.candidates):
        return f"{text}, except by setting a few rows apart."
    return f"{text}."


# The evidence


def _about_lowest(sweep: Sweep, ranked: list[Trial], row_name: RowName) -> str:
    lowest = ranked[0]
    text = f"The lowest Davies–Bouldin index is {index(lowest.dbi)}, at {_at(sweep, lowest.setting)}"
    if flaws := flaws_of(lowest, row_name):
        return f"{text}, but that result {flaws}."
    if sweep.yardstick and sweep.choice not in (lowest, None):
        low = index(sweep.yardstick.at(lowest.setting)[0])
        return f"{text}, but that is not clearly better than {NO_CLUSTERS}, which scores as little as {low} there."
    return f"{text}, against {index(ranked[1].dbi)} at {_at(sweep, ranked[1].setting)}." if ranked[1:] else f"{text}."


def flaws_of(scores: Scores, row_name: RowName) -> str:
    """Why its index is lower than it deserves, in words that follow "it"; empty if it is not."""
    flaws, candidate = [], scores.candidate()
    if candidate.noise:
        flaws.append(f"leaves {candidate.noise:,} of the {candidate.rows:,} rows out of every cluster")
    if sizes := candidate.tiny_sizes:
        names = list(map(row_name, scores.tiny_rows))
        if more := sum(sizes) - len(names):
            names.append(f"{more:,} more")
        clusters = "a tiny cluster" if len(sizes) == 1 else f"{len(sizes)} tiny clusters"
        flaws.append(f"sets {counted(sum(sizes), 'row')} apart in {clusters} ({listed(names, len(names))})")
    return " and ".join(flaws)


def _about_best(sweep: Sweep, best: Trial, lowest: Trial) -> str:
    where = _at(sweep, best.setting)
    if best.left_out:
        return f"At {where} the index is {charged(best)}."
    if best == lowest:
        return ""
    if sweep.choice:
        return f"At {where} the index is {index(best.dbi)}."
    return f"Without a tiny cluster, the lowest is {index(best.dbi)}, at {where}."


def charged(scores: Scores) -> str:
    """The index, and what it counts as if points were left out."""
    if not (candidate := scores.candidate()).noise:
        return index(scores.dbi)
    kept = f"{sum(candidate.sizes):,} of the {candidate.rows:,} rows"
    return f"{index(scores.dbi)}, which counts as {index(candidate.score)} because it scores only {kept}"


def _about_clouds(sweep: Sweep, best: Trial) -> str:
    if not sweep.yardstick:
        return sweep.why_no_yardstick
    return against_clouds(_at(sweep, best.setting), *sweep.yardstick.at(best.setting), is_beaten=bool(sweep.choice))


def against_clouds(where: str, low: float, high: float, is_beaten: bool) -> str:
    text = (
        f"Data with the same spread and no clusters scores {index(low)} to {index(high)} at {where}. "
        f"“Clearly better” means at least {rule.MARGIN:.0%} below that, so under {index((1 - rule.MARGIN) * low)}."
    )
    return text if is_beaten else f"{text} There may still be clusters that overlap or are not round."


def _about_resamples(sweep: Sweep, stability: Stability) -> str:
    setting = sweep.chosen_setting
    named = f"no {sweep.parameter}" if setting is None else _at(sweep, setting)
    return (
        f"The same rule chooses {named} in {stability.wins_of(setting)} of {RESAMPLES} resamples "
        f"of {stability.rows:,} rows."
    )


def coarse_features(dataset: Dataset) -> list[str]:
    """Such as a column of 0 and 1. No cloud has its gaps, so any data that has one may beat them all."""
    columns = zip(dataset.features, yardstick.sample(dataset).points.T, strict=True)
    return [name for name, values in columns if 1 < len(set(values.tolist())) <= _FEW_VALUES]


def needs_logs(unscaled: Dataset) -> bool:
    return suggested_scaling(unscaled).scaling == Scaling.LOGGED


def _has_stragglers(scores: Scores) -> bool:
    """Where many rows are in tiny clusters, k is just too large."""
    candidate = scores.candidate()
    return 0 < sum(candidate.tiny_sizes) <= _FEW * candidate.rows


def remedy(lowest: Scores, is_skewed: bool) -> str:
    if not _has_stragglers(lowest):
        return ""
    if is_skewed:
        return TAKE_LOGS
    return "Check the rows that are set apart. If they are errors or special cases, take them out and look again."


# Beside the verdict


def opinions(sweep: Sweep) -> str:
    """What the other indices pick."""
    text = "; ".join(_other_picks(sweep).values())
    return text and f"{text[0].upper()}{text[1:]}."


def notes(sweep: Sweep) -> list[str]:
    """On values that are missing, estimated or unbounded, and on one-point clusters in data too small to shun them."""
    found = []
    if sweep.choice and 1 in sweep.choice.sizes:
        found.append("A one-point cluster has no scatter, which makes the index lower than it deserves.")
    if undefined := [trial for trial in sweep.trials if not math.isfinite(trial.dbi)]:
        found.append(f"There is no score at {_at(sweep, *(trial.setting for trial in undefined))}. {undefined[0].note}")
    for name, other in OTHERS.items():
        found += other.notes([trial.value(name) for trial in sweep.trials])
    return found
