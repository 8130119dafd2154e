"""A table on its way in, while its reading and columns are being chosen."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from dbviz.errors import InputError
from dbviz.reader import Selection, Table, read_table, select, sheet_names


@dataclass(frozen=True, eq=False, repr=False)
class Reading:
    """One file or paste, with the answers given about it. Each stage is worked out once, or is the reason why not."""

    content: bytes | str | None  # None for the table that the server was started with
    title: str = "Pasted data"
    sheet: str | None = None
    decimal: str | None = None
    header: bool | None = None
    chosen_features: tuple[str, ...] | None = None
    chosen_label: str | None = None  # empty for none
    known: Table | None = None

    def read_with(self, **options: Any) -> "Reading":
        return replace(self, **options, known=None)

    def choose(self, **columns: Any) -> "Reading":
        return replace(self, **columns, known=self.table if isinstance(self.table, Table) else None)

    @cached_property
    def sheets(self) -> list[str]:
        try:
            return sheet_names(self.content) if isinstance(self.content, bytes) else []
        except InputError:  # reading the table gives the reason
            return []

    @cached_property
    def table(self) -> Table | str:
        try:
            options: dict[str, Any] = {"sheet": self.sheet, "decimal": self.decimal, "header": self.header}
            return self.known or read_table(self.content or "", **options)
        except InputError as error:
            return str(error)

    def columns(self, table: Table) -> tuple[list[str], str]:
        """The features and the label to open on. A choice stands as long as the table has its columns."""
        label, features = self.chosen_label, self.chosen_features
        if label is None or label not in ("", *table.names):
            label = table.default_label if table.default_label not in (features or ()) else None
        if features is None or not set(features) <= set(table.numeric):
            features = table.default_features
        return [name for name in features if name != label], label or ""

    @cached_property
    def selection(self) -> Selection | str:
        if isinstance(table := self.table, str):
            return table
        features, label = self.columns(table)
        try:
            chosen = None if self.chosen_features is None else features
            selection = select(table, features=chosen, labels=label or None, title=self.title)
        except InputError as error:
            return str(error)
        if len(selection.rows) < 3:
            return "The index needs at least 3 rows: two clusters, one with more than one point."
        return selection


@dataclass
class Draft:
    """What has been entered so far. It outlives the dialog, so closing that loses nothing."""

    shown: Reading | None = None
    in_use: Reading | None = None
    refused: Reading | None = None  # could not be read, and so did not take the place of the one shown
    pasted: str = ""

    @classmethod
    def of(cls, own: Selection | None) -> "Draft":
        if own is None:
            return cls()
        data = own.dataset
        reading = Reading(None, data.title, None, None, None, data.features, data.opening_partition, own.table)
        return cls(reading, reading)

    def show(self, reading: Reading | None) -> None:
        self.shown, self.refused = reading, None

    def take(self, reading: Reading) -> None:
        if isinstance(reading.table, str) and self.shown and isinstance(self.shown.table, Table):
            self.refused = reading
        else:
            self.show(reading)
