"""Where a map's words go. The most important are placed first, and one with no room is left off."""

from typing import TYPE_CHECKING

import numpy as np

from dbviz import wording
from dbviz.arrays import Ints
from dbviz.figures.map.ratio_lines import BADGE_RADIUS, LABEL_HEIGHT, Link, Pair, label_width
from dbviz.figures.svg.marks import Pixels, text_width
from dbviz.figures.svg.placement import Placer, beside

if TYPE_CHECKING:
    from dbviz.figures.map.layout import Layout

_MOST_VALUES = 30
_ALONG = np.array([0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74])
_UNDER_THE_RINGS = np.array([40j, 56j, 72j])  # from a point on a number line to its value
_STUB = 40  # pixels: so little of a line that leaves the frame is not worth a label


def place(layout: "Layout", every_value: bool) -> dict[str, complex]:
    """Names, coordinates, worst ratios and then any other ratios, by key."""
    placer, places = _placer(layout), {}
    for cluster, is_seen in zip(layout.clusters, layout.viewport.shows(layout.badges[layout.clusters]), strict=True):
        if is_seen and not layout.name_fits_badge[cluster]:
            places[f"name-{cluster}"] = _place_name(layout, placer, cluster)
    for cluster in layout.far:
        size = text_width(far_words(layout, cluster), 13), 15
        places[f"far-{cluster}"] = placer.place(beside(layout.badges[cluster], 18, *size), *size)
    for point in layout.points if layout.coordinates else ():
        placer.reserve(point, 10, 10)
    links = layout.links[: _MOST_VALUES if len(layout.judged) <= 20 else 5]
    stretches = {link.pair: _in_view(layout, link) for link in links}
    for number, words in enumerate(layout.coordinates):
        if layout.in_view[number]:
            size, point = (text_width(words, 13), 15), complex(layout.points[number])
            outward = np.sign((point - layout.centroids[layout.codes[number]]).real)
            spots = point + _UNDER_THE_RINGS if layout.on_line else beside(point, 11, *size, outward + 1.1j)
            places[f"at-{number}"] = placer.place(map(complex, spots), *size)
    for link in sorted(links, key=lambda link: link.pair not in layout.maxima):
        if (every_value or link.pair in layout.maxima) and len(stretches[link.pair]):
            places[link.key] = _place_value(layout, placer, link, stretches)
    return {key: at for key, at in places.items() if at is not None}


def far_words(layout: "Layout", cluster: int) -> str:
    return f"{wording.counted(layout.result.sizes[cluster], 'point')}, far away"


def scatter_words(layout: "Layout", cluster: int) -> str:
    return f"S = {wording.number(layout.result.scatter[cluster])}"


def place_scatters(layout: "Layout") -> dict[int, complex]:
    """For the step that shows scatters, when no link is there yet."""
    placer, places = _placer(layout), {}
    for cluster in layout.clusters:
        if at := layout.places.get(f"name-{cluster}"):
            placer.reserve(at, text_width(layout.name(cluster), 16), 18)
    for number, words in enumerate(layout.coordinates):
        if at := layout.places.get(f"at-{number}"):
            placer.reserve(at, text_width(words, 13), 15)
    for cluster in layout.clusters:
        gap = layout.radii[cluster] + 3 if layout.has_rings and not layout.on_line else 16
        size = label_width(scatter_words(layout, cluster)), LABEL_HEIGHT
        places[cluster] = placer.place(beside(layout.badges[cluster], max(gap, 16), *size, -1j), *size)
    return {cluster: at for cluster, at in places.items() if at is not None}


