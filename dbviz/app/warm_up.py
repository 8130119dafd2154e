"""Work done in the background, before anyone asks for it."""

import threading
import time
from contextlib import suppress
from importlib import import_module

from dbviz.app.settings import Settings
from dbviz.errors import InputError

_importing = threading.Lock()
_visited = threading.Event()
_FIRST_PAGE_SECONDS = 2


def start(settings: Settings) -> None:
    threading.Thread(target=_run, args=(settings,), daemon=True).start()


def wait_for_imports() -> None:
    """Two threads importing the same packages can each be handed a half-built module."""
    with _importing:
        _visited.set()


def _run(settings: Settings) -> None:
    with _importing:  # scikit-learn takes a second or more, which can pass while the browser starts
        import_module("dbviz.app.frame")
        import_module("sklearn.cluster")
    from dbviz.app import cross_check
    from dbviz.choose_k import sweep
    from dbviz.datasets.presets import presets
    from dbviz.scene.scene import Scene

    _visited.wait()
    time.sleep(_FIRST_PAGE_SECONDS)
    for slug, preset in presets(settings.content).items.items():
        with suppress(InputError):
            scene = Scene.of_preset(slug, preset)
            sweep.run(sweep.Plan.of(scene), lambda *_: time.sleep(0.005))  # visitors come first
            cross_check.checked(scene.scored())  # the slowest part of a first view
