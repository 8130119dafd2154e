import csv
import re

import pytest

from dbviz.cli import main
from dbviz.export import class_set, preset_file
from dbviz.learn.exercises import check
from dbviz.scene import edits, url
from tests.scenes import own_scene, scene

SCENES = {
    "edited": lambda: scene("static").on_board().edited(edits.Paint(stroke=((0, 9),), points=20, spread=0.3)),
    "standardised": lambda: scene("wine&standardize=1&method=ward&k=4"),
    "noise as a cluster": lambda: scene("static&method=dbscan&keep_noise=1"),
    "awkward names": lambda: own_scene([1e-300, 2, 10, 1e22], [0, 0, 1, 1], ['"a"\n', "]\\"], ["x = '"]).given(
        "labels"
    ),
}


@pytest.mark.parametrize("name", SCENES)
def test_a_saved_preset_opens_on_the_same_clusters(name, tmp_path):
    shown = SCENES[name]()
    path = tmp_path / preset_file.file_name(shown)
    path.write_text(preset_file.preset_file(shown), encoding="utf-8")
    before, after = shown.scored(), url.read(f"preset={path.stem}", tmp_path).scored()
    assert after.result.score == pytest.approx(before.result.score, rel=1e-12)
    assert dict(zip(after.names, after.result.sizes, strict=True)) == dict(
        zip(before.names, before.result.sizes, strict=True)
    )
    assert after.dataset.features == before.dataset.features


def test_each_student_gets_a_sheet_of_their_own_that_the_table_answers(tmp_path, monkeypatch, capsys):
    drawn, draw = [], class_set._sheets
    monkeypatch.setattr(class_set, "_sheets", lambda students: drawn.extend(draw(students)) or drawn)
    assert main(["worksheets", str(tmp_path / "class"), "--students", "12"]) == 0
    pages = [path.read_text(encoding="utf-8") for path in sorted(tmp_path.glob("class/sheet-*.html"))]
    assert len({re.sub(r"sheet \d+ of", "", page) for page in pages}) == 12
    assert not any(re.search(r"\d{7}|practice=|Answer: ", page) for page in pages)
    _, *rows = csv.reader((tmp_path / "class/answers.csv").read_text(encoding="utf-8-sig").splitlines())
    for row, exercises in zip(rows, drawn, strict=True):
        assert all(check(each, answer).correct for each, answer in zip(exercises, row[1:], strict=True))

    assert main(["worksheets", str(tmp_path / "class"), "--students", "3"]) == 2
    assert "already holds worksheets" in capsys.readouterr().err


def test_no_two_sheets_in_a_class_of_25_share_a_number():
    for exercises in zip(*class_set._sheets(25), strict=True):
        assert exercises[0].choices or len({round(each.answer, 2) for each in exercises}) == 25


def test_a_class_with_too_few_numbers_to_go_round_still_gets_different_rows_of_answers(monkeypatch):
    monkeypatch.setattr(class_set, "KINDS", ["ch", "compare"])  # about 31 answers, and 2
    assert len({tuple(each.answer for each in sheet) for sheet in class_set._sheets(40)}) == 40
