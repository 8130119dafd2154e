"""One cache for all finished work, bounded in bytes and in age."""

import pickle
import threading
from collections.abc import Callable, Hashable
from functools import update_wrapper
from typing import Any, Generic, ParamSpec, TypeVar

from cachetools import TTLCache

MAX_BYTES = 192 * 2**20
MAX_SECONDS = 2 * 3600
_ENTRY_BYTES = 2048  # a key and its bookkeeping

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


def _footprint(value: object) -> int:
    arrays: list[pickle.PickleBuffer] = []  # measured in place, not copied
    rest = pickle.dumps(value, protocol=5, buffer_callback=arrays.append)
    return _ENTRY_BYTES + 2 * len(rest) + sum(memoryview(array).nbytes for array in arrays)


_store: TTLCache[Hashable, Any] = TTLCache(MAX_BYTES, MAX_SECONDS, getsizeof=_footprint)
_lock = threading.Lock()


class remembered(Generic[Arguments, Result]):
    """Cache a pure function. An argument with a ``digest`` is known by it, so no key keeps data alive."""

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self._function = function
        update_wrapper(self, function)

    def _key(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Hashable:
        return (self._function, *kwargs, *(getattr(arg, "digest", arg) for arg in (*args, *kwargs.values())))

    def peek(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result | None:
        """The result if it is already known."""
        key = self._key(args, kwargs)
        with _lock:
            return _store.get(key)

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        result = self.peek(*args, **kwargs)
        if result is None:
            result = self._function(*args, **kwargs)
            if _footprint(result) <= MAX_BYTES:
                key = self._key(args, kwargs)
                with _lock:
                    _store[key] = result
        return result


def forget() -> None:
    with _lock:
        _store.clear()
