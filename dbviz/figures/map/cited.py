"""A map that makes one point: what a text cites is drawn and labelled, and the rest recedes."""

from collections.abc import Mapping

import numpy as np

from dbviz import wording
from dbviz.arrays import NOISE
from dbviz.explain.citation import Citation
from dbviz.figures import theme
from dbviz.figures.map import layers, pair_marks
from dbviz.figures.map.callouts import Callout, cite, labelled
from dbviz.figures.map.layout import Layout
from dbviz.figures.map.ratio_lines import BADGE_RADIUS, Link, Pair, ordered
from dbviz.figures.svg.marks import Layers, Mark, Pixels, line, path, text_width, xy
from dbviz.figures.svg.placement import Placer

_RECEDED = 0.3
_BESIDE_A_LINE = 27  # pixels from a pair's line to its ruler, where both are drawn
_TICK = 6
_FEW = 10  # with more clusters than this, only those that are cited keep a name


def draw(layout: Layout, said: Mapping[Citation, str], spokes: bool = False) -> Layers:
    """The map's layers. Each label has its number as the words have it, which in a sum can be with more digits."""
    picture = _Picture(layout, said)
    stack = layers.stack(layout)
    for code in np.unique(layout.codes).tolist():
        stack[f"points-{code}"] = picture.of_cluster(code, stack[f"points-{code}"])
    under = layers.spokes(layout, averaged=True) if spokes else []
    return stack | {"lines": under + picture.lines()}


