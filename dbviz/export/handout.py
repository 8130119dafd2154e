"""A scene as one HTML file that plays with no network and no Python."""

import gzip
import json
import re
from base64 import b64encode
from contextlib import suppress
from dataclasses import replace
from html import escape

from dbviz.board.board import Board
from dbviz.calculator.solution import solve_scored
from dbviz.choose_k.report import Report
from dbviz.choose_k.stability import resample
from dbviz.choose_k.sweep import Plan
from dbviz.datasets.dataset import Identify
from dbviz.errors import InputError
from dbviz.figures import theme
from dbviz.figures.map.layout import MapOptions
from dbviz.pages import payloads
from dbviz.pages.payloads import Stop
from dbviz.scene.scene import Scene
from dbviz.scene.scored import Scored
from dbviz.web import assets
from dbviz.web.markup import document, markdown_to_html

_BY_HAND = (20, 3, 4)  # the most points, features and clusters of a solution that anyone would follow
_FONT_NOTICE = "<!-- Font: dbviz Sans, cut from Source Sans 3, © 2010-2024 Adobe, SIL Open Font License 1.1. -->"
_PAGE = f"""
body {{ max-width: 76rem; padding-top: 1rem; font-family: {theme.FONT}; }}
.dbviz.player {{ --chrome: 170px; }}
#player .layer-stack * {{ cursor: default; }}
#solution, #verdict {{ max-width: 50rem; }}
"""


def _data_url(content: bytes, kind: str) -> str:
    """In base 64, nothing in a label can end the script that holds it."""
    return f"data:{kind};base64,{b64encode(content).decode()}"


def _modules(name: str) -> dict[str, str]:
    """It and all that it imports. A module in a data URL has no folder, so imports go by bare name."""
    source = assets.modules()[name]
    found = {name: _data_url(source.replace('from "./', 'from "').encode(), "text/javascript;charset=utf-8")}
    for imported in re.findall(r'^(?:import .*|}) from "\./(.*)";', source, re.MULTILINE):
        found |= _modules(imported)
    return found


def playing_page(title: str, stops: list[Stop], about: str = "", style: str = "", after: str = "") -> str:
    """``about`` and ``after`` are trusted HTML."""
    packed = _data_url(gzip.compress(json.dumps(stops).encode(), 6, mtime=0), "application/gzip")
    start = f'import {{ play }} from "host-page.js"; play(document.getElementById("player"), "{packed}");'
    imports = f'<script type="importmap">{json.dumps({"imports": _modules("host-page.js")})}</script>'
    head = f"<style>{assets.stylesheet('figures.css')}{_PAGE}{style}</style>{imports}"
    body = f'{about}<div id="player"></div>{after}<script type="module">{start}</script>{_FONT_NOTICE}'
    return document(title, body, head)


def _solution(scored: Scored) -> str:
    sizes = (*scored.dataset.points.shape, scored.partition.k)
    if any(size > most for size, most in zip(sizes, _BY_HAND, strict=True)):
        return ""
    return f'<section id="solution"><h2>Worked solution</h2>{markdown_to_html(solve_scored(scored))}</section>'


def handout(scene: Scene, options: MapOptions, identify: Identify | None = None, is_resampled: bool = False) -> str:
    """It opens as the options say, and holds the whole map too, at each setting on the scene's curve."""
    report = Report.of(scene, resample(Plan.of(scene)) if is_resampled else None, identify)
    curve, whole = report.sweep, replace(options, focus=None, against=None)

    def stop(shown: Scene, how: MapOptions) -> Stop:
        data = payloads.player(Board(shown, how), curve, keys=True)
        return {
            "setting": None if shown.is_given else shown.setting,
            "player": data,
            "notes": _solution(shown.scored()),
        }

    stops = [stop(scene, how) for how in dict.fromkeys([options, whole])]
    for trial in curve.trials:
        if trial.setting != stops[0]["setting"]:
            with suppress(InputError):  # the curve marks it as having no index
                stops.append(stop(scene.at(trial.setting), whole))
    preset = scene.preset if not scene.edits else None
    about = f"{escape(scene.notice)} <small>{escape(preset.credit)}</small>" if preset else ""
    about = f"<p>{about} Click the curve to change {curve.parameter}.</p>"
    verdict = f'<section id="verdict"><h2>Which {curve.parameter}?</h2><p>{escape(report.paragraph)}</p></section>'
    return playing_page(f"Davies–Bouldin index: {scene.unscaled.title}", stops, about, after=verdict)
