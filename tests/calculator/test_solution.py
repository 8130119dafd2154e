import re
from fractions import Fraction

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris, load_wine

from dbviz.calculator.exam import parse_summary
from dbviz.calculator.examples import EXAMPLES
from dbviz.calculator.solution import compare_partitions, solve_calinski_harabasz, solve_points, solve_summary
from dbviz.calculator.typed import parse_number
from dbviz.errors import InputError
from dbviz.export.html import markdown_to_html

LINE = [0, 2, 4, 6, 8, 10]
ANSWERS = [
    r"\frac{4}{9}", "= 16", "disagree", r"\frac{2}{5}", r"\frac{11}{36}", "= 50", "= 50", r"\frac{1}{5}",
    "**undefined**", r"\frac{2}{15}", "flatters", "= 0.2", "= 0.4", "= 18", "= 13.5", "= 20",
]  # fmt: skip


def assert_typesets(markdown):
    page = markdown_to_html(markdown)
    assert "<math" in page
    assert not re.search(r"[\\$]|<code>|\bnan\b|\binf\b", page)


def solve(example):
    if example.kind == "summary":
        return solve_summary(*parse_summary(**example.inputs))
    if example.kind == "calinski_harabasz":
        return solve_calinski_harabasz(**{name: parse_number(text) for name, text in example.inputs.items()})
    header, *rows = (line.split(",") for line in example.inputs["points"].splitlines())
    width = len({"x", "y"} & set(header))
    points = [list(map(parse_number, row[:width])) for row in rows]
    labelings = list(zip(*(row[width:] for row in rows), strict=True))
    return (solve_points if len(labelings) == 1 else compare_partitions)(points, *labelings)


@pytest.mark.parametrize(("example", "answer"), list(zip(EXAMPLES, ANSWERS, strict=True)))
def test_examples(example, answer):
    assert answer in solve(example)
    assert_typesets(solve(example))


@pytest.mark.parametrize(("p", "q"), [(2, 1), (1, 2), (np.inf, 3), (2.5, 1.5)])
@pytest.mark.parametrize("load", [load_iris, load_digits])
def test_real_data_is_abridged(load, p, q):
    solution = solve_points(*load(return_X_y=True), p, q)
    assert_typesets(solution)
    assert r"\cdots" in solution and "which agrees" in solution
    assert len(solution) < 12_000


@pytest.mark.parametrize("unit", [1e-200, 1e200, np.pi * 1e-200, np.pi * 1e200, -np.pi, 0])
def test_extreme_values_typeset(unit):
    assert_typesets(solve_points(np.array(LINE) * unit, list("aaabbb")))


def test_fractions_come_only_from_exact_input():
    assert r"\frac{4}{9}" in solve_points([0, 0.2, 0.4, 0.6, 0.8, 1.0], list("aaabbb"))
    assert r"\frac{4}{9}" in solve_points([Fraction(x, 7) for x in LINE], list("aaabbb"))
    assert r"\frac{4}{9}" not in solve_points([x / 7 for x in LINE], list("aaabbb"))


def test_the_answer_comes_first():
    opening = solve_points([0, 2, 10, 12], list("aabb")).split("#")[0]
    assert r"Davies–Bouldin: $\frac{1}{5} = 0.2$. Calinski–Harabasz: $50$." in opening


def test_ties_are_named():
    assert "| a (tied with c) |" in solve_points(LINE, list("aabbcc"))
    assert compare_partitions(LINE, list("aaabbb"), list("bbbaaa")).count("Neither") == 3


def test_labels_stay_text():
    solution = solve_points(LINE, ["$x$ <b>"] * 3 + ["`a`|b\n*c*"] * 3)
    page = markdown_to_html(solution)
    assert "<code>$x$ &lt;b&gt;</code>" in page
    assert "<code>`a`</code>|<code>b *c*</code>" in page
    assert r"S_{\text{A}}" in solution


@pytest.mark.parametrize("given", [(8, 1, 1, 1), (3, 3, 1, 1), (8.5, 2, 1, 1), (8, 2, -1, 1), (8, 2, np.nan, 1)])
def test_impossible_sums_of_squares(given):
    with pytest.raises(InputError):
        solve_calinski_harabasz(*given)


def test_a_mean_of_zero_is_not_shown_as_rounding_error():
    points, labels = load_wine(return_X_y=True)
    assert "10^{-1" not in solve_points((points - points.mean(axis=0)) / points.std(axis=0), labels)
