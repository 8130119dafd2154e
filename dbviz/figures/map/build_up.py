"""The calculation as a sequence of frames on the map itself. The last frame is the finished map."""

from dataclasses import dataclass
from typing import Any

from dbviz.explain.findings import summary
from dbviz.figures.map import layers
from dbviz.figures.map.bars import SIZE, draw_bars
from dbviz.figures.map.captions import Captions, readout
from dbviz.figures.map.layout import Layout, MapOptions
from dbviz.figures.map.still import draw_map
from dbviz.figures.svg.marks import Drawing, Mark, Size
from dbviz.scene.scored import Scored

_TURNS = 8  # with more clusters than this, the rest choose together


@dataclass(frozen=True)
class Frame:
    step: str
    map: list[Mark]
    bars: Drawing
    caption: str


def frames(scored: Scored, options: MapOptions, bars_size: Size = SIZE) -> list[Frame]:
    layout = Layout(scored, options)
    focus = layout.focus
    say = Captions(scored, scored.result.worst_pair if focus is None else (focus, scored.result.rivals[focus]))
    base = layers.backdrop(layout) + layers.points(layout)
    rings, centroids, legend = layers.rings(layout), layers.centroids(layout), layers.legend(layout)
    no_bars = draw_bars(scored, (), size=bars_size)
    sequence: list[Frame] = []

    def add(step: str, marks: list[Mark], caption: str, bars: Drawing = no_bars) -> None:
        sequence.append(Frame(step, base + marks, bars, caption))

    def weighted(decided: list[int], lit: int | None = None) -> list[Mark]:
        lines, values = layers.ratio_links(layout, decided, lit)
        return rings + lines + values + centroids + legend

    add("Points", [], say.points())
    add("Centroids", layers.gathering(layout) + centroids, say.centroids())
    add("Scatter", layers.spokes(layout, averaged=False) + centroids, say.spokes())
    averaged = layers.spokes(layout, averaged=True) + rings + layers.scatter_values(layout) + centroids
    add("Scatter", averaged, say.scatter(layout.has_rings))
    add("Separation", rings + layers.rulers(layout) + layers.ruler_values(layout) + centroids, say.separation())
    add("Ratio", weighted([]), say.ratios())
    turns = layout.judged if len(layout.judged) <= _TURNS else layout.judged[:3]
    for done, cluster in enumerate(turns, start=1):
        rest = scored.partition.k - done if done == len(turns) else 0
        decided = layout.judged if rest else turns[:done]
        bars = draw_bars(scored, range(scored.partition.k) if rest else decided, size=bars_size)
        add("Worst", weighted(decided, cluster), say.worst(cluster, rest), bars)
    final = layers.finished(layout) + legend
    add("DBI", final, say.mean(levelled=True), draw_bars(scored, levelled=True, size=bars_size))
    add("DBI", final, say.mean(levelled=False), draw_bars(scored, size=bars_size))
    return sequence


def script(scored: Scored, options: MapOptions, hidden: bool = False, bars_size: Size = SIZE) -> dict[str, Any]:
    """What the player in the browser needs. Frames share most marks, so each is sent once and cited by number."""
    sequence = frames(scored, options, bars_size)
    if hidden:
        layout = Layout(scored, options)
        marks = sequence[0].map + layers.rings(layout) + layers.centroids(layout)
        sequence = [Frame("Points", marks, sequence[0].bars, sequence[0].caption)]
    numbers: dict[Mark, int] = {}

    def cite(marks: list[Mark]) -> list[int]:
        return [numbers.setdefault(mark, len(numbers)) for mark in marks]

    cited = [{"step": f.step, "map": cite(f.map), "bars": cite(f.bars.marks), "caption": f.caption} for f in sequence]
    return {
        "frames": cited,
        "marks": [mark.packed() for mark in numbers],
        "map": {"size": options.size, "summary": "Clusters, with scores hidden." if hidden else summary(scored)},
        "bars": {"size": bars_size, "summary": "Hidden." if hidden else sequence[-1].bars.summary},
        "readout": readout(scored, options.focus, hidden),
        "hidden": hidden,
    }


def last_frame(scored: Scored, options: MapOptions, bars_size: Size = SIZE) -> dict[str, Any]:
    """The script's end alone, which is quicker to make and to send."""
    return {
        "map": draw_map(scored, options).packed(),
        "bars": draw_bars(scored, size=bars_size).packed(),
        "readout": readout(scored, options.focus),
        "caption": Captions(scored, scored.result.worst_pair).mean(levelled=False),
    }
