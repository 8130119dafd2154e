"""What a published site brings along, because a browser has neither scikit-learn nor SciPy to work it out.

While a site is being published, each fit that its pages need goes into a store. In the browser that store is the only
source of fits. The app has no store, and makes them as it goes.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic

from dbviz.cache import Arguments, Key, Result, key_of, remembered
from dbviz.errors import InputError

Results = dict[Key, Any]  # by a fit's name and arguments; a refusal is an InputError


class NotPublished(Exception):
    """It is no InputError, so that nothing takes it for a fact about the data."""

    def __init__(self) -> None:
        super().__init__("That needs a clustering that this site does not have. The dbviz app can make it.")


@dataclass
class Store:
    results: Results = field(default_factory=dict)
    is_complete: bool = False

    def get(self, key: Key, make: Callable[[], Result]) -> Result:
        if key not in self.results:
            if self.is_complete:
                raise NotPublished
            try:
                self.results[key] = make()
            except InputError as refusal:
                self.results[key] = InputError(str(refusal))
        if isinstance(result := self.results[key], InputError):
            raise InputError(str(result))
        return result


store: Store | None = None


class _Published(Generic[Arguments, Result]):
    def __init__(self, name: str, needs_library: bool, function: remembered[Arguments, Result]) -> None:
        self._name, self._needs_library, self._function = name, needs_library, function
        self.peek = function.peek

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        make = partial(self._function, *args, **kwargs)
        if store is None:
            return make()
        key = key_of(self._name, *args, **kwargs)
        can_be_made_here = store.is_complete and not self._needs_library
        return make() if can_be_made_here and key not in store.results else store.get(key, make)


class published:
    """Marks a remembered function whose results go into the store under this name.

    Points that a browser could make itself go too, since it might make their last bit differently, and the fits are
    known by the digest of their points.
    """

    def __init__(self, name: str, needs_library: bool = True) -> None:
        self._settings = name, needs_library

    def __call__(self, function: remembered[Arguments, Result]) -> _Published[Arguments, Result]:
        return _Published(*self._settings, function)
