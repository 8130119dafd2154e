"""Turn what callers pass into checked arrays, or say what is wrong and where."""

import math
import warnings
from numbers import Real
from typing import Any

import numpy as np

from dbviz.arrays import Floats
from dbviz.errors import InputError


def as_points(values: Any, name: str = "X") -> Floats:
    """Floats of shape (n, d); a flat sequence is one feature. Finiteness is left to `require_finite`."""
    if hasattr(values, "nnz"):
        raise InputError(f"{name} is a sparse matrix, and the indices need a dense one. Pass {name}.toarray().")
    try:
        points = np.asarray(values)
    except ValueError:
        raise InputError(f"The rows of {name} must all have the same length.") from None
    if points.ndim not in (1, 2):
        raise InputError(f"{name} must be a list of numbers or a table of them, with one point a row.")
    if points.size == 0:
        raise InputError(f"{name} has no {'features' if len(points) else 'rows'}.")
    if points.dtype.kind in "cmM":
        raise InputError(f"{name} must hold real numbers, not {points.dtype}.")
    points = points.reshape(len(points), -1)
    if isinstance(values, np.ndarray) and np.ma.is_masked(values):
        points = np.where(np.ma.getmaskarray(values).reshape(points.shape), np.nan, points)
    try:
        return np.ascontiguousarray(points, dtype=np.float64)
    except (TypeError, ValueError, OverflowError):
        row, column = next(place for place, cell in np.ndenumerate(points) if not _is_number(cell))
        raise InputError(f"{name} has a value that is not a number {_place(row, column)}.") from None


def require_finite(points: Floats, name: str = "X") -> Floats:
    finite = np.isfinite(points)
    if not finite.all():
        row, column = divmod(int(finite.argmin()), points.shape[1])
        fault = "a missing value (NaN)" if np.isnan(points[row, column]) else "an infinite value"
        raise InputError(f"{name} has {fault} {_place(row, column)}.")
    return points


def finite_points(values: Any, name: str = "X") -> Floats:
    return require_finite(as_points(values, name), name)


def warn_if_distances(points: Floats) -> None:
    """It is scored all the same, because a table of distances is also a table of features."""
    if not 3 < len(points) == points.shape[1]:
        return
    rounding = 1e-6 * np.abs(points[0]).max()  # enough for distances that were held in single precision
    if not 0 < rounding < np.inf or np.abs(points.diagonal()).max() > rounding:
        return
    if points.min() >= -rounding and np.allclose(points, points.T, rtol=1e-6, atol=rounding):
        warnings.warn(
            "X looks like a distance matrix, but each of its rows is scored as a point. "
            "Pass the points themselves, with one column for each feature.",
            stacklevel=4,  # past this, its caller and the index
        )


def require_orders(p: float, q: float = 1) -> None:
    if not (isinstance(p, Real) and p >= 1):
        raise InputError(f"p must be a number of at least 1, or infinity, not {p!r}.")
    if not (isinstance(q, Real) and 1 <= q < math.inf):
        raise InputError(f"q must be a finite number of at least 1, not {q!r}.")


def _is_number(cell: Any) -> bool:
    try:
        float(cell)
    except (TypeError, ValueError, OverflowError):
        return False
    return True


def _place(row: int, column: int) -> str:
    return f"in row {row + 1}, column {column + 1} (counting from 1)"
