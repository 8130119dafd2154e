"""The figures of an exam question, typed with or without their names. Names that contradict the order are refused."""

import re
from fractions import Fraction
from itertools import combinations

from dbviz.calculator.typed import NAME, Rows, parse_centroids, parse_distances, parse_rows, parse_scatters
from dbviz.errors import InputError

_ONE = re.compile(r"[^\W\d]*+ ?\(?(\d{1,4})\)?|(?:cluster ?|[scmdσμ]|\w*_|\w*(?=\())?\(?([a-z])\)?")
_SQUARED = re.compile(r"(?:²|\^ ?2|\bvar\w{0,9}(?:\(\w{1,9}\))?) ?[=:]", re.IGNORECASE)
_SUBSCRIPTS = str.maketrans("₀₁₂₃₄₅₆₇₈₉µ", "0123456789μ")
_PAIR = re.compile(r"\w*\((\w+), ?(\w+)\)|(?:[md]_?)?([^\W_])([^\W_])")
_HEADINGS = re.compile(r"\s*((?:[^\W\d]\w*+[ \t,;]*+)++)\n")


def parse_summary(
    scatter: str, centroids: str = "", separation: str = ""
) -> tuple[list[Fraction], Rows | None, Rows | None]:
    """The first three arguments of `solve_summary`. A blank text counts as not given."""
    if _SQUARED.search(f"{scatter}\n{separation}"):
        raise InputError("The index uses scatters and distances, not their squares. Type the square roots.")
    if re.search(r"(?m)^ *x ?[=:].*\n *y ?[=:]", centroids):
        raise InputError("Type one centroid a line, not one coordinate a line.")
    scatter, centroids, separation = (text.translate(_SUBSCRIPTS) for text in (scatter, centroids, separation))
    scatters = parse_scatters(scatter)
    if (k := len(scatters)) < 2:
        raise InputError("Give one scatter for each of at least 2 clusters.")
    order = _ordered(NAME.findall(scatter), k, "scatters", [])
    centres = parse_centroids(centroids) if centroids.strip() else None
    _ordered(NAME.findall(centroids), k, "centroids", order)
    return scatters, centres, _distances(separation, k, order) if separation.strip() else None


def _cluster(name: str) -> str:
    """
    >>> [_cluster(name) for name in ("mu2", "c_B", "B", "Cluster 2", "Setosa")]
    ['2', '2', '2', '2', 'setosa']
    """
    if not (short := _ONE.fullmatch(name.casefold())):
        return name.casefold()
    return str(int(short[1]) if short[1] else ord(short[2]) - ord("a") + 1)


def _ordered(names: list[str], k: int, what: str, expected: list[str]) -> list[str]:
    """The clusters that these names stand for, if there is one each. Solutions call them A, B, C by position."""
    clusters = [*map(_cluster, names)]
    if len(clusters) != k or len(set(clusters)) != k:
        return expected
    if all(map(str.isdecimal, clusters)) and clusters != sorted(clusters, key=int):
        raise InputError(f"The {what} come as {', '.join(names[:6])}. Type them in the order of their names.")
    if expected and clusters != expected:
        raise InputError(f"Give the {what} the same names as the scatters, in the same order.")
    return clusters


def _distances(text: str, k: int, order: list[str]) -> Rows:
    if headings := _HEADINGS.match(text[:500]):
        order = _ordered(re.findall(r"\w+", headings[1])[-k:], k, "distances", order)
        text = re.sub(r"(?m)^[ \t]*([^\W\d]\w*)[ \t,;:]+", r"\1: ", text[headings.end() :])
    values, names = [value for row in parse_rows(text, "distances") for value in row], NAME.findall(text)
    if len(names) != len(values) or k == 2:
        _ordered(names, len(names), "rows of distances", order if len(names) == k else [])
        return parse_distances(text, k)
    return _by_pair(names, values, order or [str(number + 1) for number in range(k)])


def _by_pair(names: list[str], values: list[Fraction], order: list[str]) -> Rows:
    """The table from distances that each name their pair, in any order."""
    given: dict[frozenset[str], Fraction] = {}
    for name, value in zip(names, values, strict=True):
        parts = _PAIR.fullmatch(name.casefold())
        pair = frozenset(_cluster(part) for part in parts.groups() if part) if parts else frozenset()
        if len(pair.intersection(order)) != 2:
            raise InputError(f"“{name}” names no two of the clusters. Write a pair as M12, AB or d(1, 2).")
        if given.setdefault(pair, value) != value:
            raise InputError(f"“{name}” repeats a pair with another distance.")
    for (i, first), (j, second) in combinations(enumerate(order, start=1), 2):
        if frozenset((first, second)) not in given:
            raise InputError(f"The distance between clusters {i} and {j} is missing.")
    return [[given.get(frozenset((first, second)), Fraction(0)) for second in order] for first in order]
