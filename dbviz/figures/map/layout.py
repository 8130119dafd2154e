"""Where everything on a map goes. It is worked out once, so nothing shifts between steps of the build-up."""

import textwrap
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dbviz import wording
from dbviz.arrays import Floats, Ints
from dbviz.figures.map import ratio_lines
from dbviz.figures.map.ratio_lines import Link
from dbviz.figures.svg.marks import Size, shortened, text_width
from dbviz.figures.svg.placement import Placer, beside
from dbviz.figures.svg.viewport import HOME, Pixels, Viewport, Zoom
from dbviz.scene.projection import MAX_DRAWN, drawn_rows, project
from dbviz.scene.scored import Scored

BADGE_RADIUS = 12
LEGEND_HEIGHT = 42
NOTE_HEIGHT = 17
MOST_CLUSTERS = 50
_MOST_VALUES = 30
_ROOM_TO_DRAG = 0.08
_LIFT = 52  # of centroids above a number line
_ALONG = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74)


@dataclass(frozen=True)
class MapOptions:
    size: Size = (700, 540)
    axes: tuple[int, int] | None = None  # two features to show in place of principal components
    focus: int | None = None  # a cluster whose rivals are shown alone
    all_pairs: bool = False
    against: int | None = None  # with the focus, a pair that is shown to scale
    thumbnail: bool = False
    zoom: Zoom = HOME


def _percent(share: float) -> str:
    return "over 99.9%" if share > 0.999 else f"{share:.1%}"


