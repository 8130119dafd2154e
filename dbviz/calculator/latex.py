"""Numbers in LaTeX: exact where that is true and legible, and marked as approximate where not."""

import math
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from dbviz.calculator.markdown import display
from dbviz.indices.reference import Number, Vector

MOST_TERMS = 6


def tex(value: Number, digits: int = 4) -> str:
    r"""
    >>> print(tex(Fraction(3, 5)), tex(Fraction(-4, 9)), tex(2**0.5), tex(2.5e-9))
    0.6 -\frac{4}{9} 1.414 2.5 \times 10^{-9}
    """
    return _decimal(value) or _fraction(value) or _rounded(value, digits)


def is_exact(value: Number) -> bool:
    """Whether `tex` writes this value with nothing lost."""
    return bool(_decimal(value) or _fraction(value))


def result(value: Number) -> str:
    r"""The end of an equation.

    >>> print(result(Fraction(4, 9)), result(Fraction(2, 5)), result(0.4), sep="; ")
    = \frac{4}{9} \approx 0.4444; = \frac{2}{5} = 0.4; \approx 0.4
    """
    decimal, fraction = _decimal(value), _fraction(value)
    ending = f"= {decimal}" if decimal else rf"\approx {_rounded(value)}"
    return f"= {fraction} {ending}" if fraction and (not decimal or -1 < value < 1) else ending


def inline(value: Number) -> str:
    """A value standing alone, in a sentence or a table cell."""
    if value == math.inf:
        return "undefined"
    return f"${tex(value)}$" if is_exact(value) else rf"$\approx {tex(value)}$"


def equation(symbol: str, working: str, operands: Vector, value: Number) -> str:
    """symbol = working = value, where `operands` are the numbers that appear in the working."""
    if all(map(is_exact, operands)):
        return display(f"{symbol} = {working} {result(value)}")
    exactly = rf", \quad \text{{exactly }} {_fraction(value) or tex(value)}" if is_exact(value) else ""
    return display(rf"{symbol} \approx {working} \approx {_rounded(value)}{exactly}")


def relation(values: Vector) -> str:
    return "=" if all(map(is_exact, values[:MOST_TERMS])) else r"\approx"


def digits_for(terms: Vector, total: Number) -> int:
    """Enough significant digits that terms which nearly cancel still come to their total."""
    largest = max(max(value, -value) for value in terms)
    return 4 + min(13, max(0, round(math.log10(largest) - math.log10(max(total, -total))))) if total and largest else 4


def plain(value: Number) -> str:
    """The end of an equation as plain text, always with its decimal.

    >>> plain(Fraction(4, 9)), plain(Fraction(1, 5)), plain(Fraction(27, 2)), plain(2**0.5)
    ('= 4/9 ≈ 0.444444', '= 1/5 = 0.2', '= 13.5', '≈ 1.41421')
    """
    ending = f"= {_decimal(value)}" if _decimal(value) else f"≈ {_as_decimal(value):.6g}"
    return f"= {value} {ending}" if _fraction(value) and (not _decimal(value) or value < 1) else ending


def abridged(items: Sequence[Any], write: Callable[[Any], str], joint: str = " + ", count: int = 0) -> str:
    """Join the items, or only the first few if there are many. `count` says how many there really are."""
    if max(count, len(items)) <= MOST_TERMS:
        return joint.join(map(write, items))
    return joint.join([*map(write, items[:3]), r"\cdots"])


def term(value: Number, digits: int = 4) -> str:
    """A value that can follow an operator or carry a power."""
    written = tex(value, digits)
    return rf"\left({written}\right)" if value < 0 or r"\times" in written else written


def power(value: Number, exponent: str) -> str:
    base = tex(value) if tex(value).replace(".", "").isdigit() else rf"\left({tex(value)}\right)"
    return f"{base}^{{{exponent}}}"


def frac(top: object, bottom: object) -> str:
    return rf"\frac{{{top}}}{{{bottom}}}"


def vector(values: Vector, digits: int = 4) -> str:
    inside = abridged(values, lambda value: tex(value, digits), ", ")
    return inside if len(values) == 1 else rf"\left({inside}\right)"


def _decimal(value: Number) -> str:
    if isinstance(value, Fraction) and 10**6 % value.denominator == 0 and abs(value) < 10**16:
        return f"{Decimal(value.numerator) / value.denominator:f}"
    return ""


def _fraction(value: Number) -> str:
    if isinstance(value, Fraction) and 1 < value.denominator < 10**4 and abs(value.numerator) < 10**5:
        return ("-" if value < 0 else "") + frac(abs(value.numerator), value.denominator)
    return ""


def _as_decimal(value: Number) -> Decimal:
    exact = Fraction(value)  # a Fraction can lie beyond the range of floats
    return Decimal(exact.numerator) / exact.denominator


def _rounded(value: Number, digits: int = 4) -> str:
    if value == math.inf:
        return r"\infty"
    decimal = _as_decimal(value)
    size = decimal.adjusted()
    if -4 <= size < 13:  # far from the origin, the last digits are the ones that matter
        return f"{decimal:.{max(2, digits - 1 - size)}f}".rstrip("0").rstrip(".")
    leading, _, exponent = f"{decimal:.{digits - 1}e}".partition("e")
    return rf"{leading.rstrip('0').rstrip('.')} \times 10^{{{int(exponent)}}}"
