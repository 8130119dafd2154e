"""Starting in the browser. ``web/site/worker.js`` calls these."""

import gc
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from types import ModuleType

import numpy as np

from dbviz.export.site import bundle, student

# Explore and the Playground start without these.
POSTPONED = (
    "markdown_it",
    "latex2mathml.converter",
    "numpy.ma",
    "numpy.random",
    "contourpy",
    "dbviz.pages.detail_tables",
    "dbviz.pages.learn",
    "dbviz.pages.calculator",
    "dbviz.pages.practice",
)


def start(bundled: str) -> Callable[[str, str], str]:
    """Given the bundle's file, what answers the page's messages."""
    _postpone_masked_arrays()
    bundle.unpack(Path(bundled).read_bytes())
    gc.freeze()
    gc.enable()
    return student.Student(wants_frames=False).receive


def _postpone_masked_arrays() -> None:
    """NumPy often asks whether an array is masked, and none can be until that large module has loaded."""
    stand_in = ModuleType("numpy.ma")
    vars(stand_in).update(is_masked=lambda _: False, __getattr__=lambda name: getattr(import_module("numpy.ma"), name))
    vars(np).setdefault("ma", stand_in)


def catch_up() -> bool:
    """Import one postponed module while the student pauses. False if none is left."""
    waiting = [name for name in POSTPONED if name not in sys.modules]
    return bool(waiting and import_module(waiting[0]))
