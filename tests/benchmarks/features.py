"""The newer features, at their usual size and at ten times that. None may grow faster than its input."""

import subprocess
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from sklearn.cluster import KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import davies_bouldin_score

import dbviz
from dbviz import cache
from dbviz.board import points
from dbviz.board.board import Board
from dbviz.figures.map.layout import MapOptions
from dbviz.pages import payloads
from tests.benchmarks.timing import Row, race
from tests.scenes import own_scene


def _blobs(rows):
    return make_blobs(rows, 9, centers=6, cluster_std=4, random_state=rows)


def _seconds(work, size):
    """From an empty cache. ``work`` prepares its input, and returns what is timed."""
    times = []
    for _ in range(3):
        with TemporaryDirectory() as folder:
            cache.forget()
            timed, began = work(size, Path(folder)), perf_counter()
            timed()
            times.append(perf_counter() - began)
    return median(times)


def _board(rows, **options):
    shown = own_scene(*_blobs(rows), "abcdef").given("labels")
    shown.scored()
    return Board(shown, MapOptions(**options), use="grab")


def _pair_in_python(rows, folder):
    X, labels = _blobs(rows)
    return lambda: dbviz.figures.pair_view(X, labels).save(folder / "pair.svg")


def _pair_in_the_app(rows, _folder):
    board = _board(rows, focus=0, against=1)
    return lambda: payloads.player(board, frames=False)


def _doubtful(rows, _folder):
    board = _board(rows)
    board.at_rest()
    return lambda: points.doubtful(board, None)


def _gif(rows, folder):
    X, labels = _blobs(rows)
    return lambda: dbviz.figures.build_up(X, labels).save(folder / "steps.gif")


def _command(*arguments):
    script = "import sys; from dbviz.cli import main; sys.exit(main())"
    return lambda: subprocess.run([sys.executable, "-c", script, *map(str, arguments)], check=True, capture_output=True)


def _quiz(name):
    return lambda variants, folder: _command("quiz", folder / name, "--variants", variants)


def _worksheets(students, folder):
    return _command("worksheets", folder / "class", "--students", students)


def rows():
    for size in (2000, 20_000):
        X = _blobs(size)[0]
        model = KMeans(6, n_init=1, random_state=0).fit(X)
        yield race(
            f"scorer, {size:,} × 9",
            lambda model=model, X=X: dbviz.scorer(model, X),
            lambda model=model, X=X: davies_bouldin_score(X, model.predict(X)),
        )
    for name, work, size, unit in [
        ("pair_view, saved", _pair_in_python, 2000, "rows"),
        ("the app’s pair picture", _pair_in_the_app, 2000, "rows"),
        ("the app’s doubtful rows", _doubtful, 2000, "rows"),
        ("the build-up as a GIF", _gif, 300, "rows"),
        ("dbviz worksheets", _worksheets, 30, "students"),
        ("dbviz quiz, Moodle", _quiz("bank.xml"), 20, "variants"),
        ("dbviz quiz, Canvas", _quiz("bank.zip"), 20, "variants"),
    ]:
        usual, large = _seconds(work, size), _seconds(work, 10 * size)
        yield Row(f"{name}: {10 * size:,} {unit} against {size:,}", large, usual)
