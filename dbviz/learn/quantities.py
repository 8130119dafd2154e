"""The numbers that a lesson can quote from a scene."""

import inspect
from collections.abc import Callable
from functools import partial

import numpy as np

from dbviz.choose_k import comparison, sweep
from dbviz.errors import InputError
from dbviz.explain import pair, sums
from dbviz.indices import DaviesBouldin
from dbviz.scene.scene import Scene
from dbviz.wording import index, number, percent, ratio, signed


def _result(scene: Scene) -> DaviesBouldin:
    return scene.scored().result


def _best(scene: Scene, name: str) -> str:
    pick = sweep.run_all(sweep.Plan.of(scene)).best[name]
    return "none" if pick is None else f"{pick:g}"


def _mean_ratio(scene: Scene) -> str:
    ratios = _result(scene).ratios
    return index(ratios[np.triu_indices(len(ratios), 1)].mean())


def _differences(scene: Scene) -> str:
    """Coordinate differences taken: a spoke for each point and a ruler for each pair."""
    (rows, features), k = scene.dataset.points.shape, len(_result(scene).sizes)
    return f"{(rows + k * (k - 1) // 2) * features:,}"


QUANTITIES: dict[str, Callable[..., str]] = {
    "dbi": lambda scene: index(_result(scene).score),
    "guarded": lambda scene: index(_result(scene).guarded_score),
    "ch": lambda scene: number(comparison.assess(scene).calinski_harabasz),
    "silhouette": lambda scene: signed(comparison.assess(scene).silhouette),
    "rand": lambda scene: signed(comparison.assess(scene, scene.labels).agreement),
    "n": lambda scene: f"{len(scene.dataset.points):,}",
    "k": lambda scene: str(len(_result(scene).sizes)),
    "k_range": lambda scene: f"{scene.k_min} to {scene.k_max}",
    "features": lambda scene: str(len(scene.dataset.features)),
    "noise": lambda scene: f"{_result(scene).noise_count:,}",
    "worst_pair": lambda scene: sums.pair_name(scene.scored(), *_result(scene).worst_pair),
    "worst_ratio": lambda scene: ratio(_result(scene).worst_ratios.max()),
    "worst_sum": lambda scene: sums.arithmetic(scene.scored(), *_result(scene).worst_pair),
    "own_side": lambda scene: percent(pair.own_side(scene.scored(), *_result(scene).worst_pair)),
    "mean_ratio": _mean_ratio,
    "differences": _differences,
    "best_dbi": lambda scene: _best(scene, "dbi"),
    "best_ch": lambda scene: _best(scene, "calinski_harabasz"),
    "best_silhouette": lambda scene: _best(scene, "silhouette"),
    "S": lambda scene, i: number(_result(scene).scatter.item(i)),
    "M": lambda scene, i, j: number(_result(scene).separation.item(i, j)),
    "R": lambda scene, i, j: ratio(_result(scene).ratios.item(i, j)),
    "rival": lambda scene, i: scene.scored().names[_result(scene).rivals[i]],
}


def quantity(scene: Scene, name: str, arguments: str | None) -> Callable[[], str]:
    """Checks the cluster names now, and leaves the work, which can be a whole sweep, for later."""
    clusters = [cluster.strip() for cluster in arguments.split(",")] if arguments else []
    wanted = len(inspect.signature(QUANTITIES[name]).parameters) - 1
    known = scene.scored().names if clusters or wanted else ()
    if len(clusters) != wanted or not set(clusters) <= set(known):
        raise InputError(f"“{name}” takes {wanted} of the clusters {', '.join(known)}, not ({', '.join(clusters)}).")
    return partial(QUANTITIES[name], scene, *map(known.index, clusters))
