"""Links that people may have saved, each with the index it showed. Add to the file; never change a line."""

from pathlib import Path

import pytest

from dbviz.scene import url

SAVED = [line.split() for line in Path(__file__).with_name("saved_links.txt").read_text().splitlines()]


@pytest.mark.parametrize(("index", "address"), SAVED, ids=range(len(SAVED)))
def test_a_saved_link_opens_whole(index, address):
    assert url.read(address).scored().result.score == pytest.approx(float(index), rel=1e-7)
