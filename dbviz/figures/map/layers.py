"""The map's layers. The finished map, each step of the build-up and the board are stacks of these."""

from dataclasses import replace

import numpy as np

from dbviz import wording
from dbviz.arrays import NOISE
from dbviz.explain.sums import arithmetic, pair_name
from dbviz.figures import theme
from dbviz.figures.map import ratio_lines
from dbviz.figures.map.layout import BADGE_RADIUS, LEGEND_HEIGHT, NOTE_HEIGHT, Layout
from dbviz.figures.svg.marks import Layers, Mark, Style, ellipse, line, path, text, with_halo, xy
from dbviz.figures.svg.viewport import Pixels, grid

_SPOKES = 400  # in all; more would be a solid disc
FADED = 0.2


def _colour(layout: Layout, cluster: int) -> int:
    return NOISE if cluster == NOISE else layout.scored.partition.colours[cluster]


def _paint(layout: Layout, cluster: int) -> str:
    return theme.cluster_colour(_colour(layout, cluster))


def _opacity(layout: Layout, cluster: int) -> float:
    if layout.focus is None:
        return 1
    return 1 if cluster in (layout.focus, layout.result.rivals[layout.focus]) else 0.4


def _glyphs(positions: Pixels, glyphs: list[str]) -> str:
    places = zip(positions.real.tolist(), positions.imag.tolist(), glyphs, strict=True)
    return "".join([f"M{x:.1f} {y:.1f}{glyph}" for x, y, glyph in places])


def _point_radius(layout: Layout) -> float:
    radius = np.interp(np.log10(len(layout.rows)), (1, 2.5, 3.7), (6, 3.1, 1.6))
    return round(float(radius) * (0.6 if layout.options.thumbnail else 1), 1)


def stack(layout: Layout) -> Layers:
    """The finished map. Each cluster has a layer, so that the browser can slide one without repainting the rest."""
    clouds = {mark.key: [mark] for mark in points(layout)}
    rules = grid(layout.viewport, layout.plane.axes, layout.baseline)
    return {"grid": rules, **clouds, "lines": finished(layout), "legend": notes(layout) + legend(layout)}


def notes(layout: Layout) -> list[Mark]:
    return [
        text(f"note-{row}", complex(2, NOTE_HEIGHT * (row + 0.5)), words, 13, "start", fill=theme.MUTED)
        for row, words in enumerate(layout.notes)
    ]


def legend(layout: Layout) -> list[Mark]:
    width, height = layout.options.size
    touching_means_one = layout.plane.features == 1 or (layout.has_rings and layout.result.p == 2)
    corner = complex(0, height - LEGEND_HEIGHT + 3)
    return ratio_lines.legend(corner, width, layout.has_rings, touching_means_one, layout.focus is not None)


def cloud(layout: Layout, cluster: int) -> Mark:
    """One cluster's points, as one path: a browser draws that far faster than an element a point."""
    members, colour, radius = layout.members(cluster), _colour(layout, cluster), _point_radius(layout)
    glyphs = [theme.glyph(colour, radius)] * len(members)
    if layout.shares is not None and cluster != NOISE:
        shares = layout.shares[layout.rows]
        unit = max(shares.mean(), shares.max() * (radius / 18) ** 2) or 1  # no marker outgrows 18 pixels
        glyphs = [theme.glyph(colour, size) for size in (radius * np.sqrt(shares[members] / unit)).round(1)]
    opacity = (0.62 if len(layout.rows) > 40 and not layout.options.thumbnail else 0.9) * _opacity(layout, cluster)
    outline = _glyphs(layout.points[members], glyphs)
    mark = path(f"points-{cluster}", outline, fill=_paint(layout, cluster), fill_opacity=opacity)
    return replace(mark, motif=theme.glyph(colour, radius))


def points(layout: Layout) -> list[Mark]:
    return [cloud(layout, cluster) for cluster in np.unique(layout.codes).tolist()]


