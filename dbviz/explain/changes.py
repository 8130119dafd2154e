"""What an edit did to the index, in one sentence."""

import math

import numpy as np

from dbviz.scene.scored import Scored
from dbviz.wording import index, listed, number


def new_rivals(before: Scored, after: Scored) -> list[int]:
    """The clusters of ``after`` whose worst rival has changed."""
    was = {name: before.names[rival] for name, rival in zip(before.names, before.result.rivals, strict=True)}
    now = [after.names[rival] for rival in after.result.rivals]
    return [code for code, name in enumerate(after.names) if was.get(name, now[code]) != now[code]]


def describe(before: Scored, after: Scored) -> str:
    facts = [f"{name} has no points left and is gone" for name in before.names if name not in after.names][:2]
    facts += [f"{name} is new" for name in after.names if name not in before.names][:2]
    facts += _largest_changes(before, after)
    facts += [
        f"{after.names[code]}’s worst rival is now {after.names[after.result.rivals[code]]}"
        for code in new_rivals(before, after)[:2]
    ]
    change = f"DBI {index(before.result.score)} → {index(after.result.score)}"
    return f"{listed(facts, most=len(facts)) or 'No scatter or separation changed'}; {change}."


def _largest_changes(before: Scored, after: Scored) -> list[str]:
    """The scatter that changed most, and the changed separation behind the largest ratio."""
    names = [name for name in after.names if name in before.names]
    if not names:
        return []
    old, new = ([scored.names.index(name) for name in names] for scored in (before, after))
    facts = []
    was, now = before.result.scatter[old], after.result.scatter[new]
    most = int(np.abs(now - was).argmax())
    if number(was[most]) != number(now[most]):
        facts.append(f"S({names[most]}) went {number(was[most])} → {number(now[most])}")
    was, now = before.result.separation[np.ix_(old, old)], after.result.separation[np.ix_(new, new)]
    changed = ~np.isclose(was, now, rtol=1e-3, atol=0)
    if changed.any():
        ratios = np.where(changed, after.result.ratios[np.ix_(new, new)], -math.inf)
        i, j = np.unravel_index(ratios.argmax(), ratios.shape)
        shown = 0 if math.isinf(ratios[i, j]) else now[i, j]
        facts.append(f"M({names[i]}, {names[j]}) went {number(was[i, j])} → {number(shown)}")
    return facts
