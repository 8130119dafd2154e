"""What each column is likely to be: a feature, a label, or neither and why."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from dbviz.arrays import Bools, Floats
from dbviz.reader.column import Column
from dbviz.reader.grid import matches
from dbviz.reader.limits import MAX_LABELS

FEW_ROWS = 12  # up to here a table may be typed by hand, and 1, 2, 3 are coordinates

_LABEL = re.compile(
    r"y (true|pred)|(.* )?(label|class|cluster|group|species|target|category|segment|variety|cultivar"
    r"|partition|type|groupe|gruppe|grupo|gruppo|klasse|classe|clase)(e?s)?( id| no| number| name| \d+)?"
)
_ID = re.compile(r"(.* )?(id|uuid|zip|(zip|post|postal) ?code|phone)|id .*|(customer|user|row|order)id|name")
_SERIAL = re.compile(
    r"|index|idx|i|row|rownames?|unnamed 0|key|obs|case|point|sample|subject|patient|student|customer"
    r"|object|observation|instance|item|data point|individual|record|example|person"
    r"|(.* )?(no|nr|num|number|code)"
)
_CALENDAR = re.compile(r"year|(.* )?date")
_COORDINATE = re.compile(r"[xyzt]( \d+)?")
_DATE = r"\d{1,4}[-/. ](?:\d{1,2}|[^\d ]{3,9})[-/. ]\d{1,4}(?:[ T].*)?|\d\d?:\d\d(?::[\d.]+)?"
_LIKELY_LABEL, _DATES, _ROW_NUMBERS = "likely cluster labels", "dates or times", "row numbers"


@dataclass(frozen=True)
class Roles:
    passed_over: dict[str, str]  # why a column is not a default feature
    label: str | None


def _words(name: str) -> str:
    """
    >>> _words("CustomerID"), _words("k_means2")
    ('customer id', 'k means 2')
    """
    parted = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", name[:100])
    return " ".join(re.findall(r"[^\W_]+", parted)).casefold()


def is_column_name(cell: str) -> bool:
    return _words(cell) in {"id", "name", "country", "region", "city", "label", "cluster", "group", "class"}


def is_coordinate(name: str) -> bool:
    return bool(_COORDINATE.fullmatch(_words(name)))


def is_label(name: str) -> bool:
    return bool(_LABEL.fullmatch(_words(name)))


def find_roles(columns: Mapping[str, Column], values: Mapping[str, Floats], header: list[str], rows: Bools) -> Roles:
    """Judge by the given rows. The header is as written, and empty if there is none."""
    reasons, labels = {}, []
    for position, (name, column) in enumerate(columns.items()):
        words = _words(header[position]) if header else None
        is_named_label = is_label(words or "")
        if name in values:
            numbers = values[name][rows & column.is_number]
            reason = _why_no_feature(numbers, int(rows.sum()), words, is_first=position == 0)
            # Beside an x and a y, a first column that counts 1, 2, 3 is no coordinate, however short.
            counts_rows = position == 0 and not is_coordinate(name) and _count_up(numbers)
            if counts_rows and not reason and any(map(is_coordinate, header)):
                reason = _ROW_NUMBERS
            if is_named_label and not reason.startswith("the same") and _are_codes(numbers, MAX_LABELS):
                reason = _LIKELY_LABEL
        elif not column.is_filled.any():
            reason = "empty"
        else:
            reason = _DATES if matches(column.cells[:20], _DATE).mean() > 0.5 else "not numbers"
        if reason == _LIKELY_LABEL or (reason == "not numbers" and _repeats(column, rows, is_named_label)):
            labels.append((is_named_label, position, name))
        if reason:
            reasons[name] = reason
    features = [name for name in values if name not in reasons]
    if not header and not labels and len(features) > (2 if rows.sum() <= FEW_ROWS else 1):
        last = values[features[-1]][rows]
        if _are_codes(last, min(10, len(last) // 2)) and _count_up(np.unique(last[last != -1])):
            reasons[features[-1]] = _LIKELY_LABEL
            labels.append((False, 0, features[-1]))
    if not features:
        for name in values:
            if reasons[name] in (_ROW_NUMBERS, _DATES):
                del reasons[name]
    return Roles(reasons, max(labels)[2] if labels else None)


def _why_no_feature(numbers: Floats, row_count: int, words: str | None, is_first: bool) -> str:
    if 2 * len(numbers) < row_count or not len(numbers):
        return "mostly missing"
    if numbers.min() == numbers.max():
        return "the same in every row"
    if words and _ID.fullmatch(words) and _are_whole(numbers):
        return "an ID"
    is_serial = words is not None and _SERIAL.fullmatch(words) and (words or is_first)
    if is_serial and _are_whole(numbers) and len(np.unique(numbers)) == len(numbers):
        return "an ID"
    if _CALENDAR.fullmatch(words or "") and numbers.min() >= 1000:
        return _DATES
    may_be_coordinate = len(numbers) <= FEW_ROWS or is_coordinate(words or "")
    return _ROW_NUMBERS if not may_be_coordinate and _count_up(numbers) else ""


def _are_whole(numbers: Floats) -> bool:
    return bool((numbers == np.rint(numbers)).all())


def _count_up(numbers: Floats) -> bool:
    return len(numbers) > 0 and numbers[0] in (0, 1) and bool((numbers[1:] == numbers[:-1] + 1).all())


def _are_codes(numbers: Floats, most: int) -> bool:
    return _are_whole(numbers) and 2 <= len(np.unique(numbers)) <= min(most, len(numbers) - 1)


def _repeats(column: Column, rows: Bools, is_named_label: bool) -> bool:
    spellings, places = column.distinct
    used = np.flatnonzero(np.bincount(places[rows & column.is_filled]))
    count = int(rows.sum())
    most = MAX_LABELS if is_named_label else min(50, max(count // 2, FEW_ROWS))
    if len(used) > 2 * most:
        return False
    return 2 <= len({cell.casefold() for cell in spellings.take(used).to_pylist()}) <= min(most, count - 1)
