"""A different worksheet for each student, and one table of answers."""

import csv
import secrets
from collections.abc import Sequence
from pathlib import Path

from dbviz.errors import InputError
from dbviz.export.worksheet import worksheet
from dbviz.learn.exercises import KINDS, Exercise, exercise

ANSWERS = "answers.csv"


def _sheet(kinds: Sequence[str]) -> list[Exercise]:
    """The seeds are secret, written nowhere, and above all that practice sets draw, so no link opens these answers."""
    return [exercise(kind, 2**31 + secrets.randbits(31)) for kind in kinds]


def write_class_set(folder: Path, students: int) -> None:
    if (folder / ANSWERS).exists() or any(folder.glob("sheet-*.html")):
        raise InputError(
            f"{folder} already holds worksheets, whose answers could not be made again. Name a new folder."
        )
    sheets: dict[tuple[str, ...], list[Exercise]] = {}
    while len(sheets) < students:
        exercises = _sheet(list(KINDS))
        sheets[tuple(each.question for each in exercises)] = exercises
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / ANSWERS).open("w", encoding="utf-8-sig", newline="") as file:
            answers = csv.writer(file)
            answers.writerow(["sheet", *(f"{number}. {title}" for number, title in enumerate(KINDS.values(), 1))])
            for number, exercises in enumerate(sheets.values(), 1):
                answers.writerow([number, *(each.answer_text for each in exercises)])
                page = worksheet(exercises, f"Cluster indices: sheet {number} of {students}")
                (folder / f"sheet-{number:0{len(str(students))}}.html").write_text(page, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write to {folder}: {error.strerror}.") from error
