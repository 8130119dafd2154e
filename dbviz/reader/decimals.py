"""Which decimal mark each column uses, where a cell such as 1,234 could be read two ways."""

from collections.abc import Mapping
from dataclasses import dataclass

from dbviz.arrays import Floats, Ints
from dbviz.reader.column import Column
from dbviz.reader.grid import holds
from dbviz.reader.phrases import named, quoted


@dataclass(frozen=True)
class Readings:
    values: dict[str, Floats]
    doubts: dict[str, str]  # the question to ask before a column is used
    notices: list[str]


def settle_decimals(columns: Mapping[str, Column], lines: Ints, separator: str, decimal: str | None) -> Readings:
    """The user's answer comes first, then the column's other cells, then the other columns."""
    everywhere = {mark for column in columns.values() for mark in column.numbers.marks}
    values, doubts = {}, {}
    remarks: dict[str, list[str]] = {}
    for name, column in columns.items():
        numbers = column.numbers
        marks = {decimal} if decimal else numbers.marks or everywhere
        mark = next(iter(marks)) if len(marks) == 1 else "."
        values[name], remark = numbers.with_decimal(mark), ""
        if len(marks) != 1:
            unsure, points = numbers.twofold(","), numbers.twofold(".")
            # Three decimals in every cell are common; 1.500 beside a bare 12 suggests thousands.
            if marks or separator == ";" or (separator != "," and (column.is_number & ~points).any()):
                unsure |= points
            elif separator != "," and points.any():
                remark = "Points were read as decimal marks, not thousands marks, in {}."
            if unsure.any():
                doubts[name] = (
                    f"{quoted(column.examples(unsure)[0])} on line {lines[unsure][0]}, in {quoted(name)}, "
                    "could hold a decimal or a thousands mark; set the decimal mark."
                )
        if len({*numbers.marks, mark}) > 1:
            remark = "Both points and commas were read as decimal marks in {}."
        elif mark == "," and not decimal and (numbers.marks or any(holds(numbers.bare, m) for m in ".,")):
            remark = "The decimal mark was taken to be a comma in {}."
        remarks.setdefault(remark, []).append(name)
        if numbers.has_units:
            remarks.setdefault("Currency and percent signs were ignored in {}.", []).append(name)
    return Readings(values, doubts, [remark.format(named(names)) for remark, names in remarks.items() if remark])
