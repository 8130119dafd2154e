"""``dbviz score`` as a whole process, against a script of pandas and scikit-learn."""

import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd
from sklearn.datasets import make_blobs

from tests.benchmarks.timing import Row, interleaved

DBVIZ = Path(sys.executable).with_name("dbviz")
SCRIPT = """import sys, pandas, sklearn.metrics
table = pandas.read_csv(sys.argv[1])
print(sklearn.metrics.davies_bouldin_score(table.drop(columns="group"), table["group"]))"""
# A child starts with its parent's peak, so a small process in between does the measuring.
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def _run(*command):
    return subprocess.check_output(command)


def _write(path, count):
    points, labels = make_blobs(count, 5, centers=6, random_state=41)
    pd.DataFrame(points.round(6), columns=list("abcde")).assign(group=labels).to_csv(path, index=False)
    return [DBVIZ, "score", path, "--labels", "group"]


def rows():
    with TemporaryDirectory() as folder:
        tiny, small, large = (_write(Path(folder) / f"{count}.csv", count) for count in (200, 100_000, 1_000_000))
        for size, command in (("200", tiny), ("1,000,000", large)):
            ours, theirs = interleaved(partial(_run, *command), partial(_run, sys.executable, "-c", SCRIPT, command[2]))
            yield Row(f"dbviz score, {size} rows", ours, theirs)
        more, fewer = interleaved(partial(_run, *large), partial(_run, *small))
        peak, lesser = (int(_run(sys.executable, "-c", PEAK, *command)) for command in (large, small))
        work = f"dbviz score, 1,000,000 rows against 100,000; peak memory {peak / lesser:.1f}×"
        yield Row(work, more, fewer)
