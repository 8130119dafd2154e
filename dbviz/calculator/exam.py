"""The figures of an exam question: scatters, with centroids or distances. Names are kept, and say what goes where.

field = [header] ([name] number+)+        a name ends in ":" or "=", or starts its line
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, permutations
from typing import NamedTuple

from dbviz.calculator.notation import (
    COMMAS_PART,
    Line,
    LineError,
    Notation,
    Row,
    TwoReadings,
    lines_of,
    only_reading,
    quoted,
    written,
)
from dbviz.datasets.dataset import letter
from dbviz.errors import InputError

_MOST_CLUSTERS = 100
# The "S1" of "S1 = 0.6", or the "d(1, 2)" of "d(1, 2) = 4".
NAME = re.compile(
    r"(?<![\w.])((?:[^\W\d]|^\d)[\w{}-]{0,30}(?:(?: [\w-]{1,20}){1,2}|,\w{1,9}\}?)??(?: ?\([\w, ]{1,45}\))?) ?[=:]"
)
_ROW_NAME = re.compile(r"([^\W\d]\w*+(?: \w++(?=\t)|(?<=[Cc]luster) \w++)?)[ \t,;|]*+(?=[-+.\d(\[])")
_BRACKETED = re.compile(r"[(\[]([^()\[\]]*+)[)\]]")
_SQUARED = re.compile(r"(?:²|\^ ?2|\bvar\w{0,9}(?:\(\w{1,9}\))?) ?[=:]", re.IGNORECASE)
_QUANTITY = re.compile(
    r"(?:ssw|scatter|spread|sigma|centroid|cent(?:er|re)|cluster|mean|mu|[sσμmd]|(?-i:c))"
    r"(?:[ _({]+(?:of )?(?:cluster )?|(?=\d+$|(?-i:[A-Z])$))(\w+)[)}]?",
    re.IGNORECASE,
)
_DISTANCE_WORDS = ("", "m", "d", "ssb", "dist", "distance", "separation")


@dataclass(frozen=True)
class Figures:
    """Sequences have one entry a cluster."""

    names: tuple[str, ...]
    scatter: Row
    centroids: tuple[Row, ...] | None
    separation: tuple[Row, ...] | None


class _Entry(NamedTuple):
    line: Line
    name: str
    values: Row


def read_figures(scatter: str, centroids: str = "", separation: str = "") -> Figures:
    """A blank text counts as not given."""
    if _SQUARED.search(f"{scatter}\n{separation}"):
        raise InputError("The index uses scatters and distances, not their squares. Type the square roots.")
    centres, gaps = lines_of(centroids), lines_of(separation)
    if bool(centres) == bool(gaps):
        raise InputError("Give either the centroids or the distances between them, and leave the other box empty.")
    has_origin = re.search(r"(?m)(?:^|[=:]) *0,0 *$", centroids)  # nobody writes the number 0 so

    def read(notation: Notation) -> Figures:
        with _box("Scatters"):
            names, values = _scatters(_entries(lines_of(scatter), notation))
        if centres:
            with _box("Centroids"):
                names, rows = _centroids(centres, COMMAS_PART if has_origin else notation, names)
            return Figures(_lettered(names), values, rows, None)
        with _box("Distances"):
            names, rows = _distances(gaps, notation, names)
        return Figures(_lettered(names), values, None, rows)

    is_checked = not re.search(r"(?m)^[^(]*?\d,\d", centroids[:10_000])  # by the count of the scatters
    return only_reading(read, f"{scatter}\n{centroids}\n{separation}", _differ, is_checked)


@contextmanager
def _box(title: str) -> Iterator[None]:
    try:
        yield
    except LineError as error:
        error.args = (f"{title}, l{str(error)[1:]}",)
        raise


def _entries(lines: Sequence[Line], notation: Notation) -> list[_Entry]:
    entries = []
    for line in lines:
        parts = NAME.split(line.text.strip("|\t "))
        if len(parts) == 1 and (leading := _ROW_NAME.match(parts[0])):
            parts = ["", leading[1], parts[0][leading.end() :]]
        if len(parts) > 1 and parts[0].strip(" {"):
            raise LineError(line, "some of its numbers have names and some have none. Name them all, as in “S1 = 0.6”.")
        for name, text in zip(parts[1::2], parts[2::2], strict=True) if len(parts) > 1 else [("", parts[0])]:
            text = re.sub(r"[{}]|\band $", "", text)
            rows = [notation.point(inside, line) for inside in _BRACKETED.findall(text)]
            if rows and (stray := _BRACKETED.sub("", text).strip(" \t,;()[]")):
                raise LineError(line, f"{quoted(stray)} lies outside the brackets. Put every row in brackets, or none.")
            is_rows = len(lines) == 1 and not name and re.search(r"\d,? [-.\d]", text)  # 1 0; 7 2
            rows = rows or [notation.row(row, line) for row in (text.strip(" ;").split(";") if is_rows else [text])]
            entries += [_Entry(line, name, row) for row in rows]
    if any(entry.name for entry in entries) and (bare := [entry for entry in entries if not entry.name]):
        raise LineError(bare[0].line, "it has no name, and other lines do. Name them all, or none.")
    return entries


def _cluster(name: str) -> str:
    """
    >>> [_cluster(name) for name in ("SSW1", "mu2", "c_B", "SB", "S(Red)", "Cluster 2", "C2", "Setosa", "D")]
    ['1', '2', 'B', 'B', 'Red', '2', 'C2', 'Setosa', 'D']
    """
    return found[1] if (found := _QUANTITY.fullmatch(name)) else name


def _key(name: str) -> str:
    return re.sub(r"^c(?=\d+$|[a-z]$)|[\W_]", "", name.casefold())


def _lettered(names: Sequence[str]) -> tuple[str, ...]:
    return tuple(name or letter(place) for place, name in enumerate(names))


def _aliases(names: Sequence[str]) -> list[set[str]]:
    """What each cluster may be called. Clusters that come as A, B, C or 1, 2, 3, or unnamed, answer to both."""
    places = [{str(place + 1), letter(place).casefold()} for place in range(len(names))]
    if all(not name or _key(name) in own for name, own in zip(names, places, strict=True)):
        return places
    return [{_key(name)} for name in names]


def _scatters(entries: Sequence[_Entry]) -> tuple[list[str], Row]:
    if len(entries) > 1 and (several := [entry for entry in entries if len(entry.values) > 1]):
        raise LineError(several[0].line, "a cluster has one scatter. Write “0.6, 1”, or “S1 = 0.6, S2 = 1”.")
    values = tuple(value for entry in entries for value in entry.values)
    if not 2 <= len(values) <= _MOST_CLUSTERS:
        raise InputError(f"Give one scatter for each of 2 to {_MOST_CLUSTERS} clusters, as in “0.6, 1”.")
    names = [_cluster(entry.name) for entry in entries] if len(entries) > 1 else [""] * len(values)
    for place, name in enumerate(names):
        if name and (_key(name) in map(_key, names[:place]) or name in ("k", "n")):
            raise LineError(entries[place].line, f"{quoted(name)} is not a new cluster. Give each one scatter.")
    return names, values


def _order(given: Sequence[str], names: Sequence[str], line: Line) -> tuple[list[str], list[int]]:
    """The clusters' names, and where each comes among the `given` ones."""
    given = [*map(_cluster, given)]
    if not all(given) or not all(names):
        known = given if all(given) else names
        keys = [_key(name).zfill(9) for name in known]
        if all(known) and all(re.fullmatch(r"\d+|0+[a-z]", key) for key in keys) and keys != sorted(set(keys)):
            typed, in_order = ", ".join(known), ", ".join(sorted(known, key=lambda name: _key(name).zfill(9)))
            raise TwoReadings(line, f"in the order {typed}", in_order, "Name the clusters in both boxes.")
        return list(known), list(range(len(names)))
    keys = [*map(_key, given)]
    places = [[place for place, key in enumerate(keys) if key in own] for own in _aliases(names)]
    if any(len(found) != 1 for found in places):
        raise LineError(line, f"use the names that the scatters have, once each: {', '.join(names)}.")
    return list(names), [found[0] for found in places]


