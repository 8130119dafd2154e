"""What the browser's Python is given beside the code: the presets, the lessons and the store of fits."""

import io
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from dbviz import cache, fits
from dbviz.datasets import content, presets
from dbviz.learn import course

Catalogues = dict[str, content.Catalogue[Any]]  # the presets and the lessons, by folder name


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Path):  # the teacher's folder is not there, and its name is nobody's business
            return str, ()
        if isinstance(value, np.ndarray) and value.dtype == np.int64:  # WebAssembly indexes with 32 bits
            return value.astype(np.int32).__reduce__()
        return NotImplemented


def catalogues_of(own: Path | None) -> Catalogues:
    return {presets.FOLDER.name: presets.presets(own), course.FOLDER.name: course.files(own)}


@contextmanager
def collecting(catalogues: Catalogues) -> Iterator[fits.Store]:
    """Meanwhile every fit goes into the store, and the teacher's folder is not read again."""
    cache.forget()  # a remembered result would hide the fits that it was made from
    fits.store = fits.Store()
    try:
        content.published.update(catalogues)
        yield fits.store
    finally:
        fits.store = None
        content.published.clear()


def pack(catalogues: Catalogues, results: fits.Results) -> bytes:
    _Pickler(buffer := io.BytesIO(), protocol=5).dump((catalogues, results))
    return buffer.getvalue()


def unpack(packed: bytes) -> None:
    """Only for the site's own file, which is trusted as its code is."""
    catalogues, results = pickle.loads(packed)
    content.published.update(catalogues)
    fits.store = fits.Store(results, is_complete=True)
