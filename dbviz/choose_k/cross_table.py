"""How the points of each cluster divide among the labels that came with the data."""

from dataclasses import dataclass

import numpy as np

from dbviz.arrays import Ints
from dbviz.datasets.dataset import Partition, overlap
from dbviz.scene import colours
from dbviz.scene.scored import Scored

MOST_GROUPS = 20


@dataclass(frozen=True)
class Counts:
    clusters: list[str]
    labels: list[str]
    cells: Ints  # (clusters, labels); every point is in one


def _groups(partition: Partition) -> tuple[list[str], Ints]:
    """The largest clusters, then the rest as one, noise and gaps, wherever there are any; and each point's group."""
    largest = np.argsort(-np.bincount(partition.codes[partition.codes >= 0]), kind="stable")[:MOST_GROUPS]
    kept, rest = np.sort(largest), len(largest)
    group_of = np.append(np.full(partition.k, rest), rest + 1)  # the code for noise is −1, the last place
    group_of[kept] = range(rest)
    used, groups = np.unique(np.where(partition.is_labelled, group_of[partition.codes], rest + 2), return_inverse=True)
    names = [*(partition.names[code] for code in kept), f"{partition.k - rest:,} more", "noise", "no label"]
    return [names[group] for group in used], groups


def cross_count(scored: Scored, labels: str) -> Counts:
    given = scored.dataset.partitions[labels]
    named = given if given.names else colours.given(scored.dataset, labels)  # generated groups have only letters
    (clusters, rows), (names, columns) = _groups(scored.partition), _groups(named)
    return Counts(clusters, names, overlap(rows, columns, (len(clusters), len(names))))
