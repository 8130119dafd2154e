import hashlib
import json
import re
import sys
import tarfile
from typing import get_args, is_typeddict
from urllib.parse import parse_qsl

import pytest

from dbviz.cli import main
from dbviz.errors import InputError
from dbviz.export.site import NPM_COMMAND, folder, guest, runtime
from dbviz.export.site.guest import Guest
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


def test_without_an_index_the_error_names_the_pip_command(origin, monkeypatch):
    monkeypatch.setattr(runtime, "CHECKSUMS", {"numpy-2.6.0-cp314-cp314-pyemscripten_2026_0_wasm32.whl": ""})
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    with pytest.raises(InputError, match=r"pip download .* numpy==2\.6\.0"):
        runtime.fetch()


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


@pytest.mark.parametrize(("path", "query"), [("explore", "preset=six-points"), ("learn", "lesson=1-scatter&slide=1")])
def test_a_lead_goes_where_its_event_does(path, query):
    leads = Guest.new().open(path, query)["leads"]
    for event, lead in {event.split(":")[0]: (event, lead) for event, lead in leads.items()}.values():
        name, value = event.split(":", 1)
        (student := Guest.new()).open(path, query)
        reached = student.handle(name, value.split(",") if name == "turn" else value)
        assert reached["query"] == Guest.new().open(path, lead)["query"] != Guest.new().open(path, query)["query"]


def test_a_missing_fit_is_named_and_changes_nothing(monkeypatch):
    (student := Guest.new()).open("playground", "preset=three-blobs")
    edited = student.handle("gesture", {"kind": "move", "cluster": 0, "path": [[0, 0], [37, 11]]})
    monkeypatch.setitem(sys.modules, "sklearn.cluster", None)
    assert student.handle("command", {"name": "recluster"}) | {"views": {}} == edited | {
        "notices": [f"That {guest.LACKING}"],
        "views": {},
    }
    assert student.handle("page", "explore")["views"]["player"]["curve"] is None
    page = Guest.new().open("explore", link := "preset=three-blobs&seed=987&bare=1")
    assert guest.LACKING in page["notices"][0]
    assert (page["query"], page["views"]["player"]["explorer"]["present"]) == (link, True)


def test_a_link_can_name_every_step_and_a_bare_page_has_no_way_out():
    (student := Guest.new()).open("explore", "step=ratio&bare=1")
    page = student.handle("present", False)
    frames = json.loads(page["views"]["player"]["script"])["frames"]
    assert ("", *dict.fromkeys(frame["step"].lower() for frame in frames)) == get_args(Step)
    assert dict(parse_qsl(page["query"])).items() >= {"step": "ratio", "bare": "1", "present": "1"}.items()


def test_both_sides_declare_the_same_fields():
    declared = re.findall(r"interface (\w+) \{(.*?)\}", (assets.FOLDER / "site/site.d.ts").read_text(), re.DOTALL)
    ours = [kind for kind in vars(guest).values() if is_typeddict(kind) and kind.__module__ == guest.__name__]
    fields = {name: set(re.findall(r"^  (\w+)\??:", body, re.MULTILINE)) for name, body in declared}
    assert fields == {kind.__name__: set(kind.__annotations__) for kind in ours}
