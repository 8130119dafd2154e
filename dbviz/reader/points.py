"""Points typed as in a textbook: ``(1, 2) A``, ``1, 2 A`` or ``A: (1, 2), (3, 4)``."""

import re

from dbviz.datasets.dataset import coordinate_names
from dbviz.reader.grid import Grid
from dbviz.reader.limits import MAX_ROWS, require_at_most

_NUMBER = r"[-+−–]?[\d.]++(?:[eE][-+]?\d++)?"
_POINT = re.compile(rf"[(\[] *+({_NUMBER}(?:(?: *+[,;] *+| ++){_NUMBER})++) *+[)\]]")
_UNBRACKETED = re.compile(rf"^({_NUMBER}(?:, ++{_NUMBER})++)(?= ++[^\W\d]\w*+ *+$)", re.MULTILINE)
_PUNCTUATION = " \t,;:=→{}[]"


def read_points(text: str, sample: list[str]) -> Grid | None:
    """None unless nearly every line holds such points, with at most a name before and after each."""
    if len(sample) > 2 and all(map(_UNBRACKETED.match, sample[1:])):
        text, *sample = (_UNBRACKETED.sub(r"(\1)", part) for part in (text, *sample))
    typed = [line for line in sample if _POINT.search(line)]
    around = " ".join(_name(part) for line in typed for part in _POINT.split(line)[::2])
    if len(typed) < max(1, len(sample) - 2, len(sample) / 2) or re.search(r"[,;\t|]|\d\.\d", around):
        return None
    example = _points(typed[0])[0]
    rows: list[list[str]] = []
    lines: list[int] = []
    has_header = False
    for number, line in enumerate(text.split("\n"), 1):
        if points := _points(line):
            if not has_header:  # unnamed, a last coordinate could pass for the labels
                name, *coordinates, label = points[0]
                rows.append([name and "name", *coordinate_names(len(coordinates)), label and "cluster"])
            rows += points
            has_header = True
        else:
            names = re.findall(r"[^\s,;()\[\]]+", line)
            is_header = len(names) == sum(map(bool, example))
            has_header |= is_header
            rows.append((names if example[0] else ["", *names]) if is_header else [line])
        lines += [number] * (len(rows) - len(lines))
        require_at_most(MAX_ROWS, len(rows), "rows")
    return Grid.of_rows(rows, lines, "The numbers were read as the coordinates of typed points.")


def _points(line: str) -> list[list[str]]:
    """A row for each point: the name before it, its coordinates and the name after it."""
    parts = _POINT.split(line, MAX_ROWS + 1)
    points, (first, *after) = parts[1::2], map(_name, parts[::2])
    before = [first] * len(points)
    if points and first and all(after[:-1]) and not after[-1]:  # P(1, 2), Q(3, 4), perhaps after "A:"
        cluster, first = re.split(r"[:=][ {]*", first, maxsplit=1) if re.search("[:=]", first) else ("", first)
        before, after = [first, *after[:-1]], [cluster] * len(points)
    return [
        [name, *re.split(r" *; *" if ";" in point else r"[ ,]+", point), label]
        for name, point, label in zip(before, points, after, strict=True)
    ]


def _name(text: str) -> str:
    return re.sub(r"[-=]>|\band\b", "", text).strip(_PUNCTUATION)