class _Picture:
    def __init__(self, layout: Layout, said: Mapping[Citation, str]) -> None:
        self.layout, self.result, self.said = layout, layout.result, said
        # A pair's picture holds no other cluster, and a crowded map only its worst.
        self.citations = [citation for citation in said if set(citation.clusters) <= set(layout.clusters)]
        self.named = {cluster for citation in self.citations for cluster in citation.clusters}
        self.labels: dict[Callout, list[Citation]] = {}
        self.trails: list[Pixels] = []  # of the lines that labels keep clear of

    def cited(self, *kinds: str) -> list[Citation]:
        return [citation for citation in self.citations if citation.kind in kinds]

    def of_cluster(self, cluster: int, marks: list[Mark]) -> list[Mark]:
        if cluster == NOISE:
            return cite(marks, *self.cited("noise"))
        if self.named and cluster not in self.named:
            return [mark.but(opacity=_RECEDED) for mark in marks]
        return cite(marks, *(citation for citation in self.cited("cluster") if citation.clusters == (cluster,)))

    def _by_cluster(self, marks: list[Mark]) -> list[Mark]:
        return [done for mark in marks for done in self.of_cluster(_cluster_of(mark), [mark])]

    def _is_clutter(self, mark: Mark) -> bool:
        cluster = _cluster_of(mark)
        is_beside = mark.tag == "text" and not self.layout.name_fits_badge[cluster]
        return is_beside and len(self.layout.clusters) > _FEW and cluster not in self.named

    def lines(self) -> list[Mark]:
        layout = self.layout
        links = self._links()
        if layout.is_folded:
            measures = self._lengths()
        else:
            measures = [mark for citation in self.cited("separation") for mark in self._ruler(citation)]
        rings = {ring.key: ring for ring in self._by_cluster(layers.rings(layout))}
        for citation in self.cited("scatter"):
            if ring := rings.get(f"ring-{citation.clusters[0]}"):
                rings[ring.key] = ring.but(stroke_width=3, data_cites=citation.key)
            if not layout.is_folded:
                measures += self._radius(citation)
        centroids = self._by_cluster([mark for mark in layers.centroids(layout) if not self._is_clutter(mark)])
        labels = labelled(self.labels, self._placer())
        return [*rings.values(), *layers.landmarks(layout), *links, *measures, *labels, *centroids]

    def _placer(self) -> Placer:
        """With the centroids, the map's own words and the cited lines taken."""
        layout, placer = self.layout, Placer(self.layout.viewport)
        for cluster in layout.clusters:
            placer.reserve(layout.badges[cluster], 2 * BADGE_RADIUS + 4, 2 * BADGE_RADIUS + 4)
            if layout.on_line:
                radius = layout.radii[cluster]
                placer.reserve(layout.centroids[cluster], 2 * radius, 2 * layout.ring_height(radius))
            if at := layout.places.get(f"name-{cluster}"):
                placer.reserve(at, text_width(layout.name(cluster), 16), 18)
        for number, words in enumerate(layout.coordinates):
            placer.reserve(layout.points[number], 14, 14)
            if at := layout.places.get(f"at-{number}"):
                placer.reserve(at, text_width(words, 13), 15)
        for spot in (spot for trail in self.trails for spot in trail.tolist()):
            placer.reserve(spot, 6, 6)
        return placer

    def _link(self, pair: Pair) -> Link:
        if found := next((link for link in self.layout.links if link.pair == pair), None):
            return found
        ends = self.layout.badges.tolist()
        arch = 0.3 if self.layout.on_line else None
        return Link.between(pair, self.result.ratios.item(pair), ends[pair[0]], ends[pair[1]], [], arch)

    def _links(self) -> list[Mark]:
        """The cited pairs' lines, over the arrows that the index is the mean of."""
        layout, reasons = self.layout, dict[Pair, list[Citation]]()
        for citation in self.cited("pairs"):
            reasons |= {link.pair: [citation] for link in reversed(layout.links)}
        for citation in self.cited("index"):
            for pair in sorted(layout.maxima):
                reasons.setdefault(pair, []).append(citation)
        for citation in self.cited("ratio", "rival"):
            reasons.setdefault(ordered(*citation.clusters), []).append(citation)
        marks = []
        for pair, citations in reasons.items():
            link, kinds = self._link(pair), {citation.kind for citation in citations}
            heads = {citation.clusters[1] for citation in citations if citation.kind == "rival"}
            if "index" in kinds:
                heads.update(layout.heads(link, layout.judged))
            is_named = bool(kinds & {"ratio", "rival"})
            is_background = bool(self.named) or (kinds == {"pairs"} and bool(self.cited("index")))
            opacity = _RECEDED if is_background and not is_named else 1
            marks += cite(link.weighted(tuple(sorted(heads)), opacity), *citations)
            if is_named:
                self.labels[_ratio_label(link)] = citations
                self.trails.append(link.trail)
        return marks

    def _ruler(self, citation: Citation) -> list[Mark]:
        """From centroid to centroid, or beside them if the pair's line is there."""
        pair = ordered(*citation.clusters)
        start, end = self.layout.badges[list(pair)].tolist()
        down = -_upward(end - start)
        is_taken = any(ordered(*other.clusters) == pair for other in self.cited("ratio", "rival"))
        is_taken |= bool(self.cited("index", "pairs")) and pair in self.layout.maxima
        shift = _BESIDE_A_LINE * down if is_taken else 0
        if self.layout.on_line:  # over the names, and under the pair's arch
            shift, down = -20j, -1j
        ticks = "".join(f"M{xy(at + shift - _TICK * down)}L{xy(at + shift + _TICK * down)}" for at in (start, end))
        key = "ruler-{}-{}".format(*pair)
        self.trails.append(np.linspace(start, end, 30) + shift)
        label = Callout(key, "separation", self.said[citation], (start + end) / 2 + shift, down, theme.INK)
        self.labels[label] = [citation]
        ruler = path(key, f"M{xy(start + shift)}L{xy(end + shift)}{ticks}", stroke=theme.INK, stroke_width=2)
        return cite([ruler.but(stroke_dasharray="9 6") if set(pair) & set(self.layout.far) else ruler], citation)

    def _radius(self, citation: Citation) -> list[Mark]:
        """From the centroid to its ring, on the side away from the other clusters. A projection has no ring."""
        layout, [cluster] = self.layout, citation.clusters
        is_far, paint = cluster in layout.far, layout.paint(cluster)
        centre = complex((layout.badges if is_far else layout.centroids)[cluster])
        outward = centre - complex(layout.centroids[sorted(self.named)].mean())
        side = 1 if outward.real > 0 else -1
        way = side if layout.on_line else complex(0.8 * side, 0.6 if outward.imag > 0.15 * abs(outward) else -0.6)
        end = centre + way * (layout.radii[cluster] if layout.has_rings and not is_far else 0)
        anchor, away = ((centre + end) / 2, 1j) if layout.on_line else (end, way)
        self.labels[Callout(f"scatter-{cluster}", "scatter", self.said[citation], anchor, away, paint)] = [citation]
        return cite([line(f"radius-{cluster}", centre, end, stroke=paint, stroke_width=3)], citation)

    def _lengths(self) -> list[Mark]:
        """A pair's picture lays its two scatters over its separation, a row for each."""
        if not (self.layout.pair and self.cited("scatter", "separation", "ratio", "index")):
            return []
        first, second = self.layout.pair
        rows = Citation("scatter", (first,)), Citation("scatter", (second,)), Citation("separation", (first, second))
        return [mark.but(data_cites=rows[int(mark.key[-1])].key) for mark in pair_marks.lengths(self.layout)]


def _ratio_label(link: Link) -> Callout:
    value, paint = wording.ratio(link.ratio), theme.ratio_colour(link.ratio)
    return Callout(f"ratio-{link.key}", "ratio", value, link.at(0.5), _upward(link.end - link.start), paint)


def _cluster_of(mark: Mark) -> int:
    return int(mark.key.rpartition("-")[2])


def _upward(along: complex) -> complex:
    """The unit step across a line that leads up the screen."""
    across = 1j * along / abs(along) if along else -1j
    return across if across.imag <= 0 else -across
