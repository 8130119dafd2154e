"""Figures as the JSON that components draw, each made once."""

import json
from dataclasses import replace
from typing import Any

from dbviz.app import session
from dbviz.cache import remembered
from dbviz.choose_k import sweep
from dbviz.explain import pair
from dbviz.figures.charts import curves
from dbviz.figures.charts import profiles as pair_figures
from dbviz.figures.map import build_up
from dbviz.figures.map.layout import MapOptions
from dbviz.figures.map.still import draw_map
from dbviz.figures.svg.marks import Size
from dbviz.scene.scene import Scene
from dbviz.scene.scored import Scored

_PHONE_MAP = (370, 400)
_THUMBNAIL = MapOptions(size=(180, 130), thumbnail=True)


def map_size(usual: Size = MapOptions.size, presenting: Size = (590, 360)) -> Size:
    """A drawing is stretched to fill its place, so fewer pixels make larger type and heavier lines."""
    visit = session.current()
    return _PHONE_MAP if visit.narrow else presenting if visit.view.present else usual


def bars_size() -> Size:
    return (260, 135) if session.current().view.present else (330, 190)


def map_options(scored: Scored) -> MapOptions:
    view = session.current().view
    focus = view.focus if view.focus in range(scored.partition.k) else None
    return MapOptions(map_size(), view.axes(scored.dataset), focus, view.all_pairs)


@remembered
def script(scored: Scored, options: MapOptions, hidden: bool, bars: Size) -> str:
    return json.dumps(build_up.script(scored, options, hidden, bars))


@remembered
def last_frame(scored: Scored, options: MapOptions, bars: Size) -> str:
    return json.dumps(build_up.last_frame(scored, options, bars))


@remembered
def still(scored: Scored, options: MapOptions) -> str:
    return json.dumps(draw_map(scored, options).packed())


def thumbnail(scored: Scored) -> str:
    return still(scored, replace(_THUMBNAIL, axes=session.current().view.axes(scored.dataset)))


def small_curve(scene: Scene, scored: Scored | None, found: sweep.Sweep) -> str:
    return _small_curve(found, scene.setting, scene.sweep_title, scored if scene.method == "given" else None)


@remembered
def _small_curve(found: sweep.Sweep, setting: float, title: str, given: Scored | None) -> str:
    return curves.curve(found, "dbi", setting, title=title, given=given).to_json()


@remembered
def index_curve(found: sweep.Sweep, quantity: str, current: float | None) -> str:
    return curves.curve(found, quantity, current).to_json()


@remembered
def pair_charts(scored: Scored, first: int, second: int) -> list[dict[str, Any]]:
    story = pair.explain(scored, first, second)
    if not len(story.feature_shares):
        return []
    return [
        {"name": "scatter parts", "plot": pair_figures.scatter_parts(scored, (first, second), story).to_json()},
        {"name": "feature shares", "plot": pair_figures.separating_features(scored, story).to_json()},
    ]


@remembered
def silhouette_profile(scored: Scored) -> str:
    return pair_figures.silhouette_profile(scored).to_json()
