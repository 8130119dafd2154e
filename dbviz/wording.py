"""Numbers and lists as people read them."""

import math
from collections.abc import Sequence

UNDEFINED = "undefined"


def number(value: float, digits: int = 3) -> str:
    """A length or a sum, to so many significant digits.

    >>> number(1.1), number(-0.04567), number(1234.5), number(2e-9), number(0)
    ('1.10', '−0.0457', '1,234', '2.00e−09', '0')
    """
    if not math.isfinite(value):
        return UNDEFINED
    size = abs(value)
    if size == 0:
        return "0"
    whole = 10 ** (digits - 1) - 0.5 <= size < 1e7
    return (f"{value:,.0f}" if whole else f"{value:#.{digits}g}").replace("-", "−")


def ratio(value: float, decimals: int = 2) -> str:
    """A ratio to fixed decimals, unless that would hide it or pad it.

    >>> ratio(0.8712), ratio(0.0004), ratio(153.2), ratio(math.inf)
    ('0.87', '0.00040', '153', 'undefined')
    """
    if 10 ** (1 - decimals) / 2 <= abs(value) < 100:
        return f"{value:.{decimals}f}".replace("-", "−")
    return number(value, decimals if abs(value) < 1 else decimals + 1)


def index(value: float) -> str:
    return ratio(value, 3) if 0.005 <= abs(value) < 100 else ratio(value)


def told_apart(first: float, second: float) -> tuple[str, str]:
    """Two values, with enough digits to differ if they do.

    >>> told_apart(9.9, 10.63), told_apart(0.9971, 0.9966)
    (('9.90', '10.6'), ('0.9971', '0.9966'))
    """
    digits = next((count for count in range(3, 13) if number(first, count) != number(second, count)), 3)
    return number(first, digits), number(second, digits)


def signed(value: float) -> str:
    """A score from −1 to 1.

    >>> signed(0.5), signed(-0.31), signed(-0.001)
    ('0.50', '−0.31', '0.00')
    """
    return f"{value:z.2f}".replace("-", "−")


def listed(items: Sequence[object], most: int = 6) -> str:
    """
    >>> listed("ABC"), listed("ABCDE", most=3)
    ('A, B and C', 'A, B, C and 2 more')
    """
    most += len(items) == most + 1  # "1 more" is no shorter than the item
    words = [str(item) for item in items[:most]] + ([f"{len(items) - most:,} more"] if len(items) > most else [])
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' if count != 1 else ''}"


def percent(share: float) -> str:
    """
    >>> percent(0.124), percent(0.001), percent(0), percent(0.999)
    ('12%', '<1%', '0%', '>99%')
    """
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def convention(p: float, q: float) -> str:
    """Empty for the usual one.

    >>> convention(float("inf"), 2), convention(2, 1)
    ('p = ∞, q = 2', '')
    """
    return "" if (p, q) == (2, 1) else f"p = {p:g}, q = {q:g}".replace("inf", "∞")