class Layout:
    """``bounds`` fixes the corners in view. With ``shares``, one a row, points are sized by them."""

    def __init__(
        self, scored: Scored, options: MapOptions, bounds: Floats | None = None, shares: Floats | None = None
    ) -> None:
        self.shares = shares
        self.scored, self.options, self.result = scored, options, scored.result
        self.plane = project(scored.dataset, options.axes)
        self.rows = drawn_rows(scored.partition, 600 if options.thumbnail else MAX_DRAWN)
        self.codes = scored.partition.codes[self.rows]
        self.focus = options.focus
        self.on_line = self.plane.features == 1
        self.has_rings = self.plane.features <= 2  # in a projection, a ring would imply false distances
        flat, centroids = (self.plane.of(scored.dataset.points[self.rows]), self.plane.of(self.result.centroids))
        self.viewport = self._fit(flat, centroids, bounds).zoomed(options.zoom)
        self.radii = self.result.scatter * self.viewport.scale
        self.points, self.centroids = self.viewport.pixels(flat), self.viewport.pixels(centroids)
        self.badges = self.centroids  # where links end
        self._obstacles: Sequence[complex] = ()
        self.baseline = None
        if self.on_line:
            height = (self.viewport.bottom_right - self.viewport.top_left).imag
            self.baseline = self.viewport.top_left.imag + height * (0.75 if options.thumbnail else 0.68)
            spread = np.random.RandomState(0).uniform(-18, 18, len(flat)) * (len(flat) > 40)
            self.points = self.points.real + 1j * (self.baseline + spread)
            self.centroids = self.centroids.real + 1j * self.baseline
            self.badges = self.centroids - 1j * _LIFT * (0.5 if options.thumbnail else 1)

    def avoiding(self, obstacles: Sequence[complex]) -> "Layout":
        """The same layout, with its labels clear of these small things."""
        other = copy(self)
        other._obstacles = obstacles
        for labels in ("places", "scatter_places"):
            vars(other).pop(labels, None)
        return other

    def _fit(self, flat: Floats, centroids: Floats, bounds: Floats | None) -> Viewport:
        reach = self.result.scatter[:, None] * (1, not self.on_line) * (self.has_rings and not self.options.thumbnail)
        everything = np.vstack([flat, centroids - reach, centroids + reach])
        corners = np.array([everything.min(axis=0), everything.max(axis=0)])
        width, height = self.options.size
        if self.options.thumbnail:
            return Viewport.around(corners, 0, complex(width, height), 10)
        top_left = complex(1, 1 + NOTE_HEIGHT * len(self.notes) + 3 * bool(self.notes))
        corners, margin = (corners, 26) if bounds is None else (bounds, _ROOM_TO_DRAG * min(width, height))
        return Viewport.around(corners, top_left, complex(width - 1, height - LEGEND_HEIGHT), margin)

    @cached_property
    def notes(self) -> list[str]:
        """Lines that say what the picture leaves out."""
        notes, total = [], len(self.scored.dataset.points)
        if self.plane.features > 2:
            shown = self.plane.variance_shown
            view = "Two features" if shown is None else f"PCA view, {_percent(shown)} of the variance"
            notes.append(f"{view}. Every number uses all {self.plane.features} features; lines are not to scale.")
        if len(self.rows) < total:
            notes.append(f"A seeded sample of {len(self.rows):,} points is drawn; numbers use all {total:,}.")
        if self.scored.partition.k > MOST_CLUSTERS:
            notes.append(f"Only the {MOST_CLUSTERS} worst clusters and their rivals are marked.")
        if self.shares is not None:
            notes.append("Each point’s area is its share of the index.")
        return textwrap.wrap(" ".join(notes), int(self.options.size[0] / text_width("n", 12)))

    @cached_property
    def judged(self) -> list[int]:
        """The clusters whose worst rival gets an arrow."""
        if self.focus is not None:
            return [self.focus]
        return sorted(self.scored.worst_clusters(MOST_CLUSTERS))

    @cached_property
    def links(self) -> list[Link]:
        pairs = ratio_lines.choose(self.result, self.judged, self.focus, self.options.all_pairs)
        arch = None
        if self.on_line:
            headroom = self.badges[0].imag - self.viewport.top_left.imag - 36
            arch = min(0.9, 2 * headroom / (np.ptp(self.badges.real) or 1))
        return [Link.between(pair, self.result.ratios[pair], self.badges, arch) for pair in pairs]

    @cached_property
    def clusters(self) -> list[int]:
        """The clusters that get a centroid and a ring."""
        if self.scored.partition.k <= MOST_CLUSTERS:
            return list(range(self.scored.partition.k))
        return sorted({end for link in self.links for end in link.pair})

    def members(self, cluster: int) -> Ints:
        """Positions in ``points`` of a cluster's drawn points."""
        return np.flatnonzero(self.codes == cluster)

    def name(self, cluster: int) -> str:
        return shortened(self.scored.names[cluster])

    @cached_property
    def name_fits_badge(self) -> dict[int, bool]:
        centres: Pixels = self.badges[self.clusters]
        crowded = (np.abs(centres[:, None] - centres) < 2 * BADGE_RADIUS + 14).sum(axis=1) > 1
        if self.plane.features == 2:  # a badge would hide a small cluster altogether
            crowded |= self.radii[self.clusters] < BADGE_RADIUS
        return {i: len(self.name(i)) <= 2 and not tight for i, tight in zip(self.clusters, crowded, strict=True)}

    @cached_property
    def places(self) -> dict[str, complex]:
        """Label positions by key; a label with no room is missing, the least important first."""
        placer, places = self._placer(), {}
        for cluster in self.clusters:
            if not self.name_fits_badge[cluster]:
                places[f"name-{cluster}"] = self._beside(placer, cluster, self.name(cluster))
        trails = np.array(
            [[link.at(t) for t in np.linspace(0.05, 0.95, 31).tolist()] for link in self.links[:_MOST_VALUES]]
        )
        for number, link in enumerate(self.links[: _MOST_VALUES if len(self.judged) <= 20 else 5]):
            words = max(wording.ratio(link.ratio), wording.number(self.result.separation[link.pair]), key=len)
            size = ratio_lines.label_width(words) + 2, ratio_lines.LABEL_HEIGHT + 2
            spots = np.array([link.at(t) for t in _ALONG])
            crossing = np.abs(spots[:, None, None] - trails).min(axis=2) < 15
            candidates = spots[np.argsort(crossing.sum(axis=1), kind="stable")].tolist()
            if abs(link.end - link.start) < size[0] + 76 and not self.on_line:  # it would hide the line
                candidates = []
            if not candidates or self.sets_a_maximum(link):
                across = 1j * (link.end - link.start)
                near = list(beside(link.at(0.5), 11, *size, across * (1 if across.imag <= 0 else -1)))
                candidates += near if number == 0 else near[:2]
            places[link.key] = placer.place(candidates, *size)
        return {key: place for key, place in places.items() if place is not None}

    @cached_property
    def scatter_places(self) -> dict[int, complex]:
        """Labels for the step that shows scatters, when no link is there yet."""
        placer = self._placer()
        for cluster in self.clusters:
            if name := self.places.get(f"name-{cluster}"):
                placer.reserve(name, text_width(self.name(cluster), 16), 18)
        places = {}
        for cluster in self.clusters:
            gap = self.radii[cluster] + 3 if self.plane.features == 2 else 16
            width = ratio_lines.label_width(f"S = {wording.number(self.result.scatter[cluster])}")
            size = width, ratio_lines.LABEL_HEIGHT
            places[cluster] = placer.place(beside(self.badges[cluster], max(gap, 16), *size, -1j), *size)
        return {cluster: place for cluster, place in places.items() if place is not None}

    def sets_a_maximum(self, link: Link) -> bool:
        return bool(self.heads(link, self.judged))

    def heads(self, link: Link, clusters: list[int]) -> tuple[int, ...]:
        """The ends of a link that are the worst rival of one of these clusters."""
        return tuple(j for i, j in (link.pair, link.pair[::-1]) if i in clusters and self.result.rivals[i] == j)

    def _placer(self) -> Placer:
        placer = Placer(self.viewport)
        for position in self._obstacles:
            placer.reserve(position, 14, 14)
        for cluster in self.clusters:
            side = 2 * BADGE_RADIUS + 4 if self.name_fits_badge[cluster] else 18
            placer.reserve(self.badges[cluster], side, side)
        return placer

    def _beside(self, placer: Placer, cluster: int, words: str) -> complex | None:
        size = text_width(words, 16) + 2, 18
        away = complex(self.badges[cluster] - self.badges[self.result.rivals[cluster]])
        away *= 0.5 + (1j if cluster % 2 else -1j)  # off the line to the rival, on alternate sides
        if self.on_line:
            away = 1 if self.badges[cluster].real > self.viewport.middle.real else -1
        return placer.place(beside(self.badges[cluster], 12, *size, away), *size)
