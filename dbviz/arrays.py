"""Array types, and the label that marks a point as belonging to no cluster."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]

NOISE = -1


def smallest(values: NDArray[Any]) -> Any:
    """Like ``min``, whose fixed cost is four times this one's. The index calls it many times on short arrays."""
    return values.item(values.argmin())


def largest(values: NDArray[Any]) -> Any:
    return values.item(values.argmax())
