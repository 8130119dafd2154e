"""Explore's player: the map, its build-up and the curve."""

import math
from contextlib import suppress
from dataclasses import replace

from dbviz.app import components, pictures, prose, session
from dbviz.choose_k import sweep
from dbviz.errors import InputError
from dbviz.figures.map.layout import MapOptions
from dbviz.scene.scored import Scored

_HINT = "Click the curve to move along it, or a centroid to see its rivals alone."


def _splits(scored: Scored) -> bool:
    return scored.result.q == 1 and math.isfinite(scored.result.score)


def _options(scored: Scored) -> MapOptions:
    return replace(pictures.map_options(scored), shares=session.current().view.shares and _splits(scored))


def send_ahead() -> None:
    """Get the finished map to a player that is already on screen, before the rest of the page is built."""
    visit = session.current()
    needs_spinner = visit.scene.is_large and not visit.scene.preset  # presets are fitted in the background
    if visit.line.connection and not (visit.view.hide_scores or needs_spinner):
        with suppress(InputError):  # the page explains it
            scored = visit.scene.scored()
            frame = pictures.last_frame(scored, _options(scored), pictures.bars_size())
            components.send_ahead("player", {"title": visit.scene.description, "lastFrame": frame})


def show(scored: Scored, found: sweep.Sweep | None) -> None:
    scene, view = session.current().scene, session.current().view
    data = {
        "title": scene.description,
        "script": pictures.script(scored, _options(scored), view.hide_scores, pictures.bars_size()),
        "curve": found and pictures.small_curve(scene, scored, found),
        "status": ("" if view.present else _HINT) if found else "Fitting the curve…",
        "keys": True,
    }
    components.mount("player", "player", data, components.steer)
    if view.shares and not _splits(scored):
        prose.notices(["The index splits exactly over points only when it is defined and q = 1."])
