"""Where heavy work runs, and how a wait for it can be called off. Only the app's server changes either."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

PULSE_SECONDS = 0.05

Result = TypeVar("Result")

# Called every so often during a wait. It may raise, to give up waiting.
pulse: ContextVar[Callable[[], object]] = ContextVar("pulse", default=lambda: None)
# Takes a function, its arguments and the bytes that it needs, and returns its result.
elsewhere: Callable[[Callable[..., Any], tuple[Any, ...], float], Any] | None = None


def do(function: Callable[..., Result], *args: Any, is_heavy: bool, needs: float) -> Result:
    """Call a pure function that takes about ``needs`` bytes: in a worker if it is heavy and there are workers."""
    return elsewhere(function, args, needs) if elsewhere and is_heavy else function(*args)