def _spoke_ends(layout: Layout, cluster: int) -> Pixels:
    members = layout.members(cluster)
    count = min(len(members), max(8, _SPOKES // len(layout.clusters)))
    return layout.points[members[np.linspace(0, len(members) - 1, count).astype(int)]]


def gathering(layout: Layout) -> list[Mark]:
    """Copies of the points, which run together into their mean."""
    marks = []
    for cluster in layout.clusters:
        ends = _spoke_ends(layout, cluster)
        glyphs = [theme.glyph(_colour(layout, cluster), _point_radius(layout))] * len(ends)
        gathered = _glyphs(np.full(len(ends), layout.centroids[cluster]), glyphs)
        mark = path(f"gathering-{cluster}", gathered, fill=_paint(layout, cluster))
        marks.append(mark.entering(d=_glyphs(ends, glyphs)))
    return marks


def spokes(layout: Layout, averaged: bool) -> list[Mark]:
    """Lines from each centroid to its points; averaged, all as long as the scatter."""

    def outline(centre: complex, offsets: Pixels) -> str:
        bends = offsets / 2 + 0.45j * np.abs(offsets) * layout.on_line
        return "".join(f"M{xy(centre)}q{xy(bend)} {xy(end)}" for bend, end in zip(bends, offsets, strict=True))

    marks = []
    for cluster in layout.clusters:
        centre = layout.centroids[cluster]
        offsets = _spoke_ends(layout, cluster) - centre
        if averaged and layout.has_rings:
            offsets = layout.radii[cluster] * np.exp(1j * np.angle(offsets.real if layout.on_line else offsets))
        style: Style = {"stroke": _paint(layout, cluster), "stroke_width": 1 if len(offsets) > 10 else 2}
        mark = path(f"spokes-{cluster}", outline(centre, offsets), opacity=0.75, **style)
        marks.append(mark.entering(d=outline(centre, 0 * offsets)))
    return marks


def rings(layout: Layout) -> list[Mark]:
    return [
        ellipse(
            f"ring-{cluster}",
            layout.centroids[cluster],
            layout.radii[cluster],
            min(layout.radii[cluster], 27) if layout.on_line else None,
            stroke=_paint(layout, cluster),
            stroke_width=2,
            fill=_paint(layout, cluster),
            fill_opacity=0.09,
            opacity=_opacity(layout, cluster),
            pointer_events="none",
        )
        for cluster in layout.clusters
        if layout.has_rings
    ]


def scatter_values(layout: Layout) -> list[Mark]:
    return [
        mark
        for cluster, place in layout.scatter_places.items()
        for mark in ratio_lines.label(
            f"scatter-{cluster}", place, f"S = {wording.number(layout.result.scatter[cluster])}", 1
        )
    ]


def centroids(layout: Layout) -> list[Mark]:
    marks = []
    for cluster in layout.clusters:
        centre, paint, key = layout.badges[cluster], _paint(layout, cluster), f"centroid-{cluster}"
        if layout.on_line:
            marks.append(line(f"stem-{cluster}", centre, layout.centroids[cluster], stroke=paint, stroke_width=1.5))
        if layout.name_fits_badge[cluster]:
            mark = ellipse(key, centre, BADGE_RADIUS, fill=theme.PAPER, stroke=paint, stroke_width=3)
            marks += [
                mark.but(data_cluster=cluster).entering(rx=0, ry=0),
                text(f"name-{cluster}", centre, layout.name(cluster), 15, font_weight=700),
            ]
            continue
        outline = f"M{xy(centre)}{theme.glyph(_colour(layout, cluster), 5.5)}"
        style: Style = {"fill": paint, "stroke": theme.INK, "stroke_width": 2, "data_cluster": cluster}
        marks.append(path(key, outline, layout.scored.names[cluster], **style))
        if place := layout.places.get(f"name-{cluster}"):
            marks.append(with_halo(text(f"name-{cluster}", place, layout.name(cluster), 16, font_weight=700)))
    return marks


def rulers(layout: Layout) -> list[Mark]:
    return [link.ruler() for link in reversed(layout.links)]


def ruler_values(layout: Layout) -> list[Mark]:
    return [
        mark
        for link in layout.links
        if link.key in layout.places
        for mark in ratio_lines.label(
            link.key, layout.places[link.key], wording.number(layout.result.separation[link.pair]), 0
        )
    ]


def ratio_links(
    layout: Layout, decided: list[int], lit: int | None = None, final: bool = False
) -> tuple[list[Mark], list[Mark]]:
    """Weighted lines and their values. Each decided cluster has kept its worst link, and ``lit`` is choosing."""
    lines, values = ([layout.links[0].glow()] if final else []), []
    for link in reversed(layout.links):
        heads = layout.heads(link, decided)
        opacity = 1 if heads or not decided or lit in link.pair else 0.5 if final else FADED
        if lit is not None and heads and lit not in link.pair:
            opacity = 0.45
        tooltip = f"{pair_name(layout.scored, *link.pair)}: R = {arithmetic(layout.scored, *link.pair)}"
        lines += link.weighted(tooltip, heads, opacity)
        if link.key in layout.places and opacity > FADED:
            emphasis = 2 if final and link is layout.links[0] else int(bool(heads))
            values += ratio_lines.label(link.key, layout.places[link.key], wording.ratio(link.ratio), emphasis)
    return lines, values


def finished(layout: Layout) -> list[Mark]:
    """Everything that lies above the points on the finished map."""
    lines, values = ratio_links(layout, layout.judged, final=True)
    return [*rings(layout), *lines, *values, *centroids(layout)]
