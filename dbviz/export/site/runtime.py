"""Python for the browser: pinned, checked, fetched once into the user's cache, and packed for a site."""

import gzip
import hashlib
import io
import os
import subprocess
import sys
import tarfile
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from tqdm import tqdm

from dbviz.errors import InputError
from dbviz.export.site import NPM_COMMAND, PYODIDE

DISTRIBUTION = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE}/full/"
_LISTING = Path(__file__).with_name("runtime.sha256").read_text(encoding="utf-8").split()
CHECKSUMS = dict(zip(_LISTING[1::2], _LISTING[::2], strict=True))
_PLATFORM = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14")
_PATIENCE = 30  # seconds


def cache_folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "dbviz" / f"pyodide-{PYODIDE}"


def fetch(tarball: Path | None = None) -> dict[str, bytes]:
    """Every pinned file by name. Only those that the cache lacks, or holds damaged, are fetched."""
    folder = cache_folder()
    folder.mkdir(parents=True, exist_ok=True)
    held = {name: (folder / name).read_bytes() for name in CHECKSUMS if (folder / name).is_file()}
    files = {name: data for name, data in held.items() if _is_intact(name, data)}
    missing = [name for name in CHECKSUMS if name not in files]
    for name, data in tqdm(_fetched(missing, tarball), "Fetching Python", len(missing), leave=False, disable=None):
        if not _is_intact(name, data):
            advice = "" if name.endswith(".whl") else f" Give --runtime the file that “{NPM_COMMAND}” writes."
            raise InputError(f"{name} does not match its checksum, so it was not used.{advice}")
        (folder / name).write_bytes(data)
        files[name] = data
    return files


def _fetched(names: list[str], tarball: Path | None) -> Iterator[tuple[str, bytes]]:
    wheels = [name for name in names if name.endswith(".whl")]
    yield from ((name, _unpack(tarball, name) if tarball else _download(name)) for name in names if name not in wheels)
    yield from _wheels(wheels).items() if wheels else ()


def _is_intact(name: str, data: bytes) -> bool:
    return hashlib.sha256(data).hexdigest() == CHECKSUMS[name]


def _download(name: str) -> bytes:
    try:
        with (
            urlopen(DISTRIBUTION + name, timeout=_PATIENCE) as reply,
            tqdm.wrapattr(reply, "read", reply.length, desc=name, disable=None, leave=False) as stream,
        ):
            return b"".join(iter(lambda: stream.read(2**16), b""))
    except (OSError, HTTPException) as error:
        raise InputError(
            f"Pyodide could not be downloaded ({getattr(error, 'reason', error)}). Run “{NPM_COMMAND}” where "
            f"that works, and publish with --runtime pyodide-{PYODIDE}.tgz."
        ) from error


def _unpack(tarball: Path, name: str) -> bytes:
    try:
        with tarfile.open(tarball) as archive:
            return (archive.extractfile(f"package/{name}") or io.BytesIO()).read()
    except (OSError, EOFError, KeyError, tarfile.TarError) as error:
        raise InputError(f"{tarball} is not the file that “{NPM_COMMAND}” writes.") from error


def _wheels(names: list[str]) -> dict[str, bytes]:
    """Through pip, which knows this machine's index and proxy."""
    pins = ["==".join(name.split("-")[:2]) for name in names]
    command = ["pip", "download", "--no-deps", "--only-binary=:all:", *_PLATFORM, *pins]
    with TemporaryDirectory() as folder:
        subprocess.run([sys.executable, "-m", *command], cwd=folder, capture_output=True, check=False)
        with suppress(FileNotFoundError):
            return {name: Path(folder, name).read_bytes() for name in names}
    raise InputError(
        f"pip could not fetch the browser’s packages. Run “{' '.join(command)}” where that works, and copy what it "
        f"saves into {cache_folder()}."
    )


def zipped(files: dict[str, bytes]) -> bytes:
    """With no dates, so that the same files give the same bytes."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def for_site(files: dict[str, bytes]) -> dict[str, bytes]:
    """Not every file host knows .mjs or .wasm, or compresses what it sends, so none of that is left to it."""
    packages: dict[str, bytes] = {}
    for wheel in (zipfile.ZipFile(io.BytesIO(data)) for name, data in files.items() if name.endswith(".whl")):
        packages |= {name: wheel.read(name) for name in wheel.namelist() if _is_needed(name)}
    return {
        "pyodide.js": files["pyodide.mjs"],
        "pyodide.asm.js": files["pyodide.asm.mjs"],
        "pyodide.asm.bin": gzip.compress(files["pyodide.asm.wasm"], 6, mtime=0),
        "pyodide-lock.json": files["pyodide-lock.json"],
        "python_stdlib.zip": files["python_stdlib.zip"],
        "packages.zip": zipped(packages),
    }


def _is_needed(name: str) -> bool:
    return not ({"tests", "f2py", "include"} & set(name.split("/")) or name.endswith((".pyi", ".a", "/")))
