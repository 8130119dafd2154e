"""Parts of notices, kept short whatever the table holds."""

from collections.abc import Sequence

from dbviz.arrays import Ints

SHOWN = 8


def quoted(text: str) -> str:
    text = " ".join(text[:200].split())
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def listed(items: Sequence[str], total: int = 0) -> str:
    """
    >>> listed(["a", "b", "c"]), listed(["a"], total=5)
    ('a, b and c', 'a and 4 more')
    """
    shown = list(items[:SHOWN])
    if (more := max(total, len(items)) - len(shown)) > 0:
        shown.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def named(names: Sequence[str]) -> str:
    return listed([quoted(name) for name in names[:SHOWN]], len(names))


def on_lines(lines: Ints, cells: Sequence[str] = ()) -> str:
    """Name lines by number, each with its cell if it has one."""
    places = [str(line) for line in lines[:SHOWN]]
    for position, cell in enumerate(cells[:SHOWN]):
        places[position] += f" ({quoted(cell)})" if cell else ""
    return f"line{'s' * (len(lines) > 1)} {listed(places, len(lines))}"
