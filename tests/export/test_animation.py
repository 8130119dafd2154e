from itertools import pairwise
from xml.etree import ElementTree
from zipfile import ZipFile

from PIL import Image, ImageSequence

from dbviz import figures

BUILD_UP = figures.build_up([0, 2, 10, 12], ["<a>", "<a>", "b&", "b&"], title="Week <3>")
STEPS = ["points", "centroids", "scatter", "scatter", "separation", "ratio", "worst", "worst", "dbi", "dbi"]


def test_each_still_is_numbered_and_has_the_title_and_its_own_sum(tmp_path):
    BUILD_UP.save(tmp_path / "week.svg")
    files = sorted(tmp_path.iterdir())
    assert [file.name for file in files] == [f"week-{n:02}-{step}.svg" for n, step in enumerate(STEPS, start=1)]
    words = ["".join(ElementTree.parse(file).getroot().itertext()) for file in files]
    assert all(text.startswith("Week <3>") for text in words)
    assert "(1.00 + 1.00) / 10.0 = 0.20" in words[5]
    assert "DBI = (0.20 + 0.20) / 2 = 0.200" in words[-1]
    assert "0.200" not in words[0]


def test_the_gif_and_the_archive_have_every_step(tmp_path):
    for name in ("week.gif", "week.zip"):
        BUILD_UP.save(tmp_path / name)
    with Image.open(tmp_path / "week.gif") as gif, ZipFile(tmp_path / "week.zip") as archive:
        frames = [frame.convert("RGB").tobytes() for frame in ImageSequence.Iterator(gif)]
        assert len(frames) == len(archive.namelist()) == len(STEPS)
        assert all(before != after for before, after in pairwise(frames))
        assert archive.read("week-10-dbi.png").startswith(b"\x89PNG")
