"""The indices over a range of k, or of DBSCAN's eps."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from dbviz.arrays import NOISE, Floats, Ints
from dbviz.cache import remembered
from dbviz.datasets.dataset import Dataset, Partition
from dbviz.errors import InputError
from dbviz.indices import calinski_harabasz, davies_bouldin, silhouettes
from dbviz.scene.clustering import Fit, cluster, pass_over, scorable, sensible_eps
from dbviz.scene.methods import Method
from dbviz.scene.scene import Scene

if TYPE_CHECKING:
    import pandas as pd

Progress = Callable[[int, int], object]  # steps done, steps in all
DIRECTIONS = {"dbi": -1, "calinski_harabasz": 1, "silhouette": 1}
_EPS_MULTIPLES = 2 ** np.linspace(-1.75, 1.75, 15)


@dataclass(frozen=True)
class Convention:
    p: float = 2
    q: float = 1
    keep_noise: bool = False


@dataclass(frozen=True)
class Trial:
    """One fit's scores. NaN marks a value that does not exist, and ``note`` says why."""

    fit: Fit
    clusters: int = 0
    noise_share: float = 0
    one_point_clusters: int = 0
    dbi: float = math.nan
    calinski_harabasz: float = math.nan
    within: float = math.nan
    silhouette: float = math.nan
    silhouette_is_estimate: bool = False
    note: str = ""
    is_pending: bool = False

    @property
    def setting(self) -> float:
        return self.fit.setting

    @property
    def is_scored(self) -> bool:
        """Whether the indices could be worked out, even if one is infinite."""
        return not math.isnan(self.dbi)


@dataclass(frozen=True)
class Sweep:
    trials: tuple[Trial, ...]

    @property
    def method(self) -> Method:
        return self.trials[0].fit.method

    @property
    def is_pending(self) -> bool:
        return any(trial.is_pending for trial in self.trials)

    @property
    def parameter(self) -> str:
        """What the sweep varies."""
        return self.method.sweeps

    @property
    def rows(self) -> list[dict[str, object]]:
        extras = ("clusters", "noise_share") if self.method.finds_noise else ()
        names = (*extras, *DIRECTIONS, "within", "one_point_clusters", "silhouette_is_estimate", "note")
        return [{self.parameter: t.setting} | {name: getattr(t, name) for name in names} for t in self.trials]

    @property
    def table(self) -> "pd.DataFrame":
        import pandas as pd

        return pd.DataFrame(self.rows)

    @property
    def best(self) -> dict[str, float | None]:
        """Each index's pick, or None where it is undefined throughout."""
        return {name: next((trial.setting for trial in self.ranked(name)), None) for name in DIRECTIONS}

    def ranked(self, name: str) -> list[Trial]:
        """Trials where the index is defined, best first, and in order where they tie."""
        merits = [(DIRECTIONS[name] * getattr(trial, name), trial) for trial in self.trials]
        defined = [(float(f"{merit:.12g}"), trial) for merit, trial in merits if merit > -math.inf]
        return [trial for _, trial in sorted(defined, key=lambda pair: -pair[0])]

    @property
    def elbow(self) -> float | None:
        """The k at which W sags furthest below the straight line between its ends."""
        known = [(trial.fit.k, trial.within) for trial in self.trials if math.isfinite(trial.within)]
        if self.parameter != "k" or len(known) < 3:
            return None
        k, within = np.array(sorted(known)).T
        sag = np.interp(k, k[[0, -1]], within[[0, -1]]) - within
        return int(k[sag.argmax()]) if sag.max() > 0 else None


@dataclass(frozen=True)
class Plan:
    """The fits of one curve."""

    dataset: Dataset
    fits: tuple[Fit, ...]
    convention: Convention

    @classmethod
    def of(cls, scene: Scene) -> "Plan":
        """The scene's own fit, and its like over the range of k or about a sensible eps."""
        dataset, fit = scene.dataset, scene.fit(scene.dataset)
        settings: Iterable[float] = range(scene.k_min, scene.k_max + 1)
        if fit.method.sweeps == "eps":
            radii = sensible_eps(dataset, fit.min_samples) * _EPS_MULTIPLES
            settings = sorted({fit.eps, *(float(f"{eps:.2g}") for eps in radii)})
        return cls(dataset, tuple(map(fit.at, settings)), Convention(scene.p, scene.q, scene.keep_noise))

    @property
    def digest(self) -> tuple[object, ...]:
        return self.dataset.digest, self.fits, self.convention


@remembered
def trial(dataset: Dataset, fit: Fit, convention: Convention) -> Trial:
    """Everything but the silhouette, which is cheaper for all fits at once."""
    found = Trial(fit)
    try:
        partition = cluster(dataset, fit)
        found = Trial(fit, partition.k, float(np.mean(partition.codes == NOISE)))
        labels = scorable(partition, fit, convention.keep_noise).codes
        return with_scores(found, dataset.points, labels, convention.p, convention.q)
    except InputError as error:
        return replace(found, note=str(error))


def with_scores(found: Trial, points: Floats, labels: Ints, p: float, q: float) -> Trial:
    result, variance = davies_bouldin(points, labels, p, q), calinski_harabasz(points, labels)
    return replace(
        found,
        one_point_clusters=int(np.count_nonzero(result.sizes == 1)),
        dbi=result.score,
        calinski_harabasz=variance.score,
        within=variance.within,
        note="Two clusters share a centroid, so the index is undefined." if math.isinf(result.score) else found.note,
    )


def add_silhouettes(dataset: Dataset, trials: tuple[Trial, ...], *partitions: Partition) -> Sweep:
    """There is a partition for each trial that was scored."""
    by_fit = {found.fit: found for found in trials}
    fits = [found.fit for found in trials if found.is_scored]
    for fit, widths in zip(fits, silhouettes(dataset.points, [each.codes for each in partitions]), strict=True):
        by_fit[fit] = replace(by_fit[fit], silhouette=widths.score, silhouette_is_estimate=widths.is_estimate)
    return Sweep(tuple(by_fit.values()))


@remembered
def _with_silhouettes(plan: Plan) -> Sweep:
    dataset, trials, keep_noise = plan.dataset, run(plan).trials, plan.convention.keep_noise
    partitions = [scorable(cluster(dataset, found.fit), found.fit, keep_noise) for found in trials if found.is_scored]
    return pass_over(dataset, len(dataset.points) / 10, add_silhouettes, trials, *partitions)


def run(plan: Plan, progress: Progress | None = None) -> Sweep:
    """Without silhouettes. Progress is reported before each new fit, and may raise to stop there."""
    trials = []
    for done, fit in enumerate(plan.fits):
        if progress and trial.peek(plan.dataset, fit, plan.convention) is None:
            progress(done, len(plan.fits))
        trials.append(trial(plan.dataset, fit, plan.convention))
    return Sweep(tuple(trials))


def run_all(plan: Plan, progress: Progress | None = None) -> Sweep:
    """With silhouettes, which count as one more step."""
    run(plan, progress and (lambda done, total: progress(done, total + 1)))
    if progress and _with_silhouettes.peek(plan) is None:
        progress(len(plan.fits), len(plan.fits) + 1)
    return _with_silhouettes(plan)


def so_far(plan: Plan) -> Sweep:
    """The curve without any more fitting. A fit that is still to be made is pending."""
    known = (trial.peek(plan.dataset, fit, plan.convention) or Trial(fit, is_pending=True) for fit in plan.fits)
    return Sweep(tuple(known))
