"""A result's arithmetic, written out. Nothing here computes an index."""

import numpy as np

from dbviz.scene.scored import Scored
from dbviz.wording import counted, index, number, ratio


def arithmetic(scored: Scored, first: int, second: int) -> str:
    """A pair's ratio from its parts, such as ``(1.10 + 0.920) / 2.31 = 0.87``."""
    result = scored.result
    scatters = f"({number(result.scatter[first])} + {number(result.scatter[second])})"
    value = result.ratios[first, second]
    if np.isinf(value):
        return f"{scatters} / 0 is undefined"
    return f"{scatters} / {number(result.separation[first, second])} = {ratio(value)}"


def pair_name(scored: Scored, first: int, second: int) -> str:
    return f"{scored.names[first]} and {scored.names[second]}"


def summary(scored: Scored) -> str:
    pair = scored.result.worst_pair
    return (
        f"{counted(len(scored.dataset.points), 'point')} in {scored.partition.k} clusters; the Davies–Bouldin "
        f"index is {index(scored.result.score)}. The worst pair is {pair_name(scored, *pair)}: "
        f"{arithmetic(scored, *pair)}."
    )
