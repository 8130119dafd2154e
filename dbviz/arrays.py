"""Array types, and the label that marks a point as belonging to no cluster."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.integer]
Bools = NDArray[np.bool_]

NOISE = -1
