"""Small pieces of Markdown that are safe around people's own text."""

import re
from collections.abc import Iterable, Sequence


def literal(text: object) -> str:
    """Text that shows as typed, on one line, in a paragraph or a table cell.

    >>> print(literal("$5 *each*"), literal("a|b"))
    `$5 *each*` `a`\\|`b`
    """
    # Inside a code span an escaped pipe is right only in tables; between two spans it is right everywhere.
    pieces = re.sub(r"[\s\x00-\x1f]", " ", str(text) or " ").split("|")
    return r"\|".join(map(_code_span, pieces))


def _code_span(text: str) -> str:
    if not text:
        return ""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    pad = " " if text.strip() and text != text.strip("` ") else ""
    return f"{fence}{pad}{text}{pad}{fence}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [header, [":--", *[":-:"] * (len(header) - 1)], *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def display(formula: str) -> str:
    return f"$$\n{formula}\n$$"


def heading(title: str) -> str:
    return f"#### {title}"


def joined(blocks: Iterable[str]) -> str:
    return "\n\n".join(block.rstrip("\n") for block in blocks if block) + "\n"
