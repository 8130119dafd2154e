"""Points with named features, and ways of dividing them into clusters."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from string import ascii_uppercase

import numpy as np

from dbviz.arrays import NOISE, Floats, Ints


def coordinate_names(count: int) -> list[str]:
    return list("xyz"[:count]) if count <= 3 else [f"x{number + 1}" for number in range(count)]


def letter(position: int) -> str:
    """Name a cluster as spreadsheets name columns.

    >>> letter(0), letter(25), letter(26)
    ('A', 'Z', 'AA')
    """
    rounds, rest = divmod(position, len(ascii_uppercase))
    return (letter(rounds - 1) if rounds else "") + ascii_uppercase[rest]


def compact(codes: Ints) -> Ints:
    """In the smallest type with room for one more cluster, so that a sweep of a million rows stays in the cache."""
    return codes.astype(np.min_scalar_type(-3 - int(codes.max(initial=0))))


def _digest(array: Floats | Ints, *description: object) -> str:
    digest = hashlib.sha256(repr((array.shape, array.dtype, description)).encode())
    digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()


@dataclass(frozen=True, eq=False)
class Partition:
    """Each point's cluster, as a code from 0 to k − 1 with none unused, or NOISE."""

    codes: Ints
    names: tuple[str, ...] = ()  # one a code; left empty, clusters are lettered by their colour
    colours: tuple[int, ...] = ()  # a place in the palette for each code; left empty, chosen later

    @cached_property
    def k(self) -> int:
        return int(self.codes.max(initial=NOISE)) + 1

    @cached_property
    def digest(self) -> str:
        return _digest(self.codes, self.names, self.colours)

    def with_noise_as_cluster(self) -> "Partition":
        is_noise = self.codes == NOISE
        if not is_noise.any():
            return self
        name = str(NOISE) if "noise" in self.names else "noise"
        return Partition(np.where(is_noise, self.k, self.codes), (*self.names, name), (*self.colours, NOISE))


@dataclass(frozen=True, eq=False)
class Dataset:
    """Finite points of shape (n, d), with any partitions that came with them."""

    title: str
    points: Floats
    features: tuple[str, ...]
    partitions: Mapping[str, Partition] = field(default_factory=dict)

    @cached_property
    def digest(self) -> str:
        """Covers every byte, so that a cache never answers with another table's result."""
        given = [(name, partition.digest) for name, partition in self.partitions.items()]
        return _digest(self.points, self.title, self.features, given)

    @cached_property
    def standardized(self) -> "Dataset":
        """Each feature at mean 0 and standard deviation 1; a constant one becomes 0."""
        offsets = self.points - self.points[0]
        # Squares of very large or small values would leave the floating-point range.
        offsets /= np.where(offsets.any(axis=0), np.abs(offsets).max(axis=0), 1)
        offsets -= offsets.mean(axis=0)
        spread = offsets.std(axis=0)
        return replace(self, points=offsets / np.where(spread > 0, spread, 1))

    @cached_property
    def unit(self) -> float:
        """A power of two near the data's extent; dividing by it rounds nothing."""
        return float(np.ldexp(1.0, np.frexp(np.ptp(self.points, axis=0).max())[1]))

    @property
    def unit_points(self) -> Floats:
        """The points near the origin, in that unit: libraries that square raw coordinates need this."""
        return (self.points - self.points[0]) / self.unit
