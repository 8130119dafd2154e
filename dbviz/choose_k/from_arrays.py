"""A sweep straight from arrays, for Python and the command line."""

from collections.abc import Iterable
from operator import index as whole_number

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
    method: str = "kmeans",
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
        fits = [Fit.of(METHODS[method], k=k, seed=whole_number(seed)) for k in dict.fromkeys(map(whole_number, ks))]
    except TypeError:
        raise InputError("The seed and each k must be whole numbers, as in range(2, 11).") from None
    if not fits or min(fit.k for fit in fits) < 1 or not 0 <= seed <= LARGEST_SEED:
        raise InputError("Give at least one k, none below 1, and a seed from 0 to 2³² − 1.")
    require_orders(p, q)
    dataset = Dataset("", finite_points(X), ())
    check_fits_in_memory(dataset, METHODS[method])
    return run_all(Plan(dataset, tuple(fits), Convention(p, q)), progress)
