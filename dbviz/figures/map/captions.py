"""Formulas filled in with a scene's numbers, as HTML in which all names are escaped."""

import math
from collections.abc import Iterable
from html import escape

import numpy as np

from dbviz.explain import sums
from dbviz.explain.sums import abridged
from dbviz.figures.svg.marks import short_names
from dbviz.scene.scored import Scored
from dbviz.wording import convention, counted, index, number, ratio

_TERMS = 6


def caption(formula: str, words: str) -> str:
    return f'<p class="formula">{formula}</p><p class="gloss">{words}</p>'


def followed(scored: Scored, focus: int | None = None, against: int | None = None) -> tuple[int, int]:
    """The pair that is spoken of: the chosen one, the chosen cluster and its worst rival, or the worst pair."""
    if focus is None:
        return scored.result.worst_pair
    return focus, int(scored.result.rivals[focus]) if against is None else against


class Captions:
    """One caption for each moment of the build-up, following one pair of clusters."""

    def __init__(self, scored: Scored, pair: tuple[int, int]) -> None:
        self.scored, self.result, (self.i, self.j) = scored, scored.result, pair

    def _name(self, cluster: int) -> str:
        return escape(short_names(self.scored.names)[cluster])

    def _symbol(self, letter: str, *clusters: int) -> str:
        names = [self._name(cluster) for cluster in clusters]
        joint = "," if any(len(name) > 1 for name in names) else ""
        return f"<i>{letter}</i><sub>{joint.join(names)}</sub>"

    def _distances(self) -> list[float]:
        """The first few and the last, which is all that an abridged sum shows."""
        rows = np.flatnonzero(self.scored.partition.codes == self.i)
        rows = rows if len(rows) <= _TERMS else np.append(rows[:_TERMS], rows[-1])
        return self.scored.distances_to_centroid(rows)

    def points(self) -> str:
        sizes = abridged([f"{size:,}" for size in self.result.sizes], " + ")
        return caption(
            f"<i>n</i> = {sizes} = {self.result.sizes.sum():,} points in <i>k</i> = {len(self.result.sizes)} clusters",
            "Are the clusters tight, and far apart? The index asks both at once.",
        )

    def centroids(self) -> str:
        place = abridged([*map(number, self.result.centroids[self.i])], ", ")
        members = counted(self.result.sizes[self.i], "point")
        return caption(
            f"{self._symbol('c', self.i)} = mean of {members} = ({place})",
            "Each cluster has a centroid, which is the mean of its points.",
        )

    def spokes(self) -> str:
        return caption(
            f"‖<i>x</i> − {self._symbol('c', self.i)}‖ = {abridged([*map(number, self._distances())], ', ')}",
            "Measure from each centroid to every one of its points. The double bars mean a distance.",
        )

    def scatter(self, rings: bool) -> str:
        q = self.result.q
        power, root = ("", "") if q == 1 else (f"<sup>{q:g}</sup>", f"<sup>1/{q:g}</sup>")
        worked = sums.scatter_sum(self.scored, self.i, self._distances())
        mean = f"({abridged([term + power for term in worked.terms], ' + ', 5)}) / {self.result.sizes[self.i]:,}"
        mean = f"[{mean}]{root}" if root else mean
        return caption(
            f"{self._symbol('S', self.i)} = {mean} {worked.sign} {worked.answer}",
            "The mean length of these lines is the scatter"
            + (": the radius of the ring." if rings else ". No ring is drawn, as this flat view shortens them."),
        )

    def separation(self) -> str:
        p = self.result.p
        norm = "" if p == 2 else f"<sub>{'∞' if math.isinf(p) else f'{p:g}'}</sub>"
        return caption(
            f"{self._symbol('M', self.i, self.j)} = ‖{self._symbol('c', self.i)} − {self._symbol('c', self.j)}‖{norm} "
            f"= {number(self.result.separation[self.i, self.j])}",
            "The separation of two clusters is the distance between their centroids.",
        )

    def ratios(self) -> str:
        i, j = self.i, self.j
        return caption(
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
        return caption(
            f"{self._symbol('R', cluster)}<sup>max</sup> = max({', '.join(terms)}) = "
            f"{self._symbol('R', cluster, rival)} = {ratio(row[rival])}",
            f"{self._name(cluster)} keeps only its largest ratio: its worst rival is {self._name(rival)}."
            + (f" The other {others:,} do the same." if others else ""),
        )

    def mean(self, levelled: bool) -> str:
        working, _, answer = sums.mean_arithmetic(self.scored).rpartition(" ")
        words = "The index is the mean of the clusters’ worst ratios. Lower is better."
        if levelled:
            words = "Share the worst ratios out evenly among the clusters."
        if math.isinf(self.result.score):
            words = "A ratio with a separation of 0 is undefined, and so is any mean that includes it."
        return caption(f"DBI = {working} <b>{answer}</b>", words)


def readout(
    scored: Scored,
    cautions: Iterable[str] = (),
    focus: int | None = None,
    against: int | None = None,
    *,
    hidden: bool = False,
) -> str:
    """The index, and one pair's ratio with a name under each of its numbers."""
    result = scored.result
    unusual = f", {orders}" if (orders := convention(result.p, result.q)) else ""
    pair = followed(scored, focus, against)
    who = "{}’s worst rival is {}" if against is None else "This pair: {} and {}"
    who = "Worst pair: {} and {}" if focus is None else who
    who = who.format(*(f"<b>{escape(short_names(scored.names, 30)[cluster])}</b>" for cluster in pair))
    worked = sums.ratio_sum(scored, *pair)
    named = zip(("scatter", "scatter", "separation", "ratio"), (*worked.terms, worked.answer), strict=True)
    terms = [f'<span data-term="{name}">{value}</span>' for name, value in named]
    sentence = f'{who} <span class="sum">({terms[0]} + {terms[1]}) / {terms[2]} {worked.sign} {terms[3]}</span>'
    if hidden:
        sentence = "The scores are hidden for now."
    return (
        f'<p class="score"><span>DBI</span> <b data-testid="dbi">{"?" if hidden else index(result.score)}</b> '
        f'<small>lower is better{unusual}</small></p><p class="worst">{sentence}</p>'
    ) + "".join(f'<p class="caution">{escape(note)}</p>' for note in cautions)
