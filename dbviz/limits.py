"""Bounds that the command line needs before NumPy has loaded."""

MAX_K = 50
LARGEST_SEED = 2**32 - 1  # NumPy's limit
