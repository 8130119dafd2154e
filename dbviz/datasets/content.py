"""Finding the files that a teacher can edit, and loading those that work."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

from dbviz.schema import fault

Item = TypeVar("Item")


@dataclass(frozen=True)
class Catalogue(Generic[Item]):
    items: dict[str, Item]  # by file name, without its ending
    faults: list[str]


# By folder name. A published site has no folders and brings these, as they were when publishing began.
published: dict[str, Catalogue[Any]] = {}
_loaded: dict[tuple[str, Path | None], tuple[int, Any]] = {}  # each file's time of change, and what it held then


def catalogue(bundled: Path, own: Path | None, ending: str, parse: Callable[[str], Item]) -> Catalogue[Item]:
    """Load the bundled files, then the teacher's, which replace any of the same name."""
    if bundled.name in published:
        return published[bundled.name]
    found: Catalogue[Item] = Catalogue({}, [])
    for folder in [bundled, own, own / bundled.name] if own else [bundled]:
        for file in _files(folder, ending):
            try:
                key, changed = (file.path, own), file.stat().st_mtime_ns
                if key not in _loaded or _loaded[key][0] != changed:
                    _loaded[key] = changed, parse(Path(file).read_text(encoding="utf-8-sig"))
                found.items[file.name.removesuffix(ending)] = _loaded[key][1]
            except (OSError, ValueError) as error:
                found.faults.append(f"{file.name} was not loaded. {fault(error)}")
    return found


def _files(folder: Path, ending: str) -> list[os.DirEntry[str]]:
    """In order of name. Every run of a page comes here, and ``Path.glob`` takes several times as long."""
    try:
        files = sorted(os.scandir(folder), key=lambda file: file.name)
    except OSError:  # a teacher need not have this folder
        return []
    skipped = (".", "readme.")
    return [file for file in files if file.name.endswith(ending) and not file.name.lower().startswith(skipped)]
