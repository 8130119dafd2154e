import csv
import re
from pathlib import Path

import pytest

from dbviz.cli import coursework, main
from dbviz.export import class_set
from dbviz.learn.exercises import KINDS, check
from dbviz.learn.variants import variants


def worksheets(folder, students, *more):
    return main(["worksheets", str(folder), "--students", str(students), *more])


def answers(folder):
    return list(csv.reader((folder / "answers.csv").read_text(encoding="utf-8-sig").splitlines()))


def test_the_command_offers_every_kind():
    assert list(coursework.TOPICS) == list(KINDS)


def test_each_student_gets_a_worksheet_of_their_own_that_the_table_answers(tmp_path, monkeypatch, capsys):
    drawn, folder = [], tmp_path / "class"
    monkeypatch.setattr(class_set, "variants", lambda *asked: drawn.append(variants(*asked)) or drawn[-1])
    assert worksheets(folder, 10) == 0
    pages = [path.read_text(encoding="utf-8") for path in sorted(folder.glob("sheet-*.html"))]
    assert len({re.sub(r"sheet \d+ of", "", page) for page in pages}) == 10
    assert not any(re.search(r"\d{10}|practice=|Answer: ", page) for page in pages)
    for row, page, *exercises in zip(answers(folder)[1:], pages, *drawn, strict=True):
        assert all(check(each, answer).correct for each, answer in zip(exercises, row[1:], strict=True))
        assert all(each.picture.summary in page for each in exercises if each.picture)
        assert f"sheet {row[0]} of 10" in page

    assert worksheets(folder, 3) == 2
    assert "already holds worksheets" in capsys.readouterr().err


@pytest.mark.parametrize("topics", [["compare,map"], ["compare", "map", "compare"]])
def test_topics_come_once_each_in_the_order_given(tmp_path, topics):
    assert worksheets(tmp_path, 5, "--topics", *topics) == 0
    assert answers(tmp_path)[0] == ["sheet", "1. Compare two partitions", "2. Read the map"]
    assert (tmp_path / "all.html").read_text(encoding="utf-8").count("Page 1 of 1") == 5


def test_an_unknown_topic_is_refused_with_the_known_ones(tmp_path, capsys):
    assert worksheets(tmp_path / "class", 5, "--topics", "maps") == 2
    assert "points, summary" in capsys.readouterr().err
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize("place", ["new", "."])
@pytest.mark.parametrize(("failure", "status"), [(KeyboardInterrupt(), 130), (OSError(28, "No space left"), 2)])
def test_a_run_that_stops_half_way_leaves_nothing_and_can_be_repeated(tmp_path, monkeypatch, place, failure, status):
    folder, write = tmp_path / place, Path.write_bytes

    def failing(path, content):
        assert not list(folder.glob("*.html")) + list(folder.glob("*.csv"))  # as a kill at this moment would find it
        if path.name == "sheet-3.html":
            raise failure
        write(path, content)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "write_bytes", failing)
        assert worksheets(folder, 4, "--topics", "ch") == status
    assert not any(tmp_path.iterdir())
    assert worksheets(folder, 4, "--topics", "ch") == 0
    assert len(answers(folder)) == 5


@pytest.mark.parametrize("kind", ["points", "summary", "ch"])
def test_no_two_students_in_a_class_of_25_share_a_number(kind):
    assert len({round(each.answer, 2) for each in variants(kind, 25)}) == 25


def test_a_large_class_shares_answers_but_no_question():
    assert len({each.question for each in variants("ch", 500)}) == 500
    assert len(variants("ch", 3000)) == 3000  # more than there are
