"""The indices over a range of k, or of DBSCAN's eps."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import index as whole_number
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from dbviz.arrays import NOISE, Ints
from dbviz.cache import remembered
from dbviz.datasets.dataset import Dataset
from dbviz.errors import InputError
from dbviz.indices import calinski_harabasz, davies_bouldin, silhouettes
from dbviz.indices.inputs import finite_points, require_orders
from dbviz.limits import K_METHODS, LARGEST_SEED, KMethod
from dbviz.scene.clustering import Fit, check_fits_in_memory, cluster, require_two_clusters, sensible_eps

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

    @property
    def setting(self) -> float:
        return self.fit.eps or self.fit.k


@dataclass(frozen=True)
class Sweep:
    trials: tuple[Trial, ...]

    @property
    def parameter(self) -> str:
        """What the sweep varies."""
        return "eps" if self.trials[0].fit.eps else "k"

    @property
    def rows(self) -> list[dict[str, object]]:
        extras = ("clusters", "noise_share") if self.parameter == "eps" else ()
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


def fits_around(dataset: Dataset, fit: Fit, ks: Iterable[int]) -> list[Fit]:
    """The fit, and its like over the range of k or about a sensible eps."""
    if fit.method != "dbscan":
        return [replace(fit, k=k) for k in ks]
    radii = {float(f"{eps:.2g}") for eps in sensible_eps(dataset, fit.min_samples) * _EPS_MULTIPLES}
    return [replace(fit, eps=eps) for eps in sorted(radii | {fit.eps})]


def _labels(dataset: Dataset, fit: Fit, keep_noise: bool) -> Ints:
    partition = cluster(dataset, fit)
    partition = partition.with_noise_as_cluster() if keep_noise else partition
    require_two_clusters(partition, fit)
    return partition.codes


@remembered
def trial(dataset: Dataset, fit: Fit, convention: Convention) -> Trial:
    """Everything but the silhouette, which is cheaper for all fits at once."""
    found = Trial(fit)
    try:
        partition = cluster(dataset, fit)
        found = Trial(fit, partition.k, float(np.mean(partition.codes == NOISE)))
        labels = _labels(dataset, fit, convention.keep_noise)
        result = davies_bouldin(dataset.points, labels, convention.p, convention.q)
        variance = calinski_harabasz(dataset.points, labels)
    except InputError as error:
        return replace(found, note=str(error))
    return replace(
        found,
        one_point_clusters=int(np.count_nonzero(result.sizes == 1)),
        dbi=result.score,
        calinski_harabasz=variance.score,
        within=variance.within,
        note="Two clusters share a centroid, so the index is undefined." if math.isinf(result.score) else "",
    )


@remembered
def _with_silhouettes(dataset: Dataset, fits: tuple[Fit, ...], convention: Convention) -> Sweep:
    trials = {fit: trial(dataset, fit, convention) for fit in fits}
    scorable = [fit for fit in fits if not math.isnan(trials[fit].dbi)]
    labelings = [_labels(dataset, fit, convention.keep_noise) for fit in scorable]
    for fit, found in zip(scorable, silhouettes(dataset.points, labelings) if scorable else (), strict=True):
        trials[fit] = replace(trials[fit], silhouette=found.score, silhouette_is_estimate=found.is_estimate)
    return Sweep(tuple(trials.values()))


def run(dataset: Dataset, fits: Sequence[Fit], convention: Convention, progress: Progress | None) -> Sweep:
    """Without silhouettes. Progress is reported before each new fit, and may raise to stop there."""
    trials = []
    for done, fit in enumerate(fits):
        if progress and trial.peek(dataset, fit, convention) is None:
            progress(done, len(fits))
        trials.append(trial(dataset, fit, convention))
    return Sweep(tuple(trials))


def run_all(dataset: Dataset, fits: Sequence[Fit], convention: Convention, progress: Progress | None) -> Sweep:
    """With silhouettes, which count as one more step."""
    run(dataset, fits, convention, progress and (lambda done, total: progress(done, total + 1)))
    if progress and _with_silhouettes.peek(dataset, tuple(fits), convention) is None:
        progress(len(fits), len(fits) + 1)
    return _with_silhouettes(dataset, tuple(fits), convention)


def so_far(dataset: Dataset, fits: Sequence[Fit], convention: Convention) -> Sweep | None:
    """The sweep, if it needs no more fitting."""
    known = all(trial.peek(dataset, fit, convention) for fit in fits)
    return run(dataset, fits, convention, None) if known else None


def sweep_k(
    X: ArrayLike,
    ks: Iterable[int] = range(2, 11),
    method: KMethod = "kmeans",
    seed: int = 0,
    *,
    p: float = 2,
    q: float = 1,
    progress: Progress | None = None,
) -> Sweep:
    """Cluster ``X`` (n points, d features) for each k, and score each partition by three indices.

    A k that cannot be scored has NaN values and a note, and is never picked.

    >>> sweep_k([0, 1, 2, 20, 21, 22, 40, 41, 42], range(2, 5)).best
    {'dbi': 3, 'calinski_harabasz': 3, 'silhouette': 3}
    """
    if method not in K_METHODS:
        raise InputError(f"The method must be one of {', '.join(K_METHODS)}, not {method!r}.")
    try:
        fits = [Fit.of(method, k, whole_number(seed)) for k in dict.fromkeys(map(whole_number, ks))]
    except TypeError:
        raise InputError("The seed and each k must be whole numbers, as in range(2, 11).") from None
    if not fits or min(fit.k for fit in fits) < 1 or not 0 <= seed <= LARGEST_SEED:
        raise InputError("Give at least one k, none below 1, and a seed from 0 to 2³² − 1.")
    require_orders(p, q)
    dataset = Dataset("", finite_points(X), ())
    check_fits_in_memory(dataset, method)
    return run_all(dataset, fits, Convention(p, q), progress)
