"""What only the picture of one pair has: the line that it stands on, the halfway line, and its three lengths."""

import math

from dbviz.explain.sums import ratio_sum
from dbviz.figures import theme
from dbviz.figures.map.layout import Layout
from dbviz.figures.svg import axes
from dbviz.figures.svg.marks import Mark, box, line, path, text, text_width, with_halo, xy


def ground(layout: Layout) -> list[Mark]:
    """In place of a grid, since only distances to the centroids mean anything here."""
    frame = path("grid", axes.outline(layout.viewport), stroke=theme.GRID)
    return [frame, axes.level(layout.viewport, layout.centroids[layout.clusters[0]].imag)]


def halfway(layout: Layout) -> list[Mark]:
    if not layout.pair or math.isinf(layout.result.ratios[layout.pair]):
        return []
    foot = complex(layout.centroids[layout.clusters].mean())
    top = complex(foot.real, layout.viewport.top_left.imag)
    if foot.imag < top.imag + 22:
        return []
    marks = [line("halfway", foot, top, stroke=theme.MUTED, stroke_width=1.2, stroke_dasharray="5 4")]
    for cluster in layout.pair:
        side, anchor = (-7, "end") if layout.centroids[cluster].real < foot.real else (7, "start")
        words = f"nearer {layout.name(cluster)}"
        marks += with_halo(text(f"side-{cluster}", top + side + 13j, words, 13, anchor, fill=theme.MUTED))
    return marks


def lengths(layout: Layout) -> list[Mark]:
    """Each scatter, laid from its centroid towards the other, over the separation: the ratio, as lengths."""
    if not (layout.is_folded and layout.pair):
        return []
    first, second = layout.pair
    left, right = layout.centroids[[first, second]].tolist()
    spans = [
        ("scatter", left, left + layout.radii[first], layout.paint(first)),
        ("scatter", right - layout.radii[second], right, layout.paint(second)),
        ("separation", left, right, theme.INK),
    ]
    marks, view = [], layout.viewport
    for row, value in enumerate(ratio_sum(layout.scored, first, second).terms):
        (name, start, end, paint), drop = spans[row], 1j * (50 + 19 * row)
        shape = f"M{xy(start + drop - 4j)}v8m0 -4H{end.real:.1f}m0 -4v8"
        marks.append(path(f"length-{row}", shape, stroke=paint, stroke_width=2.5))
        words = f"{name} {value}"
        half = text_width(words) / 2 + 2
        beyond = [end.real + half + 3, start.real - half - 3][:: -1 if row == 1 else 1]  # the free end first
        in_view = [x for x in beyond if view.top_left.real + half < x < view.bottom_right.real - half]
        at = complex(in_view[0] if in_view else view.clamp((start + end) / 2, half).real, (start + drop).imag)
        marks.append(box(f"length-plate-{row}", at - half - 8j, 2 * half, 16, rx=4, fill=theme.PAPER))
        marks.append(text(f"length-name-{row}", at, words, font_weight=600))
    return marks
