"""The finished map, whole and as a thumbnail."""

from dbviz.arrays import Floats
from dbviz.explain.sums import summary
from dbviz.figures.map import layers
from dbviz.figures.map.layout import Layout, MapOptions
from dbviz.figures.svg.marks import Drawing
from dbviz.scene.scored import Scored


def draw_map(scored: Scored, options: MapOptions, shares: Floats | None = None) -> Drawing:
    layout = Layout(scored, options, shares=shares)
    if options.thumbnail:
        [line] = layout.links[0].weighted()
        worst = [line.but(stroke_width=0.6 * float(line.attributes["stroke-width"]))]
        return Drawing(options.size, [*layers.points(layout), *worst], summary(scored))
    marks = [mark for layer in layers.stack(layout).values() for mark in layer]
    return Drawing(options.size, marks, summary(scored, options.pair))
