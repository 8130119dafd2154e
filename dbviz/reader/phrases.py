"""Parts of notices, kept short whatever the table holds."""

from collections.abc import Sequence

from dbviz.arrays import Ints
from dbviz.wording import listed

SHOWN = 8


def quoted(text: str) -> str:
    text = " ".join(text[:200].split())
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def named(names: Sequence[str]) -> str:
    return listed([quoted(name) for name in names], SHOWN)


def on_lines(lines: Ints, cells: Sequence[str] = ()) -> str:
    """Name lines by number, each with its cell if it has one."""
    places = [f"{line} ({quoted(cell)})" if cell else line for line, cell in zip(lines, cells, strict=False)]
    return f"line{'s' * (len(lines) > 1)} {listed([*places, *lines[len(places) :].tolist()], SHOWN)}"
