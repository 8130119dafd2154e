"""dbviz makes the Davies–Bouldin index visible.

Names load on first use, so that ``dbviz --help`` does not wait for NumPy.
"""

from importlib import import_module
from typing import Any

_HOMES = {
    "InputError": "dbviz.errors",
    "davies_bouldin": "dbviz.indices",
    "calinski_harabasz": "dbviz.indices",
    "silhouette": "dbviz.indices",
    "sweep_k": "dbviz.choose_k.from_arrays",
    "scorer": "dbviz.choose_k.estimators",
    "from_link": "dbviz.scene.url",
    "load": "dbviz.reader",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name == "figures":
        return import_module("dbviz.figures")
    if name not in _HOMES:
        raise AttributeError(f"module 'dbviz' has no attribute {name!r}")
    globals()[name] = value = getattr(import_module(_HOMES[name]), name)
    return value


def __dir__() -> list[str]:
    return [*__all__, "figures"]
