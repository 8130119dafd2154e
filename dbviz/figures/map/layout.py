"""Where everything on a map goes. It is worked out once, so nothing shifts between steps of the build-up."""

import math
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from dbviz.arrays import NOISE, Bools, Floats, Ints
from dbviz.explain.sums import arithmetic, pair_name
from dbviz.figures import theme
from dbviz.figures.map import labels, legend, notes, ratio_lines
from dbviz.figures.map.ratio_lines import BADGE_RADIUS, Link, Pair
from dbviz.figures.svg.marks import Pixels, Size, short_names, text_width
from dbviz.figures.svg.viewport import HOME, Viewport, Zoom
from dbviz.scene.projection import CENTROIDS, MAX_DRAWN, Axes, corners, drawn_rows, fold, long_axis, near_bulk, plane_of
from dbviz.scene.scored import Scored

NOTE_HEIGHT = 17
MOST_CLUSTERS = 50
_ROOM_TO_DRAG = 0.08
_LIFT = 52  # of centroids above a number line
_READABLE = 100  # pixels of line
_RIM = 9  # pixels at the edge, where a centroid would be cut in half
_INSET = 34  # from the edge to the marker of a cluster that lies beyond it
_FOOT = 78  # under a pair, for its three lengths
_REACH = 14  # pixels from a point, within which it is the one that is meant
_TINY = 12  # points, which a class can work by hand


@dataclass(frozen=True)
class MapOptions:
    size: Size = (700, 540)
    axes: Axes = CENTROIDS  # the plane in which more than two features are seen
    focus: int | None = None  # a cluster whose rivals are shown alone
    all_pairs: bool = False
    against: int | None = None  # with the focus, a pair that is shown to scale
    thumbnail: bool = False
    zoom: Zoom = HOME
    legend: bool = True

    @property
    def pair(self) -> Pair | None:
        return None if self.focus is None or self.against is None else (self.focus, self.against)


