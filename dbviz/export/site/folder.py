"""Writing a site into a folder that may hold other files, which are never changed."""

import hashlib
from contextlib import suppress
from pathlib import Path

from dbviz.errors import InputError

_LIST = "dbviz/written.txt"  # a checksum and a path on each line


def _line(name: str, data: bytes) -> str:
    return f"{hashlib.sha256(data).hexdigest()}  {name}"


def write(folder: Path, files: dict[str, bytes]) -> None:
    """A file counts as dbviz's only while it is as dbviz wrote it."""
    listing = folder / _LIST
    before = set(listing.read_text(encoding="utf-8").splitlines()) if listing.is_file() else set()
    now = {_line(name, data) for name, data in files.items()}
    named = {line.partition("  ")[2] for line in before | now}
    present = {name for name in named if (folder / name).is_file() and ".." not in name and not Path(name).anchor}
    known = before | now
    ours = {name for name in present if _line(name, (folder / name).read_bytes()) in known}
    if theirs := sorted(present & files.keys() - ours):
        raise InputError(
            f"{folder / theirs[0]} is not as dbviz wrote it, so nothing was changed. Move it, or choose another folder."
        )
    listing.parent.mkdir(parents=True, exist_ok=True)
    listing.write_text("\n".join(sorted(known)), encoding="utf-8")  # first, in case the rest is cut short
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    for name in ours - files.keys():
        (folder / name).unlink()
        with suppress(OSError):  # a folder that still holds something stays
            for parent in Path(name).parents[:-1]:
                (folder / parent).rmdir()
    listing.write_text("\n".join(sorted(now)), encoding="utf-8")
