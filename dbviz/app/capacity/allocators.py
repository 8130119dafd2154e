"""Freed memory stays with a process until each allocator is asked to return it."""

import ctypes
import sys
from contextlib import suppress


def give_back() -> None:
    if arrow := sys.modules.get("pyarrow"):
        arrow.default_memory_pool().release_unused()
    if sys.platform == "linux":
        with suppress(AttributeError):  # only glibc has it, or needs it
            ctypes.CDLL(None).malloc_trim(0)
