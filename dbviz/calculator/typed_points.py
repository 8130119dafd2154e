"""Points typed for the calculator. In a small exercise a row left out is a wrong answer, so more is refused here."""

import re

import numpy as np

from dbviz.calculator.typed import cells_of, parse_number
from dbviz.datasets.dataset import coordinate_names
from dbviz.errors import InputError
from dbviz.reader import Selection, Table, read_table, select
from dbviz.reader.roles import is_coordinate, is_label

_LIST = re.compile(r"(\w[\w ]{0,30}?) *+[:=] *+[{\[]?([-+−–\d.…,; ]++)[}\]]?")
_BRACKETED = re.compile(r"\( ?[-−–]?[\d.]+ ?[,; ]")


def read(text: str) -> Table:
    for number, line in enumerate(text.splitlines(), start=1):
        if line.count("(") != line.count(")") and re.search(r"\( ?-?\d|\d ?\)", line):
            raise InputError(f"The brackets on line {number} do not match.")
        if fraction := re.search(r"(?<![\w/])\d{1,3}/\d{1,3}(?![\w/])", line):
            raise InputError(
                f"Type “{fraction[0]}” on line {number} as a decimal, or multiply all the points by one number "
                "to clear the fractions: that changes no index."
            )
    table = read_table(_spell_out_lists(text))
    if len(table.names) < 2:
        raise InputError("Each line needs the point’s coordinates and then its label, as in “0, 2, A”.")
    return table


def likely_labels(table: Table) -> list[str]:
    """Up to two columns that repeat and look like labels, or else the last column unless it is a coordinate."""
    cells, has_coordinates = table.cells(), any(map(is_coordinate, table.names))

    def looks_like_labels(name: str) -> bool:
        if name not in table.numeric or is_label(name) or name in (table.default_label, "name"):
            return True
        codes = np.unique(table.values[name])
        return has_coordinates and not is_coordinate(name) and codes[0] in (-1, 0, 1) and set(np.diff(codes)) == {1}

    found = [name for name in table.names if cells[name].duplicated().any() and looks_like_labels(name)]
    return found[:2] or [name for name in table.names[-1:] if not is_coordinate(name)]


def choose(text: str, table: Table, features: list[str], labels: list[str]) -> Selection:
    if not labels:
        raise InputError("Give each point a label, as in “(0, 2) A”, or choose the column that holds them.")
    selection = select(table, features=features, labels=labels, title="Typed points")
    if selection.left_out and _BRACKETED.search(text):
        row, reason = next(iter(selection.left_out.items()))
        raise InputError(f"Line {table.lines[row]} has {reason}. Start each line with its cluster, as in “A: (0, 2)”.")
    return selection


def _spell_out_lists(text: str) -> str:
    """Lines such as ``A: 0, 2, 4`` as a table. With each name once, they list clusters on a number line."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    lists = [found for line in lines if (found := _LIST.fullmatch(line))]
    if len(lists) < 2 or 2 * len(lists) <= len(lines):
        return text
    for line in lines:
        if not _LIST.fullmatch(line) or re.match("[kn] *=", line):
            raise InputError(f"“{line[:30]}” lists no cluster. Type each on one line, as in “A: 0, 2, 4”.")
    rows = [(found[1], cells_of(found[2].strip(" ,;"))) for found in lists]
    for _, cells in rows:
        for cell in cells:
            parse_number(cell)  # the reader would leave it out
    if len({name.casefold() for name, _ in rows}) == len(rows):
        rows = [(name, [cell]) for name, cells in rows for cell in cells]
    header = [*coordinate_names(len(rows[0][1])), "cluster"]
    return "\n".join(";".join(row) for row in [header, *([*cells, name] for name, cells in rows)])
