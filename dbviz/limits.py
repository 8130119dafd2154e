"""Choices and bounds that the command line needs before NumPy has loaded."""

from typing import Literal, get_args

KMethod = Literal["kmeans", "ward", "average", "complete", "single"]
K_METHODS: tuple[KMethod, ...] = get_args(KMethod)
MAX_K = 50
LARGEST_SEED = 2**32 - 1  # NumPy's limit
