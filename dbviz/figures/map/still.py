"""The finished map, whole and as a thumbnail."""

from dbviz.explain.findings import summary
from dbviz.figures.map import layers
from dbviz.figures.map.layout import Layout, MapOptions
from dbviz.figures.svg.marks import Drawing
from dbviz.scene.scored import Scored


def draw_map(scored: Scored, options: MapOptions) -> Drawing:
    layout = Layout(scored, options)
    if options.thumbnail:
        [line] = layout.links[0].weighted("")
        worst = [line.but(stroke_width=0.6 * float(line.attributes["stroke-width"]))]
        return Drawing(options.size, [*layers.points(layout), *worst], summary(scored))
    marks = [*layers.backdrop(layout), *layers.points(layout), *layers.finished(layout), *layers.legend(layout)]
    return Drawing(options.size, marks, summary(scored))