def _headed(lines: Sequence[Line]) -> tuple[list[str], Sequence[Line]]:
    """The first line's names, if it is only names, and the other lines."""
    cells = re.split(r" ?[\t,;|] ?" if re.search("[\t,;|]", lines[0].text) else " ", lines[0].text.strip("\t,;| "))
    if len(lines) > 1 and all(re.fullmatch(r"[^\W\d][\w ]*", cell) for cell in cells):
        return cells, lines[1:]
    return [], lines


def _centroids(lines: Sequence[Line], notation: Notation, names: list[str]) -> tuple[list[str], tuple[Row, ...]]:
    header, body = _headed(lines)
    entries, k = _entries(body, notation), len(names)
    if len(entries) == 1 and "(" not in entries[0].line.text:
        entries = [_Entry(entries[0].line, "", (value,)) for value in entries[0].values]
    line, name, first = entries[0]
    if [entry.name.casefold() for entry in entries[:2]] == ["x", "y"] and _key(names[0]) != "x":
        raise LineError(line, "type one centroid a line, not one coordinate a line, as in “(0, 2)”.")
    if len(entries) != k:
        raise LineError(line, f"{k} scatters need {k} centroids, not {len(entries)}. Write each as “(0, 2)”.")
    for entry in entries:
        if len(entry.values) != len(first):
            raise LineError(
                entry.line, f"the centroids differ in length: {len(first)} and {len(entry.values)} numbers."
            )
    if header and (
        len(header) != len(first) + bool(name) or any(re.match("s$|scatter|ssw|n$|size", _key(cell)) for cell in header)
    ):
        raise LineError(lines[0], "it is no centroid, and does not name just the coordinates below it.")
    is_counted = [entry.values[0] for entry in entries] == list(range(1, k + 1))
    if is_counted and len(first) > 1 and not name and not _BRACKETED.search(line.text) and header[:1] != ["x"]:
        advice = "Put each centroid in brackets."
        raise TwoReadings(line, f"centroid 1, at {written(first[1:])}", f"the centroid {written(first)}", advice)
    given = [entry.name for entry in entries]
    names, places = _order(given if len(set(given)) > 1 else [""] * k, names, line)
    return names, tuple(entries[place].values for place in places)


