"""What a browser cannot work out, for want of scikit-learn and SciPy: noted while publishing, and brought along.

The points go too, with the digests that the fits are known by, since a browser might generate a last bit differently.
"""

import io
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from dbviz import cache
from dbviz.choose_k import comparison, sweep
from dbviz.datasets import content, generators, presets
from dbviz.learn import course
from dbviz.scene import clustering, colours, edits, projection

_BROUGHT = (
    *(generators.from_recipe, edits.replay, projection.project),
    *(clustering.cluster, clustering.sensible_eps, colours.fitted, colours.given),
    *(comparison.agreement, comparison._other_indices, sweep._with_silhouettes),
)


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: Any) -> Any:
        if isinstance(value, Path):  # the teacher's folder is not there, and its name is nobody's business
            return str, ()
        if isinstance(value, np.ndarray) and value.dtype == np.int64:  # WebAssembly indexes with 32 bits
            return value.astype(np.int32).__reduce__()
        return NotImplemented


@contextmanager
def noting(own: Path | None) -> Iterator[None]:
    """Meanwhile the teacher's folder is not read again, so every page is of the same files."""
    content.published.update({presets.FOLDER.name: presets.presets(own), course.FOLDER.name: course.files(own)})
    cache.forget()  # a remembered result would hide the fits that it was made from
    cache.pinning.update(_BROUGHT)
    try:
        yield
    finally:
        content.published.clear()
        cache.pinning.clear()
        cache.pinned.clear()


def pack() -> bytes:
    """The presets, the lessons and the fits noted so far."""
    _Pickler(buffer := io.BytesIO(), protocol=5).dump((content.published, cache.pinned))
    return buffer.getvalue()


def unpack(packed: bytes) -> None:
    """Only for the site's own file, which is trusted as its code is."""
    catalogues, fits = pickle.loads(packed)
    content.published.update(catalogues)
    cache.pinned.update(fits)
