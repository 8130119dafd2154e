"""The browser's Python runs this first of all, before Pyodide's own imports."""

import gc
import site
import sys
from importlib.machinery import SourceFileLoader
from types import ModuleType, SimpleNamespace

# Libraries import these, but a site makes no use of them. Compiling them would take a fifth of a first visit.
_NEVER_USED = (
    *("asyncio", "platform", "tomllib", "uuid", "zoneinfo", "pyodide.webloop", "pydantic.json_schema"),
    *("numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars"),
    *("numpy.lib._npyio_impl", "numpy.lib._polynomial_impl", "numpy.lib.format", "numpy.lib.scimath"),
)
_write = SourceFileLoader.set_data
_unwritten: list[tuple[SourceFileLoader, str, bytes]] = []


class _Hollow(ModuleType):
    """Any name can be imported from it. That is an empty class, so a real use of it fails at once."""

    __all__ = ()

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


def write_bytecode() -> None:
    """For the browser to keep until the next visit. It waits for a pause, since this visit does not need it."""
    while _unwritten:
        _write(*_unwritten.pop())


if sys.platform == "emscripten":
    gc.disable()  # until ``startup.start`` is done, as imports leave little garbage
    sys.dont_write_bytecode = False
    SourceFileLoader.set_data = lambda loader, path, data, **_: _unwritten.append((loader, path, data))
    from pathlib import Path

    sys.modules.update({name: _Hollow(name) for name in _NEVER_USED})
    sys.modules["pyodide._package_loader"] = SimpleNamespace(
        SITE_PACKAGES=Path(site.getsitepackages()[0]), DSO_DIR=Path("/usr/lib"), init_loaded_packages=lambda: None
    )
    sys.modules["pydantic.plugin._loader"] = SimpleNamespace(get_plugins=lambda: ())