def _distances(lines: Sequence[Line], notation: Notation, names: list[str]) -> tuple[list[str], tuple[Row, ...]]:
    header, body = _headed(lines)
    entries, k = _entries(body, notation), len(names)
    line, given = lines[0], [entry.name for entry in entries]
    is_lone = len(entries) == 1 and _key(given[0]).removesuffix("s") in _DISTANCE_WORDS
    if all(given) and not is_lone and not header and all(len(entry.values) == 1 for entry in entries):
        return _by_pair(entries, names)
    table = _table([entry.values for entry in entries], k, line)
    columns = header[-k:] if header else given if len(given) == k and len(set(given)) > 1 else [""] * k
    if len(columns) != k or len(header) > k + 1:
        raise LineError(line, f"name each of the {k} clusters above the table, or none.")
    names, places = _order(columns, names, line)
    if all(given) and len(set(given)) > 1:  # a triangle with no diagonal lacks its first row or its last
        skipped = len(given) < k and len(entries[0].values) == 1
        own = [aliases for _, aliases in sorted(zip(places, _aliases(names), strict=True))][skipped:]
        for entry, aliases in zip(entries, own, strict=False):
            if _key(_cluster(entry.name)) not in aliases:
                raise LineError(entry.line, "the rows must come in the same order as the columns, or the scatters.")
    return names, tuple(tuple(table[i][j] for j in places) for i in places)


def _table(rows: Sequence[Row], k: int, line: Line) -> Sequence[Sequence[Fraction]]:
    """The full k × k table, from itself or from either triangle, with or without the diagonal."""
    shape = [len(row) for row in rows]
    if shape == [k] * k:
        return rows
    upper = list(combinations(range(k), 2))
    triangles = {
        (*range(k - 1, 0, -1),): upper,
        (*range(1, k),): sorted(upper, key=lambda pair: pair[::-1]),
        (*range(k, 0, -1),): sorted([*upper, *((i, i) for i in range(k))]),
        (*range(1, k + 1),): sorted([*upper, *((i, i) for i in range(k))], key=lambda pair: pair[::-1]),
    }
    # Three distances come in the same order from either triangle; a longer flat list would not.
    cells = upper if k == 3 and sum(shape) == 3 else triangles.get(tuple(shape))
    if cells is None:
        raise LineError(
            line, f"for {k} clusters, type the {k} × {k} table of distances or one triangle, one row a line."
        )
    matrix = [[Fraction(0)] * k for _ in range(k)]
    for (i, j), value in zip(cells, (value for row in rows for value in row), strict=True):
        matrix[i][j] = matrix[j][i] = value
    return matrix


def _by_pair(entries: Sequence[_Entry], names: list[str]) -> tuple[list[str], tuple[Row, ...]]:
    """The table from distances that each name their pair, in any order."""
    spellings: dict[str, set[frozenset[int]]] = {}
    for (i, firsts), (j, seconds) in permutations(enumerate(_aliases(names)), 2):
        for spelling in (
            f"{c}{a}{mark}{c}{b}" for a in firsts for b in seconds for mark in ("", ",") for c in ("", "c")
        ):
            spellings.setdefault(spelling, set()).add(frozenset((i, j)))
    given: dict[frozenset[int], Fraction] = {}
    for line, name, (value,) in entries:
        spelt = ",".join(re.findall(r"[^\W_]+", name.casefold()))
        pairs = {pair for word in _DISTANCE_WORDS for pair in spellings.get(spelt.removeprefix(word).lstrip(","), ())}
        if len(pairs) != 1:
            a, b = _lettered(names)[:2]
            raise LineError(line, f"{quoted(name)} names no two of the clusters. Write a pair as “d({a}, {b}) = 4”.")
        if given.setdefault(pairs.pop(), value) != value:
            raise LineError(line, f"{quoted(name)} repeats a pair with another distance.")
    clusters = range(len(names))
    if not any(names) and re.search(r"\d", entries[0].name):
        names = [str(place + 1) for place in clusters]
    for i, j in combinations(clusters, 2):
        if frozenset((i, j)) not in given:
            raise InputError(
                f"The distance between clusters {_lettered(names)[i]} and {_lettered(names)[j]} is missing."
            )
    return names, tuple(tuple(given.get(frozenset((i, j)), Fraction(0)) for j in clusters) for i in clusters)


def _differ(first: Figures, second: Figures) -> InputError:
    def shown(figures: Figures) -> str:
        rows = ", ".join(map(written, (figures.centroids or figures.separation or ())[:4]))
        kind = "centroids" if figures.centroids else "distances"
        return f"the scatters {written(figures.scatter[:4])} with {kind} {rows}"

    return InputError(
        f"This could be {shown(first)}, or {shown(second)}. "
        "Write decimals with a point, and put a space after each comma between numbers."
    )