def _placer(layout: "Layout") -> Placer:
    placer = Placer(layout.viewport)
    if not layout.in_view.all():
        placer.reserve(layout.unseen_corner - 70, 140, 16)
    if layout.features > 2 and not layout.is_folded:  # these axes have long titles
        across, up = (text_width(title, 12) for title in layout.plane.axes)
        placer.reserve(layout.viewport.bottom_right - across / 2 - 26j, across, 14)
        placer.reserve(layout.viewport.top_left + up / 2 + 11j, up, 14)
    for position in layout.obstacles:
        placer.reserve(position, 14, 14)
    for cluster, badge in zip(layout.clusters, layout.badges[layout.clusters].tolist(), strict=True):
        side = 2 * BADGE_RADIUS + 4 if layout.name_fits_badge[cluster] else 18
        placer.reserve(badge, side, side)
    for cluster in layout.far:
        placer.reserve(layout.viewport.towards(layout.centroids[cluster], 12), 16, 16)  # its chevrons
    return placer


def _place_name(layout: "Layout", placer: Placer, cluster: int) -> complex | None:
    size, badge = (text_width(layout.name(cluster), 16) + 2, 18), complex(layout.badges[cluster])
    away = badge - complex(layout.badges[layout.result.rivals[cluster]])
    away *= 0.5 + (1j if cluster % 2 else -1j)  # off the line to the rival, on alternate sides
    if layout.on_line or layout.pair:
        away = (1 if badge.real > layout.badges[layout.clusters].real.mean() else -1) + 0.9j * layout.is_folded
    spots = [*beside(badge, 14 if layout.is_folded else 12, *size, away)]
    if layout.on_line:  # arrows come from above, and the stem goes down
        spots.sort(key=lambda spot: spot.imag != badge.imag)
    return placer.place(spots, *size)


def _in_view(layout: "Layout", link: Link) -> Pixels:
    """Places along the part of a line that can be seen."""
    view = layout.viewport
    if all(view.clamp(corner) == corner for corner in (link.start, link.control, link.end)):
        return link.trail
    seen = link.trail[view.shows(link.trail)]
    return seen if len(seen) and abs(seen[-1] - seen[0]) >= _STUB else seen[:0]


def _covered(spots: Pixels, size: tuple[float, float], lines: Pixels) -> Ints:
    """How many of these places on lines a label would cover at each spot."""
    reach = np.abs(spots - spots[:1]).max(initial=0) + size[0]
    gaps = spots[:, None] - lines[np.abs(lines - spots[:1].sum()) < reach]  # most of them are far from every spot
    return ((np.abs(gaps.real) < size[0] / 2 + 3) & (np.abs(gaps.imag) < size[1] / 2 + 3)).sum(axis=1)


def _place_value(layout: "Layout", placer: Placer, link: Link, stretches: dict[Pair, Pixels]) -> complex | None:
    """On the visible part of its line, clear of other lines if it can be; a worst rival's may stand beside it."""
    words = max(wording.ratio(link.ratio), wording.number(layout.result.separation[link.pair]), key=len)
    size, seen = (label_width(words) + 2, LABEL_HEIGHT + 2), stretches[link.pair]
    others = {pair: stretch for pair, stretch in stretches.items() if pair != link.pair}
    arrows = np.concatenate([[], *(stretch for pair, stretch in others.items() if pair in layout.maxima)])
    spots = seen[(_ALONG * len(seen)).astype(int)]
    # On a short line a label would hide the line, and in a pair's picture the place where two rings meet.
    has_room = layout.on_line or (abs(link.end - link.start) >= size[0] + 76 and not layout.is_folded)
    if has_room:
        order = np.lexsort(
            [_covered(spots, size, np.concatenate([[], *others.values()])), _covered(spots, size, arrows)]
        )
        if at := placer.place(spots[order].tolist(), *size):
            return at
    across = 1j * (link.end - link.start)
    upward = across * (1 if across.imag <= 0 else -1)
    middle, away = complex(spots[0]), -upward if layout.is_folded else upward
    near = np.array([*beside(middle, 11, *size, away), *beside(middle, 57, *size, away)])  # a leader leaves a crowd
    if not (link.pair in layout.maxima or layout.pair):
        near = near[: 0 if has_room else 2]
    return placer.place(near[np.argsort(_covered(near, size, arrows) > 0, kind="stable")].tolist(), *size)
