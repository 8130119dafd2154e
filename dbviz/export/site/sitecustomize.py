"""The browser's Python runs this first of all, before Pyodide's own imports."""

import gc
import site
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType, SimpleNamespace

_write = SourceFileLoader.set_data
_unwritten: list[tuple[SourceFileLoader, str, bytes]] = []


def write_bytecode() -> None:
    """For the browser to keep until the next visit. It waits for a pause, since this visit does not need it."""
    while _unwritten:
        _write(*_unwritten.pop())


if sys.platform == "emscripten":
    gc.disable()  # until ``startup.start`` is done, as imports leave little garbage
    sys.dont_write_bytecode = False
    SourceFileLoader.set_data = lambda loader, path, data, **_: _unwritten.append((loader, path, data))
    from pathlib import Path

    # Nothing here awaits, asks for help, installs a package or has a plugin. These would take a sixth of a first visit.
    for name in ("asyncio", "numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars"):
        sys.modules[name] = ModuleType(name)
    sys.modules["pyodide.webloop"] = SimpleNamespace(_initialize_event_loop=lambda: None)
    sys.modules["pyodide._package_loader"] = SimpleNamespace(
        SITE_PACKAGES=Path(site.getsitepackages()[0]), DSO_DIR=Path("/usr/lib"), init_loaded_packages=lambda: None
    )
    sys.modules["pydantic.plugin._loader"] = SimpleNamespace(get_plugins=lambda: ())
