"""Formulas filled in with a scene's numbers, as HTML in which all names are escaped."""

import math
from collections.abc import Iterable
from html import escape

import numpy as np

from dbviz.explain import sums
from dbviz.figures.svg.marks import shortened
from dbviz.scene.scored import Scored
from dbviz.wording import counted, index, number, ratio

_TERMS = 6


def _caption(formula: str, words: str) -> str:
    return f'<p class="formula">{formula}</p><p class="gloss">{words}</p>'


def _abridged(terms: Iterable[str], joint: str, most: int = _TERMS) -> str:
    terms = list(terms)
    return joint.join(terms if len(terms) <= most else [*terms[: most - 2], "…", terms[-1]])


class Captions:
    """One caption for each moment of the build-up, following one pair of clusters."""

    def __init__(self, scored: Scored, pair: tuple[int, int]) -> None:
        self.scored, self.result, (self.i, self.j) = scored, scored.result, pair

    def _name(self, cluster: int) -> str:
        return escape(shortened(self.scored.names[cluster]))

    def _symbol(self, letter: str, *clusters: int) -> str:
        names = [self._name(cluster) for cluster in clusters]
        joint = "," if any(len(name) > 1 for name in names) else ""
        return f"<i>{letter}</i><sub>{joint.join(names)}</sub>"

    def _distances(self) -> list[str]:
        """The first few and the last, which is all that an abridged sum shows."""
        rows = np.flatnonzero(self.scored.partition.codes == self.i)
        rows = rows if len(rows) <= _TERMS else np.append(rows[:_TERMS], rows[-1])
        return [number(distance) for distance in self.scored.distances_to_centroid(rows)]

    def points(self) -> str:
        sizes = _abridged((f"{size:,}" for size in self.result.sizes), " + ")
        return _caption(
            f"<i>n</i> = {sizes} = {self.result.sizes.sum():,} points in <i>k</i> = {len(self.result.sizes)} clusters",
            "Are the clusters tight, and far apart? The index asks both at once.",
        )

    def centroids(self) -> str:
        place = _abridged(map(number, self.result.centroids[self.i]), ", ")
        members = counted(self.result.sizes[self.i], "point")
        return _caption(
            f"{self._symbol('c', self.i)} = mean of {members} = ({place})",
            "Each cluster is summed up by its centroid, the mean of its points.",
        )

    def spokes(self) -> str:
        return _caption(
            f"‖<i>x</i> − {self._symbol('c', self.i)}‖ = {_abridged(self._distances(), ', ')}",
            "Measure from each centroid to every one of its points.",
        )

    def scatter(self, rings: bool) -> str:
        q = self.result.q
        power, root = ("", "") if q == 1 else (f"<sup>{q:g}</sup>", f"<sup>1/{q:g}</sup>")
        mean = f"({_abridged((term + power for term in self._distances()), ' + ', 5)}) / {self.result.sizes[self.i]:,}"
        mean = f"[{mean}]{root}" if root else mean
        return _caption(
            f"{self._symbol('S', self.i)} = {mean} = {number(self.result.scatter[self.i])}",
            "The spokes average into the scatter"
            + (": the radius of the ring." if rings else ". No ring is drawn, as this flat view shortens them."),
        )

    def separation(self) -> str:
        p = self.result.p
        norm = "" if p == 2 else f"<sub>{'∞' if math.isinf(p) else f'{p:g}'}</sub>"
        return _caption(
            f"{self._symbol('M', self.i, self.j)} = ‖{self._symbol('c', self.i)} − {self._symbol('c', self.j)}‖{norm} "
            f"= {number(self.result.separation[self.i, self.j])}",
            "The separation of two clusters is the distance between their centroids.",
        )

    def ratios(self) -> str:
        i, j = self.i, self.j
        return _caption(
            f"{self._symbol('R', i, j)} = ({self._symbol('S', i)} + {self._symbol('S', j)}) / "
            f"{self._symbol('M', i, j)} = {sums.arithmetic(self.scored, i, j)}",
            "Wide and close makes a thick red line; tight and far apart makes a thin blue one.",
        )

    def worst(self, cluster: int, others: int = 0) -> str:
        rival, row = self.result.rivals[cluster], self.result.ratios[cluster]
        largest = [j for j in np.argsort(-row, kind="stable") if j != cluster]
        terms = [f"<b>{ratio(row[j])}</b>" if j == rival else ratio(row[j]) for j in sorted(largest[:_TERMS])]
        if len(largest) > _TERMS:
            terms.append("…")
        return _caption(
            f"{self._symbol('D', cluster)} = max({', '.join(terms)}) = "
            f"{self._symbol('R', cluster, rival)} = {ratio(row[rival])}",
            f"{self._name(cluster)} keeps only its largest ratio: its worst rival is {self._name(rival)}."
            + (f" The other {others:,} do the same." if others else ""),
        )

    def mean(self, levelled: bool) -> str:
        k = len(self.result.sizes)
        terms = _abridged(map(ratio, self.result.worst_ratios), " + ")
        words = "The index is the mean of the clusters’ worst ratios. Lower is better."
        if levelled:
            words = "Share the worst ratios out evenly among the clusters."
        if math.isinf(self.result.score):
            words = "A ratio with a separation of 0 is undefined, and so is any mean that includes it."
        return _caption(f"DBI = mean of <i>D</i> = ({terms}) / {k:,} = <b>{index(self.result.score)}</b>", words)


def readout(scored: Scored, cautions: Iterable[str] = (), focus: int | None = None, hidden: bool = False) -> str:
    """The index, and the worst pair in a sentence."""
    result = scored.result
    convention = "" if (result.p, result.q) == (2, 1) else f", p = {result.p:g}, q = {result.q:g}"
    first, second = result.worst_pair if focus is None else (focus, result.rivals[focus])
    names = [f"<b>{escape(shortened(scored.names[cluster], 30))}</b>" for cluster in (first, second)]
    who = f"Worst pair: {names[0]} and {names[1]}" if focus is None else f"{names[0]}’s worst rival is {names[1]}"
    sentence = f"{who}, <span>{sums.arithmetic(scored, first, second)}</span>"
    if hidden:
        sentence = "The scores are hidden for now."
    return (
        f'<p class="score"><span>DBI</span> <b data-testid="dbi">{"?" if hidden else index(result.score)}</b> '
        f'<small>lower is better{convention}</small></p><p class="worst">{sentence}</p>'
    ) + "".join(f'<p class="caution">{escape(note)}</p>' for note in cautions)
