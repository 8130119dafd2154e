"""The one-page course: drawn, drawn with ten times as many lessons, and read from the cache."""

import shutil
import tempfile
from functools import partial
from pathlib import Path

from dbviz.learn import course
from dbviz.slides import course_page
from tests.benchmarks.timing import Row, interleaved


def rows():
    with tempfile.TemporaryDirectory() as folder:
        for copy in range(9):
            for file in course.FOLDER.glob("*.md"):
                shutil.copy(file, Path(folder) / f"copy-{copy}-{file.name}")
        usual, large = course.load(), course.load(Path(folder))
        course_page.html(usual, False)  # the fits are made once, and are not part of drawing
        draw = course_page.html.__wrapped__
        tenfold, once = interleaved(partial(draw, large, False), partial(draw, usual, False), rounds=1)
        yield Row("the course ten times over, against once", tenfold, once)
        again, first = interleaved(lambda: course_page.html(course.load(), False), partial(draw, usual, False))
        yield Row("the course again, against drawing it", again, first)