class Layout:
    """``bounds`` fixes the corners in view. With ``shares``, one a row, points are sized by them."""

    def __init__(
        self, scored: Scored, options: MapOptions, bounds: Floats | None = None, shares: Floats | None = None
    ) -> None:
        self.shares = shares
        self.scored, self.options, self.result = scored, options, scored.result
        self.focus, self.pair = options.focus, options.pair
        self.features = len(scored.dataset.features)
        self.on_line = self.features == 1
        self.is_folded = bool(self.pair) and not self.on_line  # a number line is to scale as it is
        self.has_rings = self.features <= 2 or self.is_folded  # in a projection, a ring would imply false distances
        self.rows = self.sample = drawn_rows(scored.partition, 600 if options.thumbnail else MAX_DRAWN)
        if self.pair:
            self.rows = self.sample[np.isin(scored.partition.codes[self.sample], self.pair)]
        self.codes = scored.partition.codes[self.rows]
        self.plane = plane_of(scored, options.axes)
        self._flatten = fold(self.result.centroids, *self.pair).of if self.pair and self.is_folded else self.plane.of
        flat, centroids = self._flatten(scored.dataset.points.take(self.rows, 0)), self._flatten(self.result.centroids)
        home = self._fit(flat, centroids, bounds)
        self.viewport = home.zoomed(options.zoom)
        self.radii = self.result.scatter * self.viewport.scale
        self.points, self.centroids = self.viewport.pixels(flat), self.viewport.pixels(centroids)
        self.badges = self.centroids.copy()  # where links end
        self.obstacles: Sequence[complex] = ()  # small things that labels avoid; set before any label is placed
        self.baseline = None
        if self.on_line:
            height = (self.viewport.bottom_right - self.viewport.top_left).imag
            self.baseline = self.viewport.top_left.imag + height * (0.75 if options.thumbnail else 0.68)
            spread = np.random.RandomState(0).uniform(-18, 18, len(flat)) * (len(flat) > 40)
            self.points = self.points.real + 1j * (self.baseline + spread)
            self.centroids = self.centroids.real + 1j * self.baseline
            self.badges = self.centroids - 1j * _LIFT * (0.5 if options.thumbnail else 1)
        is_framed = home.shows(home.pixels(centroids), _RIM) | self.viewport.shows(self.centroids, _RIM)
        self.far = [cluster for cluster in self.clusters if not is_framed[cluster]]  # their badges are at the edge
        self._bring_to_edge()

    def _bring_to_edge(self) -> None:
        """Each far cluster's badge goes where the way to it leaves the frame, or else to the nearest free place."""
        view = self.viewport
        taken = [self.unseen_corner + 10j - left for left in (20, 80, 140)]  # by that count, and by an axis's title
        for cluster in self.far:
            wanted = view.towards(complex(self.badges[cluster]), _INSET)
            if self.on_line:
                wanted = complex(wanted.real, self.badges[cluster].imag)
            spots = [view.clamp(wanted + step * way, _INSET) for step in range(0, 400, 50) for way in (-1j, 1j, 1, -1)]
            free = (spot for spot in spots if all(abs(spot - other) > 45 for other in taken))
            self.badges[cluster] = next(free, wanted)
            taken.append(complex(self.badges[cluster]))

    def _fit(self, flat: Floats, centroids: Floats, bounds: Floats | None) -> Viewport:
        width, height = self.options.size
        if self.options.thumbnail:
            return Viewport.around(corners(flat), 0, complex(width, height), 10)
        top_left = complex(1, 1 + NOTE_HEIGHT * len(self.notes) + (3 if self.notes else 0))
        bottom_right = complex(width - 1, height - (legend.HEIGHT if self.options.legend else 1))
        if bounds is not None:
            bounds = bounds * (1, 0) if self.on_line else bounds
            return Viewport.around(bounds, top_left, bottom_right, _ROOM_TO_DRAG * min(width, height))

        def around(box: Floats) -> Viewport:
            return Viewport.around(box, top_left, bottom_right, 26, _FOOT if self.is_folded else 0)

        framed = self.clusters
        if self.shares is None:  # else the outermost points matter most, since they have the largest shares
            is_near = near_bulk(centroids, flat)
            framed = [cluster for cluster in framed if is_near[cluster] or self.pair] or framed
            flat = flat[near_bulk(flat, flat)]
        radii = self.result.scatter[framed, None] if self.has_rings else np.zeros((len(framed), 1))
        reach = radii * ((1, 0) if self.on_line else (1, 1))
        reach_below = reach * (1, 0) if self.is_folded else reach  # a folded view has nothing under its line
        core = corners(centroids[framed] - reach_below, centroids[framed] + reach)
        whole = corners(flat, core)
        about_centroids = self.is_folded or (self.features > 2 and self.options.axes == CENTROIDS)
        if not about_centroids or self.shares is not None:
            return around(whole)
        # Close in on the centroids, leaving outer points out, as far as it takes to make the shortest arrow readable.
        spare = self.result.scatter[framed].mean() * np.array([(0, 0.6) if self.pair else (0.15, 0.15)])
        core = np.clip(whole, core[0] - spare, core[1] + spare)
        closest, widest = around(core).scale, around(whole).scale
        pairs = [self.pair] if self.pair else [(i, self.result.rivals[i]) for i in framed]
        lengths = [math.dist(centroids[i], centroids[j]) for i, j in pairs]
        # An arrow that would be a dot even so is not worth the points.
        shortest = min((length for length in lengths if length * closest >= BADGE_RADIUS), default=math.inf)
        share = np.interp(shortest / _READABLE, (1 / closest, 1 / widest), (0, 1))
        return around(core + share * (whole - core))

    @cached_property
    def notes(self) -> list[str]:
        """Lines that say what the picture leaves out."""
        scored, total = self.scored, len(self.scored.dataset.points)
        truth = notes.about_pair(scored, self.pair) if self.pair else notes.about_plane(scored, self.plane, self._pairs)
        said = [truth]
        if len(self.sample) < total:
            said.append(f"A random sample of {len(self.rows):,} points is drawn; numbers use all {total:,}.")
        if scored.partition.k > MOST_CLUSTERS and not self.pair:
            said.append(f"Only the {MOST_CLUSTERS} worst clusters and their rivals are marked.")
        if self.shares is not None:
            said.append("Each point’s area is its share of the index.")
        return textwrap.wrap(" ".join(said).strip(), int(self.options.size[0] / text_width("n", 11.5)))

    @cached_property
    def judged(self) -> list[int]:
        """The clusters whose worst rival gets an arrow."""
        if self.focus is not None:
            return list(self.pair or [self.focus])
        return sorted(self.scored.worst_clusters(MOST_CLUSTERS))

    @cached_property
    def _pairs(self) -> list[Pair]:
        if self.pair:
            return [ratio_lines.ordered(*self.pair)]
        return ratio_lines.choose(self.result, self.judged, self.focus, self.options.all_pairs)

    @cached_property
    def links(self) -> list[Link]:
        arch, badges = None, self.badges[self.clusters]
        if self.on_line:
            headroom = badges[0].imag - self.viewport.top_left.imag - 36
            arch = min(0.9, 2 * headroom / (np.ptp(badges.real) or 1))
        ends, others, ratios = self.badges.tolist(), badges.tolist(), self.result.ratios
        links = [Link.between((i, j), ratios.item(i, j), ends[i], ends[j], others, arch) for i, j in self._pairs]
        return [link if set(self.far).isdisjoint(link.pair) else replace(link, is_cut=True) for link in links]

    @cached_property
    def tooltips(self) -> dict[Pair, str]:
        return {pair: f"{pair_name(self.scored, *pair)}: {arithmetic(self.scored, *pair)}" for pair in self._pairs}

    @cached_property
    def clusters(self) -> list[int]:
        """The clusters that get a centroid and a ring."""
        if self.scored.partition.k <= MOST_CLUSTERS and not self.pair:
            return list(range(self.scored.partition.k))
        return sorted({end for pair in self._pairs for end in pair})

    @cached_property
    def in_view(self) -> Bools:
        """Which of ``points`` can be seen."""
        return self.viewport.shows(self.points)

    @property
    def unseen_corner(self) -> complex:
        """Where the count of points out of view ends: over an axis's title, or clear of a pair's lengths."""
        _, top, right, bottom = self.viewport.edges
        return complex(right - 6, top + 11 if self.pair or self.on_line else bottom - 44)

    def position_of(self, row: int) -> complex:
        """Where a row is drawn, or would be if the sample held it."""
        if len(place := np.flatnonzero(self.rows == row)):
            return complex(self.points[place[0]])
        at = complex(self.viewport.pixels(self._flatten(self.scored.dataset.points[[row]]))[0])
        return at if self.baseline is None else complex(at.real, self.baseline)

    def point_near(self, position: complex) -> int | None:
        """The position in ``points`` of the nearest one within reach."""
        gaps = np.abs(self.points - position)
        return int(gaps.argmin()) if gaps.min() <= _REACH else None

    def members(self, cluster: int) -> Ints:
        """Positions in ``points`` of a cluster's drawn points."""
        return np.flatnonzero(self.codes == cluster)

    def long_axis(self, cluster: int) -> float:
        """The direction in which a flat cluster's drawn points spread most, in radians."""
        return 0 if self.on_line else long_axis(self.scored.dataset.points.take(self.rows[self.members(cluster)], 0))

    def ring_height(self, radius: float) -> float:
        """On a number line a ring is flattened, to stay clear of its badge."""
        return min(radius, _LIFT - 25) if self.on_line else radius

    def colour(self, cluster: int) -> int:
        return NOISE if cluster == NOISE else self.scored.partition.colours[cluster]

    def paint(self, cluster: int) -> str:
        return theme.cluster_colour(self.colour(cluster))

    def name(self, cluster: int) -> str:
        return short_names(self.scored.names)[cluster]

    @cached_property
    def name_fits_badge(self) -> dict[int, bool]:
        centres: Pixels = self.badges[self.clusters]
        crowded = (np.abs(centres[:, None] - centres) < 2 * BADGE_RADIUS + 14).sum(axis=1) > 1
        if self.features == 2:  # a badge would hide a small cluster altogether
            crowded |= self.radii[self.clusters] < BADGE_RADIUS
        return {i: len(self.name(i)) <= 2 and not tight for i, tight in zip(self.clusters, crowded, strict=True)}

    @cached_property
    def coordinates(self) -> list[str]:
        """Of each point of a tiny dataset, as exactly as the screen can place it."""
        if len(self.scored.dataset.points) > _TINY or self.features > 2 or self.is_folded:
            return []
        decimals = math.ceil(math.log10(self.viewport.scale))
        rows = self.scored.dataset.points[self.rows].tolist()
        listed = [", ".join(f"{round(value, decimals):z.15g}" for value in row).replace("-", "−") for row in rows]
        return listed if self.on_line else [f"({values})" for values in listed]

    @cached_property
    def places(self) -> dict[str, complex]:
        """Label positions by key, on the finished map."""
        return labels.place(self, every_value=self.options.all_pairs or self.focus is not None)

    @cached_property
    def all_places(self) -> dict[str, complex]:
        """The same, and the values of the other links too."""
        return labels.place(self, every_value=True)

    @cached_property
    def maxima(self) -> set[Pair]:
        """The pairs in which one is the worst rival of the other."""
        return {ratio_lines.ordered(cluster, self.result.rivals[cluster]) for cluster in self.judged}

    def heads(self, link: Link, clusters: list[int]) -> tuple[int, ...]:
        """The ends of a link that are the worst rival of one of these clusters."""
        return tuple(j for i, j in (link.pair, link.pair[::-1]) if i in clusters and self.result.rivals[i] == j)
