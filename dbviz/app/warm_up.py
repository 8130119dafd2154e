"""Work done in the background, before anyone asks for it."""

import threading
import time
from contextlib import suppress
from importlib import import_module

from dbviz.errors import InputError

_importing = threading.Lock()
_visited = threading.Event()
_FIRST_PAGE_SECONDS = 2


def start() -> None:
    threading.Thread(target=_run, daemon=True).start()


def wait_for_imports() -> None:
    """Two threads importing the same packages can each be handed a half-built module."""
    with _importing:
        _visited.set()


def _run() -> None:
    with _importing:  # scikit-learn takes a second or more, which can pass while the browser starts
        import_module("dbviz.app.frame")
    from dbviz.app import details
    from dbviz.choose_k import sweep
    from dbviz.datasets.presets import presets
    from dbviz.scene.scene import Scene

    _visited.wait()
    time.sleep(_FIRST_PAGE_SECONDS)
    for slug, preset in presets().items.items():
        with suppress(InputError):
            scene = Scene.of_preset(slug, preset)
            sweep.run(*scene.sweep_plan, lambda *_: time.sleep(0.005))  # visitors come first
            details.checked(scene.scored())  # the slowest part of a first view
