"""Choosing features and labels from a table, and accounting for everything else."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path

import numpy as np

from dbviz.arrays import Bools, Ints
from dbviz.datasets.dataset import Dataset
from dbviz.errors import InputError
from dbviz.reader.column import NO_LABEL, Column
from dbviz.reader.labels import read_labels
from dbviz.reader.limits import MAX_FEATURES, MAX_MEGABYTES, MEGABYTE, require_at_most, require_size
from dbviz.reader.phrases import SHOWN, named, on_lines, quoted
from dbviz.reader.table import Table, read_table

Columns = str | int | Sequence[str | int]


@dataclass(frozen=True, eq=False, repr=False)
class Selection:
    dataset: Dataset
    table: Table
    rows: Ints  # the rows of `table.cells()` that the dataset holds
    omissions: Mapping[str, Ints]  # the other rows, by reason
    notices: tuple[str, ...]

    @cached_property
    def left_out(self) -> dict[int, str]:
        """The reason for each row that is not scored."""
        return dict(sorted((row, reason) for reason, rows in self.omissions.items() for row in rows.tolist()))


def select(
    table: Table, *, features: Columns | None = None, labels: Columns | None = None, title: str = "Your data"
) -> Selection:
    """Columns go by name, in any letter case, or by position from 1. Each label column gives a partition."""
    label_names = [] if labels is None else _find(table, labels)
    defaults = [name for name in table.default_features if name not in label_names]
    chosen = defaults if features is None else _find(table, features)
    notices = [*table.notices, *_unused_columns(table, {*chosen, *label_names})]
    _require_features(table, chosen, by_default=features is None)
    scored, omissions, row_notices = np.ones(table.row_count, bool), {}, []
    for reason, found, column in _unusable_rows(table, chosen, label_names):
        if (found := found & scored).any():
            scored &= ~found
            omissions[reason] = np.flatnonzero(found)
            row_notices.append(f"Left out {on_lines(table.lines[found], column.examples(found))}: {reason}.")
    rows = np.flatnonzero(scored)
    if not len(rows):
        raise InputError(f"No row is left to score ({'; '.join(list(omissions)[:3])}); choose other columns.")
    notices += row_notices[:SHOWN]
    if more := sum(len(each) for each in list(omissions.values())[SHOWN:]):
        notices.append(f"Left out {more:,} more for gaps in other columns.")
    partitions = {}
    for name in label_names:
        partitions[name], merges = read_labels(name, table.columns[name], scored)
        notices += merges
    points = np.stack([table.values[name] for name in chosen], axis=1)
    dataset = Dataset(title, points[rows] if omissions else points, tuple(chosen), partitions)
    return Selection(dataset, table, rows, omissions, tuple(notices))


def load(
    path: str | PathLike[str],
    *,
    features: Columns | None = None,
    labels: Columns | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
) -> Selection:
    """Read a CSV, TSV, text or xlsx file. The result's `notices` name everything that was left out."""
    path = Path(path)
    try:
        require_size(size := path.stat().st_size)
        with path.open("rb") as file:
            content = file.read((size or MAX_MEGABYTES * MEGABYTE) + 1)  # a pipe has no size
    except OSError as error:
        raise InputError(f"Cannot read {path}: {str(error.strerror).lower()}.") from error
    table = read_table(content, sheet=sheet, decimal=decimal, header=header)
    return select(table, features=features, labels=labels, title=path.name)


def _find(table: Table, wanted: Columns) -> list[str]:
    names = table.names
    known = {str(position): name for position, name in enumerate(names, 1)}
    by_name = known | {name.casefold(): name for name in names}
    found = []
    for column in [wanted] if isinstance(wanted, str | int | np.integer) else wanted:
        key = unicodedata.normalize("NFC", " ".join(str(column).split())).casefold()
        if (name := (by_name if isinstance(column, str) else known).get(key)) is None:
            raise InputError(
                f"There is no column {quoted(str(column))}; give a position from 1 to {len(names)} "
                f"or one of {named(names)}."
            )
        found.append(name)
    return list(dict.fromkeys(found))


def _require_features(table: Table, chosen: list[str], by_default: bool) -> None:
    if table.row_count == 1:
        raise InputError("The table has only one row; put each point on a line of its own.")
    if not chosen:
        problem = "No column looks like a feature" if by_default else "No feature is chosen"
        raise InputError(f"{problem}; choose the features from {named(table.numeric)}.")
    require_at_most(MAX_FEATURES, len(chosen), "features")
    for name in chosen:
        if name in table.doubts:
            raise InputError(table.doubts[name])
        if name not in table.values:
            words = table.columns[name].is_word
            where = on_lines(table.lines[words][:1], table.columns[name].examples(words)[:1])
            raise InputError(
                f"Column {quoted(name)} {f'holds text, as on {where}' if words.any() else 'has no numbers'}; "
                f"choose the features from {named(table.numeric)}."
            )


def _unused_columns(table: Table, used: set[str]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for name in table.names:
        if name not in used:
            by_reason.setdefault(table.passed_over.get(name, "not chosen"), []).append(name)
    return [f"Left out column{'s' * (len(names) > 1)} {named(names)}: {reason}." for reason, names in by_reason.items()]


def _unusable_rows(table: Table, features: list[str], labels: list[str]) -> Iterator[tuple[str, Bools, Column]]:
    """Each reason with its rows, and the column whose cells show it."""
    for reason, rows in table.excluded.items():
        yield reason, rows, next(iter(table.columns.values()))
    for name in features:
        yield f"no number in {quoted(name)}", ~table.columns[name].is_number, table.columns[name]
    for name in labels:
        yield f"no label in {quoted(name)}", table.columns[name].says(NO_LABEL), table.columns[name]
