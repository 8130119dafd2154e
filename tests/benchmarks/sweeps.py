"""``sweep_k`` against the loop that one would write with scikit-learn. Nothing is cached between rounds."""

from functools import partial

from sklearn import metrics
from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.datasets import make_blobs

import dbviz
from dbviz.cache import forget
from tests.benchmarks.timing import race

KS = range(2, 11)


def _ours(points, method):
    forget()
    return dbviz.sweep_k(points, KS, method).table


def _plain(points, method):
    for k in KS:
        model = KMeans(k, n_init=10, random_state=0) if method == "kmeans" else AgglomerativeClustering(k)
        labels = model.fit_predict(points)
        for index in (metrics.davies_bouldin_score, metrics.calinski_harabasz_score, metrics.silhouette_score):
            index(points, labels)


def rows():
    for count, features in [(150, 4), (5000, 2), (5000, 10)]:
        points = make_blobs(count, features, centers=5, random_state=count + features)[0]
        for method in ("kmeans", "ward"):
            work = f"sweep_k, {method}, {count:,} × {features}"
            yield race(work, partial(_ours, points, method), partial(_plain, points, method))
