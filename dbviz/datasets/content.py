"""Finding the files that a teacher can edit, and loading those that work."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Generic, TypeVar

from dbviz.schema import fault

Item = TypeVar("Item")


@dataclass(frozen=True)
class Catalogue(Generic[Item]):
    items: dict[str, Item]  # by file name, without its ending
    faults: list[str]


published: dict[str, Catalogue[Any]] = {}  # by pattern; a published site brings these, and has no folders


def catalogue(bundled: Path, own: Path | None, pattern: str, parse: Callable[[str], Item]) -> Catalogue[Item]:
    """Load the bundled files, then the teacher's, which replace any of the same name."""
    if pattern in published:
        return published[pattern]
    folders = [bundled, own, own / bundled.name] if own else [bundled]
    found: Catalogue[Item] = Catalogue({}, [])
    for folder in folders:
        for path in sorted(folder.glob(pattern)):
            if path.name.startswith(".") or path.stem.upper() == "README":
                continue
            try:
                found.items[path.stem] = _load(path, path.stat().st_mtime_ns, parse)
            except (OSError, ValueError) as error:
                found.faults.append(f"{path.name} was not loaded. {fault(error)}")
    return found


@lru_cache(maxsize=256)
def _load(path: Path, _changed: int, parse: Callable[[str], Item]) -> Item:
    return parse(path.read_text(encoding="utf-8-sig"))
