"""What each column of a table is for, going by its values. Files, DataFrames and the Calculator all ask here.

Values raise a doubt, and a name or a format's declaration may settle it. This needs only NumPy.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dbviz.arrays import NOISE, Floats, Ints
from dbviz.datasets.scaling import Scaling

FEW_ROWS = 12  # up to here a table may be typed by hand, and 1, 2, 3 are coordinates
MAX_LABELS = 2_000
_MOST_TEXTS, _MOST_CODES = 50, 30  # different values in a column of labels that is not named so
_CHANCE = 0.001

# A name only ever settles what the values allow.
_LABELS = re.compile(
    r"y (true|pred)|(.* )?(label|class|cluster|clustering|partition|truth|target|species|variety|cultivar|category"
    r"|segment|type|groupe?|grupp?[eo]|[ck]lass?e|k ?me(an|doid)|gmm|h?dbscan|optics|ward|linkage|hierarchical|hclust"
    r"|agglomerative|spectral|birch|leiden|louvain)(e?s)?( id| no| number| name| pred| k| \d+)*"
)
_ID = re.compile(r"(.* )?(id|zip|phone|(zip|post|postal) ?code)|id .*|name")
_SERIAL = re.compile(r"#?|i|index|row|key|obs|unnamed 0|sample|subject|(customer|user)(id)?|(.* )?(no|nr|number|code)")
_CALENDAR = re.compile(r"year|(.* )?date")
_COORDINATE = re.compile(r"[xyz]( \d+)?|[abt]")

MONTH = r"(?:0?[1-9]|1[0-2])\.(?:19|20)\d\d"
_DATE = re.compile(rf"\d{{1,4}}[-/. ](?:\d\d?|[^\d ]{{3,9}})[-/. ]\d{{1,4}}(?:[ T].*)?|\d\d?:\d\d(?::[\d.]+)?|{MONTH}")

# The columns that a download adds.
RESULTS = ("distance to centroid", "share of the index", "silhouette width", "nearest other cluster")
LEFT_OUT = "left out"
AS_CLUSTERED = "as clustered"
AS_SHOWN = re.compile(rf" \((?=\w)(?:({Scaling.STANDARDISED}|{Scaling.LOGGED})?(?:, )?(edited)?|{AS_CLUSTERED})\)$")


class Role(StrEnum):
    FEATURE = "feature"
    LABELS = "labels"
    ROW_NAME = "row name"
    UNUSED = "unused"


class Finding(NamedTuple):
    role: Role
    kind: str = ""  # what the column is or, in a doubt, what it may be
    evidence: str = ""  # why there is a doubt; empty if there is none
    likely_role: Role | None = None  # its role if it is of that kind

    @property
    def doubt(self) -> str:
        return f"may be {self.kind}, since {self.evidence}" if self.evidence else ""

    @property
    def why_unused(self) -> str:
        if self.role == Role.FEATURE:
            return "not chosen"
        return f"likely {self.kind}" if self.evidence or self == _SURE_LABELS else self.kind


_FEATURE = Finding(Role.FEATURE)
_SURE_LABELS = Finding(Role.LABELS, "cluster labels")
_AN_ID = Finding(Role.ROW_NAME, "an ID")
_DATES = Finding(Role.UNUSED, "dates or times")
_SUPERSEDED = Finding(Role.UNUSED, "not as scored in this download")
CONSTANT = Finding(Role.UNUSED, "the same in every row")
MOSTLY_MISSING = Finding(Role.UNUSED, "mostly missing")


def _may_be(role: Role, kind: str, evidence: str) -> Finding:
    return Finding(Role.FEATURE, kind, evidence, role)


def _words(name: str) -> str:
    """
    >>> _words("CustomerID"), _words("k_means2")
    ('customer id', 'k means 2')
    """
    parted = re.sub(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=\d)", " ", name[:100])
    return " ".join(re.findall(r"[^\W_]+", parted)).casefold()


def is_label(name: str) -> bool:
    return bool(_LABELS.fullmatch(_words(name)))


@dataclass(frozen=True, eq=False)
class Values:
    """One column. It holds numbers, or else text."""

    heading: str | None  # as written; None if the table has no header
    numbers: Floats | None = None  # NaN in a gap
    texts: Ints | None = None  # from 0 for each different text, and −1 in a gap; None if far too many differ
    first_cells: Sequence[str] = ()
    declared: Role | None = None  # by the format

    @cached_property
    def words(self) -> str:
        """The heading in one spelling. One that has no letter or digit stays as it is."""
        return _words(self.heading or "") or self.heading or ""

    def is_named(self, pattern: re.Pattern[str]) -> bool:
        return self.heading is not None and bool(pattern.fullmatch(self.words))

    @cached_property
    def known(self) -> Floats:
        if self.numbers is None:
            return np.empty(0)
        gaps = np.isnan(self.numbers)
        return self.numbers[~gaps] if gaps.any() else self.numbers

    @cached_property
    def is_whole(self) -> bool:
        # The first few spare most columns a pass.
        return len(self.known) > 0 and all((part == np.rint(part)).all() for part in (self.known[:20], self.known))

    @cached_property
    def distinct(self) -> Floats:
        ordered = np.sort(self.known)
        return ordered[np.append(True, ordered[1:] != ordered[:-1])[: len(ordered)]]

    @cached_property
    def size(self) -> tuple[int, bool]:
        """How many digits a usual value has, and whether the values hardly vary against that."""
        sample = self.known[:: len(self.known) // 1000 + 1]
        usual = np.abs(sample).mean()
        return len(f"{usual:.0f}"), bool(sample.std() < 0.02 * usual)

    def repeats(self, most: int) -> bool:
        """Whole numbers, at most so many different ones, which come about twice on average or more often."""
        return self.is_whole and 2 <= len(self.distinct) <= min(most, (len(self.known) + 1) // 2)

    def has_codes(self, starts: Sequence[int] | None = (0, 1)) -> bool:
        """Whole numbers that could number clusters: some repeat, and none is skipped."""
        if not self.is_whole or not 2 <= len(self.distinct) < len(self.known):
            return False
        codes = self.distinct[self.distinct != NOISE]
        return codes[-1] - codes[0] + 1 == len(codes) and (starts is None or codes[0] in starts)


@np.errstate(over="ignore", invalid="ignore")  # numbers may be of any size
def find_roles(columns: Sequence[Values], needs_labels: bool = False) -> list[Finding]:
    """One finding for each column. `needs_labels` says that the table is known to hold labels."""
    found = [_at_first_sight(column) for column in columns]
    are_shown = [column.numbers is not None and AS_SHOWN.search(column.heading or "") for column in columns]
    if any(are_shown):  # a download that has the points as they were on screen
        others = [_SUPERSEDED if each == _FEATURE else each for each in found]
        return [_FEATURE if is_shown else other for is_shown, other in zip(are_shown, others, strict=True)]
    axes = _axes(columns)
    if needs_labels and len(columns) - 1 not in axes and all(each.role != Role.LABELS for each in found):
        last = columns[-1]
        is_text = last.texts is not None and (last.heading is None or last.texts.max() + 1 < len(last.texts))
        if is_text or last.has_codes((0, 1) if last.heading is None else None):
            found[-1] = _SURE_LABELS
    if columns[0].heading is None:
        _find_unnamed_labels(columns, found)
        if _row_count(columns) <= FEW_ROWS and found.count(_FEATURE) + found.count(CONSTANT) <= 2:
            return found  # a few rows of two unnamed numbers are points in the plane
    for place, finding in _doubts(columns, found).items():
        if place not in axes:
            found[place] = _settled(finding, columns[place], has_axes=bool(axes))
    if not _features(found):  # years are then all that there is to measure
        return [_FEATURE if each == _DATES and len(columns[i].known) else each for i, each in enumerate(found)]
    return found


def _features(found: Sequence[Finding]) -> list[int]:
    return [place for place, finding in enumerate(found) if finding.role == Role.FEATURE]


def _row_count(columns: Sequence[Values]) -> int:
    return max(len(column.known) for column in columns)


def _axes(columns: Sequence[Values]) -> list[int]:
    """The columns that are named like coordinates. Alone, y often holds labels, and R calls its row numbers X."""
    named = {(column.heading or "").casefold(): i for i, column in enumerate(columns) if column.is_named(_COORDINATE)}
    if "x" not in named:
        named.pop("y", None)
    elif "y" not in named and _row_count(columns) > FEW_ROWS:
        del named["x"]
    return [*named.values()]


def _at_first_sight(column: Values) -> Finding:
    """What one column shows without the others. A name counts only over values that suit it."""
    is_labels = column.is_named(_LABELS) or column.declared == Role.LABELS
    if column.words.startswith((*RESULTS, LEFT_OUT)):
        return Finding(Role.UNUSED, "a result in this download")
    if 2 * sum(bool(_DATE.fullmatch(cell)) for cell in column.first_cells) > len(column.first_cells):
        return _DATES
    if column.numbers is None:
        return _of_text(column.texts, is_labels)
    known = column.known
    if is_labels and column.is_whole and 2 <= len(column.distinct) <= min(MAX_LABELS, len(known) - 1):
        return _SURE_LABELS
    if column.declared == Role.UNUSED:
        return Finding(Role.UNUSED, "marked as no feature")
    if column.is_named(_ID) and (column.is_whole or not len(known)):
        return _AN_ID
    if 2 * len(known) < len(column.numbers) or not len(known):
        return MOSTLY_MISSING
    if known[0] == known[-1] and known.min() == known.max():
        return CONSTANT
    return _DATES if column.is_named(_CALENDAR) and known.min() >= 1000 else _FEATURE


def _of_text(texts: Ints | None, is_named: bool) -> Finding:
    """Text is labels if its values repeat. Unless it is named so, they must be few and fill half of the rows."""
    if texts is not None:
        sizes = np.bincount(texts + 1)[1:]
        filled, different = int(sizes.sum()), np.count_nonzero(sizes)
        if not filled:
            return Finding(Role.UNUSED, "empty")
        most = MAX_LABELS if is_named else min(_MOST_TEXTS, max(filled // 2, FEW_ROWS))
        if 2 <= different <= min(most, filled - 1) and (is_named or 2 * filled >= len(texts)):
            return _SURE_LABELS
        if different == 1 or 2 * filled < len(texts):
            return Finding(Role.UNUSED, "not numbers")
    return Finding(Role.ROW_NAME, "not numbers")


def _find_unnamed_labels(columns: Sequence[Values], found: list[Finding]) -> None:
    """With no header, labels stand at an end of the row."""
    features = _features(found)
    if len(features) > 1 and found[-2].role == Role.LABELS and found[-1] == _FEATURE and columns[-1].has_codes():
        found[features.pop()] = _SURE_LABELS  # the second of two partitions, as in "0, A, 1"
    coded = [place for place in features if columns[place].repeats(10)]
    ends = [place for place in dict.fromkeys(features[-1:] + features[:1]) if place in coded]
    if len(coded) > len(ends):  # among ratings, only the last can stand out, and only as the sole labels
        ends = [place for place in ends if place == features[-1] and _SURE_LABELS not in found]
    spare = len(features) - (2 if _row_count(columns) <= FEW_ROWS else 1)
    evidence = "it holds a few whole numbers at an end of the row"
    for place in ends[: max(spare, 0)]:
        found[place] = Finding(Role.LABELS, "cluster labels", evidence, Role.LABELS)


def _doubts(columns: Sequence[Values], found: Sequence[Finding]) -> dict[int, Finding]:
    """The features that may be something else. Where most columns look alike, none of those stands out."""
    features = _features(found)
    whole = [place for place in features if columns[place].is_whole]
    if len(features) < 2 or not whole:
        return {}
    has_large = any(columns[place].distinct[0] >= 1000 for place in whole)
    sizes = Counter(columns[place].size for place in features if has_large)
    ratings = _ratings(columns, whole, len(features))
    texts = {place: column for place, column in enumerate(columns) if column.texts is not None}
    doubts: dict[int, Finding] = {}
    is_leading, has_serial = True, False
    for place, column in enumerate(columns):
        if found[place].role == Role.FEATURE and column.is_whole:
            doubt = (
                _as_serial(column, is_leading and not has_serial, len(features) - 1)
                or _as_code_for_text(column, texts)
                or _as_long_code(column, is_leading, sizes)
                or (None if place in ratings else _as_labels(column))
            )
            if doubt:
                doubts[place] = doubt
        finding = doubts.get(place, found[place])
        is_leading &= finding != _FEATURE
        has_serial |= finding == _AN_ID or finding.likely_role == Role.ROW_NAME
    return doubts


def _as_serial(column: Values, is_first: bool, other_features: int) -> Finding | None:
    known, distinct = column.known, column.distinct
    if len(distinct) < len(known):
        return None
    steps = np.diff(known)
    could_count = len(known) > FEW_ROWS or (is_first and len(known) > 2 and other_features > 1)
    if could_count and known[0] in (0, 1) and (steps == 1).all():
        return Finding(Role.ROW_NAME, "row numbers", "it counts the rows", Role.ROW_NAME)
    if is_first and column.is_named(_SERIAL):
        return _AN_ID
    if is_first and len(known) > 2 and (steps > 0).all():
        return _may_be(Role.ROW_NAME, "a serial number or code", "it comes first and rises in every row")
    # Measurements that lie so close together would repeat, as birthdays do in a class.
    room = distinct[-1] - distinct[0] + 1
    if np.log1p(-np.arange(len(known)) / room).sum() < np.log(_CHANCE):
        return _may_be(Role.ROW_NAME, "a serial number or code", "its whole numbers lie close but never repeat")
    return None


def _as_code_for_text(column: Values, others: dict[int, Values]) -> Finding | None:
    if column.numbers is None or not column.repeats(MAX_LABELS):
        return None
    for place, other in others.items():
        if other.texts is None or len({*other.texts[:50]} - {-1}) > len({*column.numbers[:50]}):  # a quick no
            continue
        if (both := (other.texts >= 0) & ~np.isnan(column.numbers)).mean() < 0.5:
            continue
        texts, numbers = other.texts[both], column.numbers[both]
        number_of = np.full(texts.max() + 1, np.nan)
        number_of[texts] = numbers
        if (~np.isnan(number_of)).sum() == len(column.distinct) and (number_of[texts] == numbers).all():
            name = f"“{other.heading[:40]}”" if other.heading else f"column {place + 1}"
            return _may_be(Role.UNUSED, f"a code for {name}", "the two go one to one")
    return None


def _as_long_code(column: Values, is_leading: bool, sizes: Counter[tuple[int, bool]]) -> Finding | None:
    if column.distinct[0] < 1000 or 2 * (sizes[column.size] - 1) > sizes.total() - 1:
        return None
    low, high = (len(f"{value:.0f}") for value in column.distinct[[0, -1]])
    if column.size[1]:
        return _may_be(Role.UNUSED, "a year or batch number", "it hardly varies against its size")
    # Amounts of money are often round, and codes are not.
    if is_leading and low == high >= 5 and (column.distinct % 10).any():
        return _may_be(Role.ROW_NAME, "a serial number or code", f"it comes first and always has {low} digits")
    return None


def _as_labels(column: Values) -> Finding | None:
    if not column.repeats(_MOST_CODES):
        return None
    distinct = column.distinct
    skips_few = distinct[0] in (NOISE, 0, 1) and distinct[-1] <= len(distinct) + 1 <= 8
    if column.has_codes() or (len(column.known) > FEW_ROWS and (skips_few or len(distinct) <= 3)):
        return _may_be(Role.LABELS, "cluster labels or a category", f"it has only {len(distinct)} values")
    return None


def _ratings(columns: Sequence[Values], whole: Sequence[int], feature_count: int) -> set[int]:
    """If most features share a scale, as ratings and pixels do: all but a column at an end that has another."""
    scales = {place: (columns[place].distinct[0], columns[place].distinct[-1]) for place in whole}
    [(usual, _)] = Counter(scales.values()).most_common(1)
    alike = sum(abs(high - usual[1]) <= 1 for _, high in scales.values())
    if alike < feature_count and (alike < 4 or 2 * alike <= feature_count):
        return set()
    numeric = [place for place, column in enumerate(columns) if column.numbers is not None]
    return {place for place in whole if scales[place] == usual or place not in (numeric[0], numeric[-1])}


def _settled(doubt: Finding, column: Values, has_axes: bool) -> Finding:
    if doubt.likely_role != Role.LABELS and column.heading and column.is_named(_SERIAL):
        return _AN_ID
    is_sure = doubt.role == Role.ROW_NAME and (has_axes or column.heading == "")
    return Finding(doubt.role, doubt.kind) if is_sure else doubt
