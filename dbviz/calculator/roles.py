"""The role that each column of a typed table has, whether it was found or chosen."""

from dataclasses import dataclass, replace

from dbviz.reader.roles import Role


@dataclass(frozen=True)
class Roles:
    """Columns, by position from 0."""

    coordinates: tuple[int, ...]
    labels: tuple[int, ...]
    header: tuple[str, ...] = ()  # the table's first line, by which it is known again
    has_names: bool = True  # false if that line is a point
    settled: tuple[int, ...] = ()  # the columns whose role the user chose

    @property
    def titles(self) -> dict[int, str]:
        names = self.header if self.has_names else [""] * len(self.header)
        return {place: name or f"Column {place + 1}" for place, name in enumerate(names)}

    def role_of(self, column: int) -> Role:
        return Role.FEATURE if column in self.coordinates else Role.LABELS if column in self.labels else Role.UNUSED

    def with_role(self, column: int, role: Role) -> "Roles":
        def moved(places: tuple[int, ...], joins: bool) -> tuple[int, ...]:
            return tuple(sorted({*places, column} if joins else {*places} - {column}))

        return replace(
            self,
            coordinates=moved(self.coordinates, role == Role.FEATURE),
            labels=moved(self.labels, role == Role.LABELS),
            settled=moved(self.settled, True),
        )
