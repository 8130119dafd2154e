"""Things to achieve on the board, checked from its live geometry."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dbviz.indices import DaviesBouldin
from dbviz.scene.scene import Scene
from dbviz.scene.scored import Scored


@dataclass(frozen=True)
class Challenge:
    title: str
    task: str
    preset: str
    is_solved: Callable[[DaviesBouldin, DaviesBouldin], bool]  # from the board now, and as it began
    about: str = ""  # a cluster that the task names, which must still be there; it is the first

    def is_met(self, scene: Scene, now: Scored) -> bool:
        """Judged against the preset as it opens, not as the k slider has left it."""
        if scene.preset is None or self.about not in ("", now.names[0]):
            return False
        start = Scene.of_preset(scene.slug, scene.preset).but(p=scene.p, q=scene.q)
        return self.is_solved(now.result, start.scored().result)


def _rival_is_farthest(now: DaviesBouldin, _start: DaviesBouldin) -> bool:
    return len(now.sizes) >= 3 and now.separation[0, now.rivals[0]] > np.delete(now.separation[0], now.rivals[0]).max()


def _rings_touch(now: DaviesBouldin, _start: DaviesBouldin) -> bool:
    return round(now.ratios[now.worst_pair], 1) == 1


def _halved_in_place(now: DaviesBouldin, start: DaviesBouldin) -> bool:
    if len(now.sizes) != len(start.sizes):
        return False
    return now.score <= start.score / 2 and np.allclose(now.separation, start.separation, rtol=0.01, atol=0)


def _common_enemy(now: DaviesBouldin, start: DaviesBouldin) -> bool:
    return len(now.sizes) >= len(start.sizes) and np.bincount(now.rivals).max() == len(now.sizes) - 1


def _overlap_hidden(now: DaviesBouldin, _start: DaviesBouldin) -> bool:
    return now.ratios[now.worst_pair] > 1 and now.score < 0.6


CHALLENGES = {
    "touch": Challenge(
        "Just touching",
        "Make the worst pair’s rings just touch, so that their ratio rounds to 1.0.",
        "three-blobs",
        _rings_touch,
    ),
    "farthest": Challenge(
        "The distant rival",
        "Find the cluster that is farthest from A, and make it the worst rival of A.",
        "five-clusters",
        _rival_is_farthest,
        about="A",
    ),
    "halve": Challenge(
        "Halve it in place",
        "Halve the index without changing the distance between any two centroids.",
        "five-clusters",
        _halved_in_place,
    ),
    "enemy": Challenge(
        "A common enemy",
        "Keep all the clusters, and make one of them the worst rival of all the others.",
        "five-clusters",
        _common_enemy,
    ),
    "hide": Challenge(
        "Hide an overlap",
        "Keep a pair with a ratio above 1, and still bring the index below 0.6.",
        "overlap",
        _overlap_hidden,
    ),
}
