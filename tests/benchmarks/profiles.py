"""The clusters' profiles against the plain pandas way, at their usual size and larger."""

import pandas as pd
from sklearn.datasets import make_blobs

import dbviz
from tests.benchmarks.timing import race


def _plain(frame, labels):
    groups = frame.groupby(labels)
    means = groups.mean()
    return groups.size(), means, (means - frame.mean()) / frame.std()


def rows():
    for size in (2000, 20_000, 1_000_000):
        X, labels = make_blobs(size, 9, centers=6, cluster_std=4, random_state=size)
        given = pd.DataFrame(X), labels
        yield race(
            f"profiles, {size:,} × 9", lambda given=given: dbviz.profiles(*given), lambda given=given: _plain(*given)
        )
