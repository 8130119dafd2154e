"""Points typed as in a textbook: ``(1, 2) A``, or ``A: (1, 2), (3, 4)``."""

import re

from dbviz.data.tables.grid import Grid
from dbviz.data.tables.limits import MAX_ROWS, require_at_most

_NUMBER = r"[-+−]?[\d.]++(?:[eE][-+]?\d++)?"
_POINT = re.compile(rf"[(\[] *+({_NUMBER}(?:(?: *+[,;] *+| ++){_NUMBER})++) *+[)\]]")
_PUNCTUATION = " \t,;:=→>{}[]"


def read_points(text: str, sample: list[str]) -> Grid | None:
    """None unless nearly every line holds such points, with at most a name before and after each."""
    typed = [line for line in sample if _POINT.search(line)]
    around = [_name(part) for line in typed for part in _POINT.split(line)[::2]]
    if len(typed) < max(1, len(sample) - 2, len(sample) / 2) or re.search(
        r"[,;\t|]|\d\.\d", " ".join(around)
    ):
        return None
    rows: list[list[str]] = []
    lines: list[int] = []
    is_named = any(_name(_POINT.split(line)[0]) for line in typed)
    for number, line in enumerate(text.split("\n"), 1):
        before, *rest = _POINT.split(line, MAX_ROWS + 1)
        if not rest:
            rows.append(re.findall(r"[^\s,;()\[\]]+", line))
        for point, after in zip(rest[::2], rest[1::2], strict=True):
            coordinates = re.split(r" *; *" if ";" in point else r"[ ,]+", point)
            rows.append([_name(before)] * is_named + coordinates + [_name(after)])
        lines += [number] * (len(rows) - len(lines))
        require_at_most(MAX_ROWS, len(rows), "rows")
    return Grid.of_rows(rows, lines, "The numbers in each pair of brackets were read as one point.")


def _name(text: str) -> str:
    return text.replace("->", "").strip(_PUNCTUATION)
