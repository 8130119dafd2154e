"""Explore's player: the map, its build-up and the curve."""

import math
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dbviz.analysis import sweep
from dbviz.analysis.scoring import Scored
from dbviz.app import components, pictures, session, words
from dbviz.errors import InputError

_HINT = "Click the curve to move along it, or a centroid to see its rivals alone."


def _splits(scored: Scored) -> bool:
    return scored.result.q == 1 and math.isfinite(scored.result.score)


def _data(scored: Scored, found: sweep.Sweep | None) -> dict[str, Any]:
    visit = session.current()
    options = replace(pictures.map_options(scored), shares=visit.view.shares and _splits(scored))
    return {
        "title": visit.scene.description,
        "script": pictures.script(scored, options, visit.view.hide_scores, pictures.bars_size()),
        "curve": found and pictures.small_curve(visit.scene, scored, found),
        "status": ("" if visit.view.present else _HINT) if found else "Fitting the curve…",
        "keys": True,
    }


def send_ahead() -> None:
    """Get the map to a player that is already on screen, before the rest of the page is built."""
    visit = session.current()
    if visit.line.connection:
        with suppress(InputError):  # the page explains it
            components.send_ahead("player", _data(visit.scene.scored(), sweep.so_far(*visit.scene.sweep_plan)))


def show(scored: Scored, found: sweep.Sweep | None) -> None:
    components.mount("player", "player", _data(scored, found), components.steer)
    if session.current().view.shares and not _splits(scored):
        words.notices(["The index splits exactly over points only when it is defined and q = 1."])
