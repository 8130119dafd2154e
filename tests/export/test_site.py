import errno
import hashlib
import json
import re
import ssl
import subprocess
import sys
import tarfile
import tomllib
from itertools import count
from pathlib import Path
from typing import get_args, is_typeddict
from urllib.parse import parse_qsl

import certifi
import pytest

from dbviz import cache, fits
from dbviz.cli import main
from dbviz.errors import InputError
from dbviz.export.site import NPM_COMMAND, ahead, bundle, folder, runtime, startup, student
from dbviz.export.site.shortcuts import shortcuts
from dbviz.export.site.student import Student
from dbviz.scene.view import Step
from dbviz.web import assets
from tests import live
from tests.published import file_server

PINNED = {"pyodide.mjs": b"loader", "python_stdlib.zip": b"library"}


@pytest.fixture
def origin(tmp_path, monkeypatch):
    """A small runtime in a folder of its own, an empty cache, and a distribution that does not answer."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr(runtime, "CHECKSUMS", {name: hashlib.sha256(data).hexdigest() for name, data in PINNED.items()})
    monkeypatch.setattr(runtime, "DISTRIBUTION", f"http://127.0.0.1:{live.free_port()}/")
    (package := tmp_path / "package").mkdir()
    for name, data in PINNED.items():
        (package / name).write_bytes(data)
    return package


def test_the_runtime_is_fetched_once_and_again_if_damaged(origin, monkeypatch):
    with file_server(origin) as address:
        monkeypatch.setattr(runtime, "DISTRIBUTION", address)
        assert runtime.fetch() == PINNED
        (runtime.cache_folder() / "pyodide.mjs").write_bytes(b"load")
        (origin / "python_stdlib.zip").unlink()
        assert runtime.fetch() == PINNED
    assert runtime.fetch() == PINNED


def test_a_download_with_another_checksum_is_not_kept(origin, monkeypatch):
    (origin / "pyodide.mjs").write_bytes(b"a hotel's sign-in page")
    with file_server(origin) as address, pytest.raises(InputError, match="does not match its checksum"):
        monkeypatch.setattr(runtime, "DISTRIBUTION", address)
        runtime.fetch()
    assert list(runtime.cache_folder().iterdir()) == []


def test_offline_the_error_and_the_help_name_the_command_and_its_tarball_works(origin, tmp_path, capsys):
    assert main(["publish", str(tmp_path / "site")]) == 2
    assert NPM_COMMAND in capsys.readouterr().err
    assert not (tmp_path / "site").exists()
    with pytest.raises(SystemExit):
        main(["publish", "--help"])
    assert NPM_COMMAND in capsys.readouterr().out
    with pytest.raises(InputError, match=NPM_COMMAND):
        runtime.fetch(origin / "pyodide.mjs")
    with tarfile.open(tmp_path / "pyodide.tgz", "w:gz") as archive:
        archive.add(origin, "package")
    assert runtime.fetch(tmp_path / "pyodide.tgz") == PINNED


def test_without_an_index_the_error_gives_pips_reason_and_its_command(origin, monkeypatch):
    monkeypatch.setattr(runtime, "CHECKSUMS", {"numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl": ""})
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(InputError, match=r"(?s)No matching distribution.*pip download .* numpy==2\.6\.0"):
        runtime.fetch()


def test_pip_and_the_root_certificates_come_with_dbviz(origin, monkeypatch):
    required = tomllib.loads((live.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    assert {"pip", "certifi"} <= {each.partition(">")[0] for each in required}
    roots = []

    def refuse(_address, timeout, context):
        roots.extend(context.get_ca_certs())
        raise ssl.SSLError(1, "the cause")

    monkeypatch.setattr(ssl.SSLContext, "load_default_certs", lambda *_: None)  # as in python.org's build for macOS
    monkeypatch.setattr(runtime, "urlopen", refuse)
    with pytest.raises(InputError, match="the cause"):
        runtime.fetch()
    assert len(roots) >= Path(certifi.where()).read_text(encoding="ascii").count("BEGIN CERTIFICATE") * 0.9


def test_a_lesson_that_does_not_load_stops_the_publishing(origin, tmp_path, capsys):
    (origin / "mine.md").write_text("No title")
    assert main(["publish", str(tmp_path / "site"), "--content", str(origin)]) == 2
    assert "mine.md was not loaded" in capsys.readouterr().err


def held(place):
    files = (path for path in place.rglob("*") if path.is_file() and path.name != "written.txt")
    return {path.relative_to(place).as_posix(): path.read_bytes() for path in files}


def test_publishing_again_replaces_only_what_dbviz_wrote(tmp_path):
    folder.write(tmp_path, {"index.html": b"1", "dbviz/a/pages/1": b"1", "dbviz/b/1": b"1", "dbviz/b/2": b"2"})
    theirs = {"notes.pdf": b"notes", "dbviz/b/mine": b"mine", "dbviz/b/2": b"changed"}
    for name, data in theirs.items():
        (tmp_path / name).write_bytes(data)
    folder.write(tmp_path, new := {"index.html": b"2", "dbviz/c/1": b"1"})
    assert held(tmp_path) == theirs | new
    assert not (tmp_path / "dbviz" / "a").exists()


@pytest.mark.parametrize("published_before", [False, True])
def test_a_teachers_own_page_is_never_overwritten(tmp_path, published_before):
    if published_before:
        folder.write(tmp_path, {"index.html": b"ours"})
    (tmp_path / "index.html").write_bytes(b"theirs")
    with pytest.raises(InputError, match=r"index\.html is not as dbviz wrote it"):
        folder.write(tmp_path, {"dbviz/a": b"", "index.html": b"ours"})
    assert held(tmp_path) == {"index.html": b"theirs"}


def edition(number):
    script = f"dbviz/{number}/host.js"
    return {
        script: b"script",
        "dbviz/python/1": b"python",
        "index.html": script.encode(),
        "learn/index.html": script.encode(),
    }


@pytest.mark.parametrize("mishap", [OSError(errno.ENOSPC, "No space left on device"), KeyboardInterrupt()])
@pytest.mark.parametrize("is_killed", [False, True])
def test_cut_short_at_any_step_a_site_stays_whole_and_the_next_publish_works(tmp_path, mishap, is_killed):
    for last in count():
        folder.write(site := tmp_path / str(last), edition(1))
        steps = count()

        def failing(act, steps=steps, last=last):
            def step(path, *args, **options):
                if next(steps) < last:
                    return act(path, *args, **options)
                if act.__name__ == "write_bytes":
                    act(path, args[0][:3])
                raise mishap

            return step

        with pytest.MonkeyPatch.context() as patch:
            for name in ("write_bytes", "replace", "mkdir", "unlink"):
                patch.setattr(Path, name, failing(getattr(Path, name)))
            if is_killed:
                patch.setattr(folder.shutil, "rmtree", lambda *_, **__: None)
            try:
                folder.write(site, edition(2))
                break
            except type(mishap):
                pass
        left = held(site)
        assert left["dbviz/python/1"] == b"python"
        assert all(left[left[page].decode()] == b"script" for page in ("index.html", "learn/index.html"))
        folder.write(site, edition(3))
        assert held(site) == edition(3)
    assert last > 15


def test_pages_share_few_files_and_a_large_one_has_its_own():
    groups = ahead._groups([*[30] * 2000, 1600, *[30] * 2000])
    assert [number for group in groups for number in group] == list(range(4001))
    assert len(groups) * 3 < 400
    assert [250] in ahead._groups([*[30] * 250, 1600, *[30] * 250])


def part(page, key):
    return next((each["data"] for each in page["parts"] if each["key"] == key), None)


@pytest.mark.parametrize(("path", "query"), [("explore", "preset=six-points"), ("learn", "lesson=1-scatter&slide=1")])
def test_a_shortcut_goes_where_its_event_does(path, query):
    start = (visitor := Student()).open(path, query)
    for event, shortcut in {each[0].split(":")[0]: each for each in shortcuts(visitor.state).items()}.values():
        name, value = event.split(":", 1)
        (visitor := Student()).open(path, query)
        reached = visitor.handle(name, value.split(",") if name == "turn" else value)
        assert reached["query"] == Student().open(path, shortcut)["query"] != start["query"]


@pytest.fixture
def published_blobs(monkeypatch):
    """As in a browser, on a site that has only the opening scene and three blobs."""
    with bundle.collecting(bundle.catalogues_of(None)) as store:
        for query in ("", "preset=three-blobs"):
            Student().open("explore", query)
        Student().open("learn", "lesson=7-outliers")
    cache.forget()
    monkeypatch.setattr(fits, "store", fits.Store(store.results, is_complete=True))


def test_a_fit_that_was_not_published_is_named_and_changes_nothing(published_blobs):
    (visitor := Student()).open("playground", "preset=three-blobs")
    edited = visitor.handle("gesture", {"gesture": {"kind": "move", "cluster": 0, "path": [[0, 0], [37, 11]]}})
    for event in [("command", {"name": "recluster"}), ("dataset", "moons")]:
        refused = visitor.handle(*event)
        assert (refused["query"], "this site does not have" in part(refused, "notices")) == (edited["query"], True)
    assert part(visitor.handle("page", "explore"), "player")["curve"] is None
    page = Student().open("explore", link := "preset=three-blobs&seed=987&bare=1")
    assert "this site does not have" in part(page, "notices")
    assert (page["query"], part(page, "player")["explorer"]["present"]) == (link, True)


def test_a_lesson_link_opens_its_lesson_whatever_scene_it_carries(published_blobs):
    page = Student().open("learn", "preset=three-blobs&method=ward&k=3&lesson=7-outliers")
    assert (part(page, "slide")["place"], part(page, "notices")) == (("7-outliers", 0), None)


def test_a_link_can_name_every_step_and_a_bare_page_has_no_way_out():
    (visitor := Student()).open("explore", "step=ratio&bare=1")
    page = visitor.handle("present", False)
    frames = json.loads(part(page, "player")["script"])["frames"]
    assert ("", *dict.fromkeys(frame["step"].lower() for frame in frames)) == get_args(Step)
    assert dict(parse_qsl(page["query"])).items() >= {"step": "ratio", "bare": "1", "present": "1"}.items()


def test_starting_waits_for_no_postponed_module():
    script = "import sys, dbviz.export.site.startup; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=live.ROOT, text=True).split()
    assert set(loaded) & set(startup.POSTPONED) == set()


def test_both_sides_declare_the_same_fields():
    declared = re.findall(r"interface (\w+) \{(.*?)\}", (assets.FOLDER / "site/site.d.ts").read_text(), re.DOTALL)
    ours = [kind for kind in vars(student).values() if is_typeddict(kind) and kind.__module__ == student.__name__]
    fields = {name: set(re.findall(r"^  (\w+)\??:", body, re.MULTILINE)) for name, body in declared}
    assert fields == {kind.__name__: set(kind.__annotations__) for kind in ours}
