"""How large a visitor's figures are, and each still map as the JSON that a gallery draws."""

import json
from dataclasses import replace

from dbviz.app.visit import Visit
from dbviz.cache import remembered
from dbviz.explain import pair
from dbviz.figures.map.layout import MapOptions
from dbviz.figures.map.still import draw_map
from dbviz.figures.svg.marks import Size
from dbviz.scene.projection import CENTROIDS, Axes
from dbviz.scene.scored import Scored

_PHONE_MAP = (370, 400)
_THUMBNAIL = MapOptions(size=(180, 130), thumbnail=True)


def map_size(visit: Visit, usual: Size, presenting: Size = (590, 360)) -> Size:
    """A drawing is stretched to fill its place, so fewer pixels make larger type and heavier lines."""
    return _PHONE_MAP if visit.narrow else presenting if visit.view.present else usual


def bars_size(visit: Visit) -> Size:
    return (260, 135) if visit.view.present else (330, 190)


def map_options(visit: Visit, usual: Size, presenting: Size = (590, 360)) -> MapOptions:
    axes = visit.view.axes(visit.scene.unscaled)
    return MapOptions(map_size(visit, usual, presenting), axes, all_pairs=visit.view.all_pairs)


@remembered
def still(scored: Scored, options: MapOptions, shares: bool = False) -> str:
    return json.dumps(draw_map(scored, options, pair.shares(scored) if shares else None).packed())


def thumbnail(scored: Scored, axes: Axes = None) -> str:
    """Thumbnails are compared side by side, so their plane must not depend on the partition."""
    return still(scored, replace(_THUMBNAIL, axes=None if axes == CENTROIDS else axes))
