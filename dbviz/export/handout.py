"""A scene as one HTML file that plays with no network and no Python."""

import json
from base64 import b64encode
from html import escape

from dbviz.board.board import Board
from dbviz.calculator.solution import solve_scored
from dbviz.choose_k import sweep
from dbviz.figures import theme
from dbviz.figures.map.layout import MapOptions
from dbviz.scene.scene import Scene
from dbviz.web import assets, payloads
from dbviz.web.markup import document, markdown_to_html

_START = """
import { play } from "host-page.js";
play(document.getElementById("player"), JSON.parse(document.getElementById("scene").textContent));
"""
_PAGE = f"""
body {{ max-width: 76rem; padding-top: 1rem; font-family: {theme.FONT}; }}
.dbviz.player {{ --chrome: 130px; }}
#solution {{ max-width: 50rem; }}
"""


def _script(body: str, attributes: str = "") -> str:
    return f"<script {attributes}>{body}</script>"


def _json(value: object) -> str:
    """With no "<" left in it, nothing in a label can end the script that holds it."""
    return json.dumps(value).replace("<", "\\u003c")


def _data_url(source: str) -> str:
    return f"data:text/javascript;charset=utf-8;base64,{b64encode(source.encode()).decode()}"


def handout(scene: Scene, options: MapOptions) -> str:
    scored = scene.scored()
    data = payloads.player(Board(scene, options), sweep.run(sweep.Plan.of(scene)), keys=True)
    # A module in a data URL has no folder, so its imports go by bare name through an import map.
    modules = {name: _data_url(source.replace('from "./', 'from "')) for name, source in assets.modules().items()}
    preset = scene.preset if not scene.edits else None
    about = f"<p>{escape(preset.notice)} <small>{escape(preset.credit)}</small></p>" if preset else ""
    body = [
        about,
        '<div id="player"></div>',
        f'<section id="solution"><h2>Worked solution</h2>{markdown_to_html(solve_scored(scored))}</section>',
        _script(_json(data), 'id="scene" type="application/json"'),
        _script(_START, 'type="module"'),
    ]
    head = f"<style>{assets.stylesheet('figures.css')}{_PAGE}</style>" + _script(
        _json({"imports": modules}), 'type="importmap"'
    )
    return document(f"Davies–Bouldin index: {scene.unscaled.title}", "".join(body), head)
