"""Small problems for the calculator, written as a person would type them."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Example:
    title: str
    kind: Literal["points", "summary", "calinski_harabasz"]
    # points: "points", as CSV whose last columns, "first" and "second" or just "cluster", hold labels
    # summary: "scatter", with "centroids" or "separation"
    # calinski_harabasz: "n", "k", "between" and "within"
    inputs: dict[str, str]


def _points(title: str, header: str, rows: str) -> Example:
    return Example(title, "points", {"points": "\n".join([header, *rows.split()])})


def _variance(n: int, k: int, between: int, within: int) -> Example:
    inputs = {"n": str(n), "k": str(k), "between": str(between), "within": str(within)}
    return Example(f"CH from n = {n}, k = {k}, B = {between}, W = {within}", "calinski_harabasz", inputs)


EXAMPLES = (
    _points("Six points in two clusters", "x,cluster", "0,A 2,A 4,A 6,B 8,B 10,B"),
    _points("Six points in three clusters", "x,cluster", "0,A 2,A 4,B 6,B 8,C 10,C"),
    _points("Two clusters or three?", "x,first,second", "0,A,A 2,A,A 4,A,B 6,B,B 8,B,C 10,B,C"),
    _points("A one-point cluster wins", "x,first,second", "0,A,A 2,A,A 4,A,A 6,B,A 8,B,A 10,B,B"),
    _points("Three corners", "x,y,cluster", "0,0,A 2,0,A 6,0,B 8,0,B 0,8,C 2,8,C"),
    _points("Two pairs", "x,cluster", "0,A 2,A 10,B 12,B"),
    _points("Two pairs, far from the origin", "x,cluster", "1700000000,A 1700000002,A 1700000010,B 1700000012,B"),
    _points("Two pairs, in tiny units", "x,cluster", "0,A 2e-9,A 10e-9,B 12e-9,B"),
    _points("A shared centroid", "x,cluster", "-1,A 1,A -5,B 5,B"),
    _points("Two noise points", "x,cluster", "0,0 1,0 2,0 10,1 11,1 12,1 -30,-1 40,-1"),
    _points("A pair and a lone point", "x,cluster", "0,A 2,A 10,B"),
    Example("Two scatters and a distance", "summary", {"scatter": "0.6, 1.0", "separation": "8"}),
    Example("Three scatters with centroids", "summary", {"scatter": "1, 1, 1", "centroids": "0, 5, 10"}),
    _variance(8, 2, 72, 24),
    _variance(12, 3, 90, 30),
    _variance(12, 2, 80, 40),
)
