"""Points with named features, and ways of dividing them into clusters."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import compress
from string import ascii_uppercase

import numpy as np

from dbviz.arrays import NOISE, Bools, Floats, Ints
from dbviz.datasets.scaling import Scaling, logged, standardised

Identify = Callable[[int], tuple[int, int, str]]  # from a table's point to its row, line in the file, and ID or name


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


def renumbered(codes: Ints, numbers: Ints) -> Ints:
    """Code i becomes ``numbers[i]``, and noise stays noise."""
    return compact(np.append(numbers, NOISE))[codes]


def overlap(first: Ints, second: Ints, shape: tuple[int, int]) -> Ints:
    """For each pair of codes, how many points have both. Noise is not counted."""
    both = (first != NOISE) & (second != NOISE)
    cells = np.ravel_multi_index((first[both], second[both]), shape)
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def _digest(array: Floats | Ints | Bools, *description: object) -> str:
    digest = hashlib.sha256(repr((array.shape, array.dtype, description)).encode())
    digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()


@dataclass(frozen=True, eq=False)
class Partition:
    """Each point's cluster, as a code from 0 to k − 1 with none unused, or NOISE."""

    codes: Ints
    names: tuple[str, ...] = ()  # one a code; left empty, clusters are lettered by their colour
    colours: tuple[int, ...] = ()  # a place in the palette for each code; left empty, chosen later
    # The points that it says nothing about. Their code is NOISE, so that no index counts them, but they are not
    # noise: a partition is shown and scored on `Dataset.labelled_by`, which does not have them.
    gaps: Bools | None = None

    @cached_property
    def k(self) -> int:
        return int(self.codes.max(initial=NOISE)) + 1

    @cached_property
    def digest(self) -> str:
        return _digest(compact(self.codes), self.names, self.colours, self.gaps is None or _digest(self.gaps))

    @property
    def is_labelled(self) -> Bools:
        return np.ones(len(self.codes), bool) if self.gaps is None else ~self.gaps

    @property
    def is_noise(self) -> Bools:
        return (self.codes == NOISE) & self.is_labelled

    def with_noise_as_cluster(self) -> "Partition":
        if not self.is_noise.any():
            return self
        name = str(NOISE) if "noise" in self.names else "noise"
        codes = np.where(self.is_noise, self.k, self.codes)
        return Partition(codes, (*self.names, name), (*self.colours, NOISE), self.gaps)

    def without_unused(self) -> "Partition":
        """A cluster that has no points is dropped, and those after it move up."""
        in_use = np.bincount(self.codes + 1)[1:] > 0
        names, colours = tuple(compress(self.names, in_use)), tuple(compress(self.colours, in_use))
        return Partition(renumbered(self.codes, np.cumsum(in_use) - 1), names, colours, self.gaps)

    def only(self, rows: Bools) -> "Partition":
        """The partition of some points."""
        gaps = ~self.is_labelled[rows]
        return replace(self, codes=self.codes[rows], gaps=gaps if gaps.any() else None).without_unused()


@dataclass(frozen=True, eq=False)
class Dataset:
    """Finite points of shape (n, d), with any partitions that came with them."""

    title: str
    points: Floats
    features: tuple[str, ...]
    partitions: Mapping[str, Partition] = field(default_factory=dict)
    opens_on_labels: bool = True  # whether it is first shown under its first partition, if it has one
    rows_left_out: int = 0  # of the table that it was read from

    @cached_property
    def digest(self) -> str:
        """Covers every byte, so that a cache never answers with another table's result."""
        given = [(name, partition.digest) for name, partition in self.partitions.items()]
        return _digest(self.points, self.title, self.features, given)

    @property
    def opening_partition(self) -> str:
        return next(iter(self.partitions), "") if self.opens_on_labels else ""

    def has_label(self, name: str) -> Bools:
        return self.partitions[name].is_labelled if name in self.partitions else np.ones(len(self.points), bool)

    def labelled_by(self, name: str) -> "Dataset":
        """Without the points that have a gap in that partition."""
        if name not in self.partitions or self.partitions[name].gaps is None:
            return self
        if (part := self._labelled.get(name)) is None:
            rows = self.has_label(name)
            partitions = {other: partition.only(rows) for other, partition in self.partitions.items()}
            self._labelled.clear()  # one copy of the points at most
            self._labelled[name] = part = replace(self, points=self.points[rows], partitions=partitions)
        return part

    @cached_property
    def _labelled(self) -> dict[str, "Dataset"]:
        return {}

    def scaled(self, scaling: Scaling) -> "Dataset":
        if scaling == Scaling.AS_IT_IS:
            return self
        if (scaled := self._scaled.get(scaling)) is None:
            points = logged(self.points) if scaling == Scaling.LOGGED else self.points
            self._scaled.clear()  # one copy of the points at most
            self._scaled[scaling] = scaled = replace(self, points=standardised(points))
        return scaled

    @cached_property
    def _scaled(self) -> dict[Scaling, "Dataset"]:
        return {}

    @cached_property
    def negative_features(self) -> tuple[str, ...]:
        """Those with a value below zero, which cannot be logged."""
        return tuple(compress(self.features, self.points.min(axis=0) < 0))

    @cached_property
    def unit(self) -> float:
        """A power of two near the data's extent; dividing by it rounds nothing."""
        return float(np.ldexp(1.0, np.frexp(np.ptp(self.points, axis=0).max())[1]))

    @property
    def unit_points(self) -> Floats:
        """The points near the origin, in that unit: libraries that square raw coordinates need this."""
        return (self.points - self.points[0]) / self.unit
