"""Scenes as query strings, and back. Links come from anywhere, so reading one is bounded and never fails."""

import base64
import zlib
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from pydantic import TypeAdapter

from dbviz.arrays import Floats, Ints
from dbviz.datasets.dataset import Dataset
from dbviz.datasets.generators import Recipe
from dbviz.datasets.presets import Preset, presets
from dbviz.errors import InputError
from dbviz.scene.edits import Adopt, Edit
from dbviz.scene.methods import KMEANS
from dbviz.scene.scene import Scene
from dbviz.scene.view import View

VERSION = "1"
MAX_EDIT_CHARACTERS = 6000  # browsers, servers and mail programs all carry 8,000
MAX_EDITS = 1000
MAX_RECLUSTERINGS = 20  # each one is fitted again when the link opens
_MAX_EDIT_BYTES = 200_000
_TOO_LARGE = "too-large"
_EDITS = TypeAdapter(tuple[Edit, ...])
_SETTINGS = ("standardize", "k_min", "k_max", "method", "partition", "k", "seed", "min_samples", "eps")
_CONVENTION = ("keep_noise", "p", "q")


def encode(scene: Scene, view: View | None = None) -> dict[str, str]:
    """Write out every value that the numbers depend on, so that a link outlives a change of defaults."""
    values: dict[str, Any] = {"v": VERSION} | ({"preset": scene.slug} if scene.slug else {"data": "own"})
    values |= dict(scene.recipe or {})
    values |= {name: getattr(scene, name) for name in (*_SETTINGS, *_CONVENTION)}
    if scene.algorithm.sweeps == "eps":
        values["eps"] = scene.setting
    else:
        del values["eps"], values["min_samples"]
    if not (scene.slug and scene.partition):  # a column's name is the visitor's data too
        del values["partition"]
    if scene.slug and scene.edits:
        values["edits"] = _pack(scene.edits)
    values |= view.model_dump(exclude_defaults=True) if view else {}
    return {name: _text(value) for name, value in values.items()}


def fits_in_link(scene: Scene) -> bool:
    return bool(scene.slug) and _pack(scene.edits) != _TOO_LARGE


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(int(value))
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def _within_bounds(edits: tuple[Edit, ...]) -> bool:
    return len(edits) <= MAX_EDITS and sum(isinstance(edit, Adopt) for edit in edits) <= MAX_RECLUSTERINGS


def _pack(edits: tuple[Edit, ...]) -> str:
    plain = _EDITS.dump_json(edits)
    packed = base64.urlsafe_b64encode(zlib.compress(plain, 9)).decode().rstrip("=")
    fits = len(plain) <= _MAX_EDIT_BYTES and len(packed) <= MAX_EDIT_CHARACTERS and _within_bounds(edits)
    return packed if fits else _TOO_LARGE


def _unpack(text: str) -> tuple[Edit, ...]:
    unpacker = zlib.decompressobj()
    plain = unpacker.decompress(base64.urlsafe_b64decode(text[:MAX_EDIT_CHARACTERS] + "=="), _MAX_EDIT_BYTES)
    edits = _EDITS.validate_json(plain)
    if not (unpacker.eof and _within_bounds(edits)):
        raise ValueError("the edits are cut short or too many")
    return edits


def decode(
    query: Mapping[str, str], available: Mapping[str, Preset], own: Dataset | None = None
) -> tuple[Scene, View, list[str]]:
    """The link's scene and view, and a notice for each value that gave way to its default."""
    notices = []
    if query.get("v", VERSION) != VERSION:
        notices.append("This link is from another version of dbviz, so it may not open as it was saved.")
    slug = query.get("preset", "")
    if own and not slug:
        scene = Scene.of_data(own)
    elif slug in available:
        scene = Scene.of_preset(slug, available[slug])
    else:
        scene = Scene.of_preset(*next(iter(available.items())))
        if "data" in query or "preset" in query:
            notices.append(
                "Your own data is never stored in a link. Load it again with “Use your own data”."
                if "data" in query
                else f"There is no preset “{slug[:40]}”. This is the opening scene."
            )
            query = {name: text for name, text in query.items() if name in View.model_fields}

    def take(name: str, current: Any, change: Callable[..., Any]) -> Any:
        if name not in query:
            return current
        with suppress(ValueError):
            return change(**{name: query[name]})
        notices.append(f"The link’s {name} = “{query[name][:40]}” cannot be used here. It has its default.")
        return current

    if recipe := scene.recipe:
        for name in Recipe.model_fields:
            recipe = take(name, recipe, recipe.but)
        scene = scene.with_recipe(recipe)
    if "edits" in query and scene.slug:
        try:
            scene = scene.with_edits(_unpack(query["edits"]))
        except (ValueError, IndexError, zlib.error):
            cause = "were too many for a link" if query["edits"] == _TOO_LARGE else "in this link are damaged"
            notices.append(f"The edits {cause}. This is the unedited preset.")
            query = {name: text for name, text in query.items() if name in View.model_fields}
    if "k" in query and not query.keys() & {"method", "partition"}:
        query = {**query, "method": KMEANS.name}
    for name in (*_SETTINGS, *_CONVENTION):
        scene = take(name, scene, partial(_with, scene))
    view = View()
    for name in View.model_fields:
        view = take(name, view, view.but)
    return scene, view, notices


def _with(scene: Scene, **change: str) -> Scene:
    """Apply one of the link's values. Raises ValueError if it does not suit the data."""
    [(name, text)] = change.items()
    asked = scene.but(**change)
    match name:
        case "k_min":
            return scene.with_range(asked.k_min, max(asked.k_min, scene.k_max))
        case "k_max":
            return scene.with_range(min(scene.k_min, asked.k_max), asked.k_max)
        case "k":
            return scene.with_k(asked.k)
        case "partition":
            return scene.given(text)
        case "method":
            return scene.given(scene.labels) if asked.is_given else scene.using(text)
    return asked


def read(address: str, content: Path | None = None) -> Scene:
    """The scene of a whole link or of its query alone. Here a value that cannot be used is an error."""
    scene, _, notices = decode(dict(parse_qsl(address.rpartition("?")[2])), presets(content).items)
    if notices:
        raise InputError(notices[0].rsplit(". ", 1)[0].removesuffix(".") + ".")  # without what the app does instead
    return scene


def from_link(address: str) -> tuple[Floats, Ints]:
    """The points and cluster numbers of a link copied from the app, scaled as it shows them; noise is −1.

    >>> X, labels = from_link("http://localhost:8501/?preset=iris&k=3")
    >>> X.shape, int(labels.max())
    ((150, 4), 2)
    """
    scene = read(address)
    return scene.dataset.points.copy(), scene.divide(scene.dataset).codes.copy()
