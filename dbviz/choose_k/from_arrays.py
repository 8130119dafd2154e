"""A sweep straight from arrays, for Python and the command line."""

from collections.abc import Iterable
from operator import index as whole_number
from typing import Any

from numpy.typing import ArrayLike

from dbviz.choose_k.sweep import Convention, Plan, Progress, Sweep, run_all
from dbviz.datasets.dataset import Dataset
from dbviz.errors import InputError
from dbviz.indices.inputs import finite_points, require_orders
from dbviz.limits import LARGEST_SEED
from dbviz.scene.clustering import Fit, check_fits_in_memory
from dbviz.scene.methods import K_METHODS, METHODS


def sweep_k(
    X: ArrayLike,
    ks: Iterable[int] = range(2, 11),
    method: Any = "kmeans",
    seed: int = 0,
    *,
    p: float = 2,
    q: float = 1,
    standardize: bool = False,
    progress: Progress | None = None,
) -> Sweep:
    """Cluster ``X`` (n points, d features) for each k, and score each partition by three indices.

    ``method`` is a name, or a scikit-learn clusterer, mixture or pipeline that has a count of clusters.
    A k that cannot be scored has NaN values and a note, and is never picked.

    >>> sweep_k([0, 1, 2, 20, 21, 22, 40, 41, 42], range(2, 5)).best
    {'dbi': 3, 'calinski_harabasz': 3, 'silhouette': 3}
    """
    is_estimator = hasattr(method, "get_params") and not isinstance(method, type)
    if not is_estimator and method not in K_METHODS:
        raise InputError(
            f"The method must be one of {', '.join(K_METHODS)}, or an estimator such as KMeans(), not {method!r}."
        )
    try:
        counts, seed = list(dict.fromkeys(map(whole_number, ks))), whole_number(seed)
    except TypeError:
        raise InputError("The seed and each k must be whole numbers, as in range(2, 11).") from None
    if not counts or min(counts) < 1 or not 0 <= seed <= LARGEST_SEED:
        raise InputError("Give at least one k, none below 1, and a seed from 0 to 2³² − 1.")
    require_orders(p, q)
    if is_estimator:
        from dbviz.choose_k.estimators import sweep_estimator

        # Left as it came, a DataFrame keeps the column names and text that a pipeline may need.
        given = X if hasattr(X, "columns") and not standardize else _dataset(X, standardize).points
        return sweep_estimator(method, given, counts, seed, p, q, progress)
    dataset, fits = _dataset(X, standardize), tuple(Fit.of(METHODS[method], k=k, seed=seed) for k in counts)
    check_fits_in_memory(dataset, METHODS[method])
    return run_all(Plan(dataset, fits, Convention(p, q)), progress)


def _dataset(X: ArrayLike, standardize: bool) -> Dataset:
    dataset = Dataset("", finite_points(X), ())
    return dataset.standardized if standardize else dataset
