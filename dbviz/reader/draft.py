"""A table on its way in, while its reading and columns are being chosen."""

from dataclasses import dataclass, field
from typing import Any

from dbviz.reader import Selection, Table, read_table, select, sheet_names


@dataclass
class Draft:
    """What has been entered so far. It outlives the dialog, so closing that loses nothing."""

    content: bytes | str = ""
    title: str = "Pasted data"
    pasted: str = ""
    sheet: str = ""
    decimal: str = ""
    header: str = ""
    table: Table | None = None
    label: str = ""
    features: list[str] = field(default_factory=list)
    selection: Selection | None = None

    @classmethod
    def of(cls, own: Selection | None) -> "Draft":
        if own is None:
            return cls()
        label = next(iter(own.dataset.partitions), "")
        return cls(title=own.dataset.title, table=own.table, label=label, features=list(own.dataset.features))

    def revise(self, **changes: Any) -> None:
        vars(self).update(changes, selection=None)
        if not changes.keys() <= {"label", "features"}:
            self.table = None

    @property
    def sheets(self) -> list[str]:
        return sheet_names(self.content) if isinstance(self.content, bytes) else []

    def read(self) -> Table:
        if self.table is None:
            header = self.header == "names" if self.header else None
            self.table = read_table(self.content, sheet=self.sheet or None, decimal=self.decimal or None, header=header)
            self.label, self.features = self.table.default_label or "", list(self.table.default_features)
        return self.table

    def select(self) -> Selection:
        if self.selection is None:
            features = [name for name in self.features if name != self.label]
            self.selection = select(self.read(), features=features, labels=self.label or None, title=self.title)
        return self.selection
