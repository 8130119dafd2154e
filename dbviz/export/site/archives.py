"""Python's files as a site serves them. ``web/site/worker.js`` unpacks them."""

import gzip
import io
import json
import zipfile
from collections.abc import Iterator

from dbviz.learn import course
from dbviz.web import assets

_PACKAGES = "site-packages/"
_NOT_RUN = {
    *("tests", "testing", "include", "_examples", "licenses", "sboms", "RECORD"),
    *("f2py", "fft", "polynomial", "v1"),  # of NumPy and pydantic
    *("asyncio", "concurrent", "multiprocessing", "unittest", "xmlrpc", "_pyrepl", "doctest.py", "pdb.py", "pydoc.py"),
}


def compressed(data: bytes) -> bytes:
    """With no date, so that the same data gives the same bytes."""
    return gzip.compress(data, 6, mtime=0)


def archive(files: dict[str, bytes]) -> bytes:
    """A line of names and sizes, and then the files. A browser unpacks this far faster than its Python can a zip."""
    names = sorted(files)
    sizes = json.dumps([(name, len(files[name])) for name in names])
    return compressed(b"".join([sizes.encode(), b"\n", *(files[name] for name in names)]))


def unzipped(data: bytes) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(io.BytesIO(data)) as zipped:
        yield from ((name, zipped.read(name)) for name in zipped.namelist() if not name.endswith("/"))


def of_python(fetched: dict[str, bytes]) -> dict[str, bytes]:
    """Not every file host knows .mjs or .wasm, or compresses what it sends, so none of that is left to it.

    The standard library leaves its zip, from which Python would compile each module twice and keep no bytecode.
    """
    library = dict(_needed(fetched["python_stdlib.zip"]))
    for wheel in (data for name, data in fetched.items() if name.endswith(".whl")):
        library |= {_PACKAGES + name: data for name, data in _needed(wheel)}
    return {
        "pyodide.js": fetched["pyodide.mjs"],
        "pyodide.asm.js": fetched["pyodide.asm.mjs"],
        "pyodide.asm.bin": compressed(fetched["pyodide.asm.wasm"]),
        "pyodide-lock.json": fetched["pyodide-lock.json"],
        "library.bin": archive(library),
    }


def _needed(zipped: bytes) -> Iterator[tuple[str, bytes]]:
    for name, data in unzipped(zipped):
        if not (_NOT_RUN & set(name.split("/")) or name.endswith((".pyi", ".a"))):
            yield name, data


def of_dbviz(bundle: bytes) -> bytes:
    package = assets.FOLDER.parent
    paths = [*package.rglob("*.py"), course.REFERENCE_FILE, *assets.FOLDER.glob("*.css")]
    names = {path: path.resolve().relative_to(package.parent) for path in paths}
    files = {name.as_posix(): path.read_bytes() for path, name in names.items() if name.parts[1] not in ("app", "cli")}
    files |= {"sitecustomize.py": files["dbviz/export/site/sitecustomize.py"], "bundle.pickle": bundle}
    return archive({_PACKAGES + name: data for name, data in files.items()})
