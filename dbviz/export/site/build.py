"""Making every file of the site."""

import hashlib
import json
from html import escape
from pathlib import Path
from string import Template

from dbviz.datasets.generators import Recipe
from dbviz.datasets.presets import presets
from dbviz.errors import InputError
from dbviz.export.site import ahead, archives, bundle, folder, licences, runtime
from dbviz.figures import theme
from dbviz.learn import course
from dbviz.pages import catalogue
from dbviz.scene.scene import Scene
from dbviz.scene.view import View
from dbviz.web import assets

_SCRIPTS = assets.FOLDER / "site"
_PAGES = catalogue.offered(is_app=False)
_PLACES = {name: "" if name == "explore" else f"{name}/" for name in _PAGES}
_PARAMETERS = ["v", "preset", "data", *Scene.model_fields, *Recipe.model_fields, *View.model_fields]


def publish(target: Path, content: Path | None = None, tarball: Path | None = None) -> None:
    if faults := presets(content).faults + course.load(content).faults:
        raise InputError(f"{faults[0]} Nothing was published.")
    fetched = runtime.fetch(tarball)
    catalogues = bundle.catalogues_of(content)
    pages, results = ahead.work_out(content, catalogues)
    files = {"dbviz/licences.txt": licences.text(fetched, content).encode("utf-8-sig")}  # a host may name no encoding
    files |= _files(pages, bundle.pack(catalogues, results), fetched)
    try:
        folder.write(target, files)
    except OSError as error:
        raise InputError(f"Cannot write the site in {target}: {error.strerror}.") from error


def _files(pages: ahead.FirstPages, brought: bytes, fetched: dict[str, bytes]) -> dict[str, bytes]:
    """The pages that lead to the others come after them."""
    python = archives.of_python(fetched)
    scripts = {name: source.encode() for name, source in assets.modules().items() if not name.startswith("host-")}
    scripts |= {f"site/{path.name}": path.read_bytes() for path in sorted(_SCRIPTS.glob("*.js"))}
    files = {"dbviz/latest.js": scripts.pop("site/latest.js")}
    own = scripts | pages.files | {"dbviz.bin": archives.of_dbviz(brought)}
    own["logo.svg"], own["icon.svg"] = (assets.picture(name).encode() for name in ("logo.svg", "icon.svg"))
    # Each folder is named after its contents, so a browser never mixes two editions, and keeps Python across them.
    own_folder, python_folder = (f"dbviz/{_fingerprint(each)}/" for each in (own, python))
    files |= {own_folder + name: data for name, data in own.items()}
    files |= {python_folder + name: data for name, data in python.items()}
    preloaded = [own_folder + name for name in scripts if name != "site/worker.js"]
    plan = {
        "places": _PLACES,
        "titles": _PAGES,
        "python": python_folder,
        "pages": pages.index,
        "parameters": _PARAMETERS,
        "course": course.ALL,
    }
    for place in _PLACES.values():
        files[f"{place}index.html"] = _page("../" * place.count("/"), own_folder, preloaded, json.dumps(plan)).encode()
    return files


def _page(root: str, own_folder: str, preloaded: list[str], plan: str) -> str:
    page = Template((_SCRIPTS / "page.html").read_text(encoding="utf-8")).substitute(
        root=root,
        own=root + own_folder,
        preloads="".join(f'<link rel="modulepreload" href="{root}{name}">' for name in preloaded),  # in one round trip
        font=theme.FONT,
        style=assets.stylesheet(*assets.STYLES, "site/site.css"),
        presenting=(assets.FOLDER / "present.css").read_text(encoding="utf-8"),
        plan=escape(plan, quote=False),
    )
    return page.replace("%EDITION%", _fingerprint({"page": page.encode()}))


def _fingerprint(files: dict[str, bytes]) -> str:
    return hashlib.sha256(b"".join(name.encode() + files[name] for name in sorted(files))).hexdigest()[:10]
