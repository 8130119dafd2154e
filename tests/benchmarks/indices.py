"""The three indices, input checks included, against scikit-learn's scores."""

from functools import partial

from sklearn import metrics
from sklearn.datasets import make_blobs

from dbviz.indices import calinski_harabasz, davies_bouldin, silhouette
from tests.benchmarks.timing import speed_up

# Points, features, clusters, and the speed-up to reach.
DBI_CASES = [
    (300, 2, 2, 15),
    (300, 2, 5, 15),
    (5_000, 2, 2, 15),
    (5_000, 2, 5, 15),
    (5_000, 10, 2, 15),
    (5_000, 10, 10, 15),
    (5_000, 5, 50, 15),
    (100_000, 2, 3, 4),
    (100_000, 10, 10, 4),
    (1_000_000, 2, 10, 4),
    (1_000_000, 10, 5, 4),
    (100_000, 50, 10, 2),
    (20_000, 384, 20, 1),
]
CH_CASES = [(5_000, 2, 5, 2), (1_000_000, 10, 5, 2)]
SILHOUETTE_CASES = [(300, 2, 5, 2), (5_000, 2, 5, 2), (5_000, 64, 10, 2)]


def rows():
    for name, ours, baseline, cases in [
        ("Davies–Bouldin", davies_bouldin, metrics.davies_bouldin_score, DBI_CASES),
        ("Calinski–Harabasz", calinski_harabasz, metrics.calinski_harabasz_score, CH_CASES),
        ("Silhouette", silhouette, metrics.silhouette_score, SILHOUETTE_CASES),
    ]:
        for n, d, k, factor in cases:
            data = make_blobs(n, d, centers=k, random_state=0)
            work = f"{name}, {n:,} × {d}, k = {k}"
            yield speed_up(work, partial(ours, *data), partial(baseline, *data), factor)
