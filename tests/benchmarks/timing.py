"""What every benchmark shares: a row of the report, and a fair way to time two rivals."""

from statistics import median
from time import perf_counter
from typing import NamedTuple


class Row(NamedTuple):
    work: str
    ours: float  # seconds
    baseline: float  # seconds


def interleaved(ours, baseline, seconds=0.5, rounds=3):
    """The median time of each function. They take turns, so a busy machine slows both alike."""
    times = {ours: [], baseline: []}
    deadline = perf_counter() + seconds
    while len(times[ours]) < rounds or perf_counter() < deadline:
        for work, taken in times.items():
            start = perf_counter()
            work()
            taken.append(perf_counter() - start)
    return median(times[ours]), median(times[baseline])


def race(work, ours, baseline):
    return Row(work, *interleaved(ours, baseline))
