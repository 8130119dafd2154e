"""The three indices, input checks included, against scikit-learn's scores."""

from functools import partial

from sklearn import metrics
from sklearn.datasets import make_blobs

from dbviz.indices import calinski_harabasz, davies_bouldin, silhouette
from tests.benchmarks.timing import race

# Points, features and clusters.
DBI_CASES = [
    (300, 2, 2),
    (300, 2, 5),
    (5_000, 2, 2),
    (5_000, 2, 5),
    (5_000, 10, 2),
    (5_000, 10, 10),
    (5_000, 5, 50),
    (100_000, 2, 3),
    (100_000, 10, 10),
    (1_000_000, 2, 10),
    (1_000_000, 10, 5),
    (100_000, 50, 10),
    (20_000, 384, 20),
]
CH_CASES = [(5_000, 2, 5), (1_000_000, 10, 5)]
SILHOUETTE_CASES = [(300, 2, 5), (5_000, 2, 5), (5_000, 64, 10)]


def rows():
    for name, ours, baseline, cases in [
        ("Davies–Bouldin", davies_bouldin, metrics.davies_bouldin_score, DBI_CASES),
        ("Calinski–Harabasz", calinski_harabasz, metrics.calinski_harabasz_score, CH_CASES),
        ("Silhouette", silhouette, metrics.silhouette_score, SILHOUETTE_CASES),
    ]:
        for n, d, k in cases:
            data = make_blobs(n, d, centers=k, random_state=0)
            work = f"{name}, {n:,} × {d}, k = {k}"
            yield race(work, partial(ours, *data), partial(baseline, *data))
