"""A column of labels to a partition."""

import unicodedata
from decimal import Decimal

import numpy as np

from dbviz.arrays import NOISE, Bools
from dbviz.datasets.dataset import Partition
from dbviz.reader.column import Column
from dbviz.reader.grid import matches
from dbviz.reader.limits import MAX_LABELS, require_at_most
from dbviz.reader.numbers import PLAIN, read_numbers
from dbviz.reader.phrases import listed, quoted

_Key = tuple[bool, Decimal | str]  # numbers sort before text


def read_labels(name: str, column: Column, rows: Bools) -> tuple[Partition, list[str]]:
    """The partition of the given rows, and a notice if spellings were merged."""
    distinct, places = column.distinct
    places = places[rows]
    sizes = np.bincount(places, minlength=len(distinct))
    # The commonest spelling comes first, and names its cluster.
    used = np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes)]
    cells = distinct.take(used[: 10 * MAX_LABELS])
    require_at_most(MAX_LABELS, len(used), f"different labels in {quoted(name)}", 9 * MAX_LABELS)
    numbers = read_numbers(cells)
    # "$5" and "5%" are different labels, though both are the number 5.
    is_number = ~np.isnan(numbers.values) & matches(cells, rf"{PLAIN}|[-−]?\d+(?:[.,]\d+)?")
    is_number &= ~matches(cells, r".*e[+-]?\d{4,}")
    spellings: dict[_Key, list[str]] = {}
    keys = []
    for cell, bare, numeric in zip(cells.to_pylist(), numbers.bare.to_pylist(), is_number, strict=True):
        text = unicodedata.normalize("NFC", " ".join(cell.split()))
        keys.append(
            (False, Decimal(bare.replace(",", ".")))
            if numeric
            else (True, unicodedata.normalize("NFKC", text).casefold())
        )
        spellings.setdefault(keys[-1], []).append(text)
    clusters = sorted(spellings.keys() - {(False, Decimal(NOISE))})
    require_at_most(MAX_LABELS, len(clusters), f"different labels in {quoted(name)}")
    code_of = {key: code for code, key in enumerate(clusters)}
    codes = np.zeros(len(distinct), np.intp)
    codes[used] = [code_of.get(key, NOISE) for key in keys]
    merged = [" = ".join(map(quoted, dict.fromkeys(each[:4]))) for each in spellings.values() if len(set(each)) > 1]
    notices = [f"Read as the same label in {quoted(name)}: {listed(merged)}."] if merged else []
    return Partition(codes[places], tuple(_name(key, spellings[key][0]) for key in clusters)), notices


def _name(key: _Key, spelling: str) -> str:
    """NumPy saves the label 1 as 1.000000000000000000e+00."""
    return f"{float(key[1]):.15g}" if isinstance(key[1], Decimal) and "0000e" in spelling else spelling
