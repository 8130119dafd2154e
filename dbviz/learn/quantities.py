"""The numbers that a lesson can quote from a scene, and what each points at in the scene's picture."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from dbviz.choose_k import comparison, sweep
from dbviz.errors import InputError
from dbviz.explain import pair, sums
from dbviz.explain.citation import INDEX, LOWEST, NAMED, YARDSTICK, Citation
from dbviz.indices import DaviesBouldin
from dbviz.scene.scene import Scene
from dbviz.wording import index, number, percent, ratio, signed

if TYPE_CHECKING:
    from dbviz.choose_k.report import Report


@dataclass(frozen=True)
class Piece:
    """Part of what a quantity says: plain text, never Markdown."""

    text: str
    citation: Citation | None = None
    cluster: int | None = None  # whose name it is


Phrase = list[Piece]


def _result(scene: Scene) -> DaviesBouldin:
    return scene.scored().result


def _plain(text: str) -> Phrase:
    return [Piece(text)]


def _score(name: str, text: str) -> Phrase:
    return [Piece(text, Citation("score", name=name))]


def _scatter(scene: Scene, i: int) -> Phrase:
    return [Piece(number(_result(scene).scatter.item(i)), Citation("scatter", (i,)))]


def _separation(scene: Scene, i: int, j: int) -> Phrase:
    return [Piece(number(_result(scene).separation.item(i, j)), Citation.of_pair("separation", i, j))]


def _ratio(scene: Scene, i: int, j: int) -> Phrase:
    return [Piece(ratio(_result(scene).ratios.item(i, j)), Citation.of_pair("ratio", i, j))]


def _rival(scene: Scene, i: int) -> Phrase:
    j = _result(scene).rivals.item(i)
    return [Piece(scene.scored().names[j], Citation("rival", (i, j)), j)]


def _worst_pair(scene: Scene) -> Phrase:
    names = scene.scored().names
    first, second = (Piece(names[i], Citation("cluster", (i,)), i) for i in _result(scene).worst_pair)
    return [first, Piece(" and "), second]


def _worst_sum(scene: Scene) -> Phrase:
    i, j = _result(scene).worst_pair
    worked = sums.ratio_sum(scene.scored(), i, j)
    return [
        Piece("("),
        Piece(worked.terms[0], Citation("scatter", (i,))),
        Piece(" + "),
        Piece(worked.terms[1], Citation("scatter", (j,))),
        Piece(") / "),
        Piece(worked.terms[2], Citation.of_pair("separation", i, j)),
        Piece(f" {worked.sign} "),
        Piece(worked.answer, Citation.of_pair("ratio", i, j)),
    ]


def _mean_ratio(scene: Scene) -> Phrase:
    ratios = _result(scene).ratios
    return [Piece(index(ratios[np.triu_indices(len(ratios), 1)].mean()), Citation("pairs", name="mean of all"))]


def _differences(scene: Scene) -> Phrase:
    """Coordinate differences taken: a spoke for each point and a ruler for each pair."""
    (rows, features), k = scene.dataset.points.shape, len(_result(scene).sizes)
    return _plain(f"{(rows + k * (k - 1) // 2) * features:,}")


def _best(scene: Scene, name: str) -> str:
    pick = sweep.run_all(sweep.Plan.of(scene)).best[name]
    return "none" if pick is None else f"{pick:g}"


def _no_clusters(scene: Scene) -> Phrase:
    """The range that data with no clusters scores at the scene's k."""
    plan, k = sweep.Plan.of(scene), scene.scored().partition.k
    yardstick = sweep.measured(plan, sweep.run(plan)).yardstick
    if yardstick is None or k not in yardstick.ks:
        raise InputError(f"This scene’s curve has no band at k = {k}. DBSCAN and very small data have none.")
    return [Piece("{} to {}".format(*map(index, yardstick.at(k))), YARDSTICK)]


def _report(scene: Scene) -> "Report":
    from dbviz.choose_k.report import Report  # a published site need not wait for it to start

    return Report.of(scene)


def _named_k(scene: Scene) -> Phrase:
    k = _report(scene).verdict.k
    return _plain("none") if k is None else [Piece(str(k), NAMED)]


QUANTITIES: dict[str, Callable[..., Phrase]] = {
    "dbi": lambda scene: [Piece(index(_result(scene).score), INDEX)],
    "guarded": lambda scene: _score("scikit-learn", index(_result(scene).guarded_score)),
    "ch": lambda scene: _score("CH", number(comparison.assess(scene).value("calinski_harabasz").score)),
    "silhouette": lambda scene: _score("silhouette", signed(comparison.assess(scene).value("silhouette").score)),
    "rand": lambda scene: _score("adj. Rand", signed(comparison.assess(scene, scene.labels).agreement)),
    "n": lambda scene: _plain(f"{len(scene.dataset.points):,}"),
    "k": lambda scene: _plain(str(len(_result(scene).sizes))),
    "k_range": lambda scene: _plain(f"{scene.k_min} to {scene.k_max}"),
    "features": lambda scene: _plain(str(len(scene.dataset.features))),
    "noise": lambda scene: [Piece(f"{_result(scene).noise_count:,}", Citation("noise"))],
    "differences": _differences,
    "worst_pair": _worst_pair,
    "worst_ratio": lambda scene: _ratio(scene, *_result(scene).worst_pair),
    "worst_sum": _worst_sum,
    "own_side": lambda scene: _plain(percent(pair.own_side(scene.scored(), *_result(scene).worst_pair))),
    "mean_ratio": _mean_ratio,
    "best_dbi": lambda scene: [Piece(_best(scene, "dbi"), LOWEST)],
    "best_ch": lambda scene: _plain(_best(scene, "calinski_harabasz")),
    "best_silhouette": lambda scene: _plain(_best(scene, "silhouette")),
    "no_clusters": _no_clusters,
    "named_k": _named_k,
    "report": lambda scene: _plain(_report(scene).paragraph),
    "S": _scatter,
    "M": _separation,
    "R": _ratio,
    "rival": _rival,
}


def quantity(scene: Scene, name: str, arguments: str | None) -> Callable[[], Phrase]:
    """Checks the cluster names now, and leaves the work, which can be a whole sweep, for later."""
    clusters = [cluster.strip() for cluster in arguments.split(",")] if arguments else []
    wanted = len(inspect.signature(QUANTITIES[name]).parameters) - 1
    known = scene.scored().names if clusters or wanted else ()
    if len(clusters) != wanted or not set(clusters) <= set(known):
        raise InputError(f"“{name}” takes {wanted} of the clusters {', '.join(known)}, not ({', '.join(clusters)}).")
    return partial(QUANTITIES[name], scene, *map(known.index, clusters))
