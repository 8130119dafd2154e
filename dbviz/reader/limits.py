"""How large a table may be."""

from dbviz.errors import InputError

MEGABYTE = 2**20
MAX_MEGABYTES = 200
MAX_ROWS = 1_000_000
MAX_FEATURES = 2_000
MAX_CELLS = 50_000_000
MAX_LABELS = 2_000
MARGIN = 100  # rows and columns allowed for titles, notes, names and labels


def require_at_most(limit: int, count: int, things: str, margin: int = 0) -> None:
    if count > limit + margin:
        raise InputError(f"There are more than {limit:,} {things}, which is the limit; use fewer.")


def require_size(byte_count: int) -> None:
    if byte_count > MAX_MEGABYTES * MEGABYTE:
        raise InputError(f"The file is larger than {MAX_MEGABYTES} MB, which is the limit; use part of it.")


def require_shape(rows: int, columns: int) -> None:
    require_at_most(MAX_ROWS, rows, "rows", MARGIN)
    require_at_most(MAX_FEATURES, columns, "columns", MARGIN)
    require_at_most(MAX_CELLS, rows * columns, "cells", MARGIN * columns)
