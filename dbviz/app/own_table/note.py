"""What is remembered of a table once its rows are gone: enough to know the same file, and to carry on."""

from pydantic import BaseModel, Field

from dbviz.app.own_table.draft import Reading


class _Choices(BaseModel):
    sheet: str | None
    decimal: str | None
    header: bool | None
    chosen_features: tuple[str, ...] | None
    chosen_label: str | None


class TableNote(BaseModel):
    title: str
    fingerprint: str
    choices: _Choices
    link: dict[str, str] = Field(default_factory=dict)  # the last scene on it, whole
    shelved: dict[str, str] = Field(default_factory=dict)  # and an edited one that was left behind

    @classmethod
    def of(cls, reading: Reading) -> "TableNote":
        choices = _Choices.model_validate(reading, from_attributes=True)
        return cls(title=reading.title, fingerprint=reading.fingerprint, choices=choices)

    def is_of(self, reading: Reading) -> bool:
        return self.fingerprint == reading.fingerprint

    def applied_to(self, reading: Reading) -> Reading:
        """The same file gets the same choices."""
        choices = dict(self.choices)
        if not self.is_of(reading):
            return reading
        if reading.content is None:  # the server's own table, which is not read again
            return reading.choose(**choices)
        return reading.read_with(**choices)
