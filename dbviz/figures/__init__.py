"""The app's own figures, for notebooks.

>>> from dbviz import figures
>>> figures.ratio_map([0, 2, 10, 12], ["a", "a", "b", "b"])["value-0-1"].text
'0.20'
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "build_up": "dbviz.export.animation",
    "index_curve": "dbviz.figures.notebook",
    "pair_view": "dbviz.figures.notebook",
    "ratio_map": "dbviz.figures.notebook",
    "worst_ratio_bars": "dbviz.figures.notebook",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    """These load on first use, since the board draws maps where there is no Plotly."""
    if name not in __all__:
        raise AttributeError(f"module 'dbviz.figures' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
