"""What each column is likely to be: a feature, labels, or neither and why."""

import re
from collections.abc import Mapping

import numpy as np

from dbviz.arrays import Bools, Floats
from dbviz.reader.column import MONTH, NO_LABEL, Column
from dbviz.reader.grid import MAX_LABELS, matches

FEW_ROWS = 12  # up to here a table may be typed by hand, and 1, 2, 3 are coordinates

_LABEL = re.compile(
    r"y (true|pred)|(.* )?(label|class|cluster|group|species|target|category|segment|variety|cultivar|partition|type"
    r"|groupe|gruppe|grupo|gruppo|klasse|classe|clase|truth|clustering|k ?(mean|medoid|mode)|gmm|gaussian mixture"
    r"|h?dbscan|optics|ward|linkage|agglomerative|hierarchical|hclust|spectral|birch|mean ?shift|pam|leiden|louvain"
    r"|affinity propagation)(e?s)?( id| no| number| name| pred| k| \d+| single| complete| average)*"
)
_ID = re.compile(r"(.* )?(id|uuid|zip|(zip|post|postal) ?code|phone)|id .*|(customer|user|row|order)id|name")
_SERIAL = re.compile(
    r"|index|idx|i|row|rownames?|unnamed 0|key|obs|case|point|sample|subject|patient|student|customer"
    r"|object|observation|instance|item|data point|individual|record|example|person|(.* )?(no|nr|num|number|code)"
)
_CALENDAR = re.compile(r"year|(.* )?date")
_COORDINATE = re.compile(r"[xyzt]( \d+)?")
_AS_SHOWN = re.compile(r" \((standardised|edited|standardised, edited)\)$")
_DATE = rf"\d{{1,4}}[-/. ](?:\d\d?|[^\d ]{{3,9}})[-/. ]\d{{1,4}}(?:[ T].*)?|\d\d?:\d\d(?::[\d.]+)?|{MONTH}"
_LABELS, _DATES, _ROW_NUMBERS = "likely cluster labels", "dates or times", "row numbers"
_AN_ID, _TEXT = "an ID", "not numbers"
NAMES_ROWS = (_AN_ID, _TEXT)
RESULTS = ("distance to centroid", "share of the index", "silhouette width", "nearest other cluster")


def _words(name: str) -> str:
    """
    >>> _words("CustomerID"), _words("k_means2")
    ('customer id', 'k means 2')
    """
    parted = re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", name[:100])
    return " ".join(re.findall(r"[^\W_]+", parted)).casefold()


def is_label(name: str) -> bool:
    return bool(_LABEL.fullmatch(_words(name)))


def are_codes(numbers: Floats, most: int = 10, repeats: int = 2) -> bool:
    """A few different whole numbers, which come so often on average."""
    return _are_whole(numbers) and 2 <= len(np.unique(numbers)) <= min(most, len(numbers) // repeats, len(numbers) - 1)


def find_roles(
    columns: Mapping[str, Column], values: Mapping[str, Floats], header: list[str], declared: list[str], rows: Bools
) -> tuple[dict[str, str], tuple[str, ...]]:
    """Why a column is no feature, and which hold labels, going by the given rows.

    The header is as written, and empty if there is none. The format may have declared some columns to be labels.
    """
    reasons, row_count = {}, int(rows.sum())
    has_coordinates = any(_COORDINATE.fullmatch(_words(name)) for name in header)
    for position, (name, column) in enumerate(columns.items()):
        words = _words(header[position]) if header else None
        is_named = is_label(words or "") or name in declared
        if (words or "").startswith(RESULTS):
            reason = "a result in this download"
        elif name in values:
            numbers = values[name][rows & column.is_number]
            reason = _why_no_feature(numbers, row_count, words, position == 0, has_coordinates)
            reason = _LABELS if is_named and are_codes(numbers, MAX_LABELS, repeats=1) else reason
        elif not column.is_filled.any():
            reason = "empty"
        elif matches(column.cells[:20], _DATE).mean() > 0.5:
            reason = _DATES
        else:
            reason = _LABELS if _repeats(column, rows, is_named) else _TEXT
        if reason:
            reasons[name] = reason
    features = [name for name in values if name not in reasons]
    if any(map(_AS_SHOWN.search, features)):
        reasons |= {name: "not as scored in this download" for name in features if not _AS_SHOWN.search(name)}
    elif not header:
        coded = [name for name in features if are_codes(values[name][rows & columns[name].is_number])]
        ends = [name for name in features[-1:] + features[:1] if name in coded]
        # Among other columns of codes, such as ratings, only the last can stand out, and only as the sole labels.
        if set(coded) - set(ends):
            ends = [name for name in ends if name == features[-1] and _LABELS not in reasons.values()]
        spare = len(features) - (2 if row_count <= FEW_ROWS else 1)
        reasons |= dict.fromkeys(ends[: max(spare, 0)], _LABELS)
    if not features:
        reasons = {
            name: why for name, why in reasons.items() if name not in values or why not in (_ROW_NUMBERS, _DATES)
        }
    return reasons, tuple(name for name in columns if reasons.get(name) == _LABELS)


def _why_no_feature(numbers: Floats, row_count: int, words: str | None, is_first: bool, has_coordinates: bool) -> str:
    if 2 * len(numbers) < row_count or not len(numbers):
        return "mostly missing"
    if numbers.min() == numbers.max():
        return "the same in every row"
    if words and _ID.fullmatch(words) and _are_whole(numbers):
        return _AN_ID
    is_serial = words is not None and _SERIAL.fullmatch(words) and (words or is_first)
    if is_serial and _are_whole(numbers) and len(np.unique(numbers)) == len(numbers):
        return _AN_ID
    if _CALENDAR.fullmatch(words or "") and numbers.min() >= 1000:
        return _DATES
    could_count = (len(numbers) > FEW_ROWS or (is_first and has_coordinates)) and not _COORDINATE.fullmatch(words or "")
    return _ROW_NUMBERS if could_count and numbers[0] in (0, 1) and (np.diff(numbers) == 1).all() else ""


def _are_whole(numbers: Floats) -> bool:
    return bool((numbers == np.rint(numbers)).all())


def _repeats(column: Column, rows: Bools, is_named: bool) -> bool:
    """Text is labels if its values repeat; unless it is named so, they must be few and fill half of the rows."""
    spellings, places = column.distinct
    places = places[rows & ~column.says(NO_LABEL)]
    used = np.flatnonzero(np.bincount(places))
    most = min(len(places) - 1, MAX_LABELS if is_named else min(50, max(len(places) // 2, FEW_ROWS)))
    if len(used) > 2 * most or (not is_named and 2 * len(places) < rows.sum()):
        return False
    return 2 <= len({cell.casefold() for cell in spellings.take(used).to_pylist()}) <= most
