"""The calculation as a sequence of frames on the map itself. The last frame is the finished map."""

from dataclasses import dataclass

from dbviz.figures.map import layers, pair_marks
from dbviz.figures.map.bars import SIZE, draw_bars
from dbviz.figures.map.captions import Captions, followed
from dbviz.figures.map.layout import Layout
from dbviz.figures.svg.marks import Drawing, Layers, Mark, Size

_TURNS = 8  # with more clusters than this, the rest choose together


@dataclass(frozen=True)
class Frame:
    step: str
    layers: Layers  # those that differ from the finished map's
    bars: Drawing
    caption: str


def frames(layout: Layout, bars_size: Size = SIZE) -> list[Frame]:
    scored = layout.scored
    say = Captions(scored, followed(scored, layout.focus, layout.options.against))
    rings, centroids, notes = layers.rings(layout), layers.centroids(layout), layers.notes(layout)
    landmarks = layers.landmarks(layout)
    no_bars = draw_bars(scored, (), size=bars_size)
    sequence: list[Frame] = []

    def add(step: str, marks: list[Mark], caption: str, bars: Drawing = no_bars) -> None:
        needs_legend = step in ("Ratio", "Worst", "DBI")
        sequence.append(Frame(step, {"lines": marks} | ({} if needs_legend else {"legend": notes}), bars, caption))

    def weighted(decided: list[int], lit: int | None = None) -> list[Mark]:
        return rings + landmarks + layers.ratio_links(layout, decided, lit) + centroids

    add("Points", landmarks, say.points())
    add("Centroids", landmarks + layers.gathering(layout) + centroids, say.centroids())
    add("Scatter", layers.spokes(layout, averaged=False) + landmarks + centroids, say.spokes())
    averaged = layers.spokes(layout, averaged=True) + rings + landmarks + layers.scatter_values(layout) + centroids
    add("Scatter", averaged, say.scatter(layout.has_rings))
    rulers = pair_marks.lengths(layout) or layers.rulers(layout)
    add("Separation", rings + landmarks + rulers + centroids, say.separation())
    add("Ratio", weighted([]), say.ratios())
    turns = layout.judged if len(layout.judged) <= _TURNS else layout.judged[:3]
    for done, cluster in enumerate(turns, start=1):
        rest = scored.partition.k - done if done == len(turns) else 0
        decided = layout.judged if rest else turns[:done]
        bars = draw_bars(scored, range(scored.partition.k) if rest else decided, size=bars_size)
        add("Worst", weighted(decided, cluster), say.worst(cluster, rest), bars)
    final = layers.finished(layout)
    add("DBI", final, say.mean(levelled=True), draw_bars(scored, levelled=True, size=bars_size))
    add("DBI", final, say.mean(levelled=False), draw_bars(scored, size=bars_size))
    return sequence


def concealed(layout: Layout) -> Layers:
    """In place of the finished map's layers, while a class votes."""
    lines = layers.rings(layout) + layers.landmarks(layout) + layers.centroids(layout)
    return {"lines": lines, "legend": layers.notes(layout)}
