"""Bounds that the command line needs before NumPy has loaded."""

MAX_K = 50
WORK_BYTES = 2e9  # for one fit, and for all that a server runs at once
LARGEST_SEED = 2**32 - 1  # NumPy's limit
