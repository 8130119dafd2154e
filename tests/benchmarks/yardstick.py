"""The yardstick against the loop that one would write with scikit-learn, over the same clouds."""

from functools import partial

from sklearn.cluster import AgglomerativeClustering, KMeans
from sklearn.datasets import make_blobs
from sklearn.metrics import davies_bouldin_score

from dbviz.cache import forget
from dbviz.choose_k import clouds, yardstick
from dbviz.datasets.dataset import Dataset
from dbviz.scene.methods import METHODS
from tests.benchmarks.timing import race

KS = tuple(range(2, 11))


def _ours(dataset, method):
    forget()
    return yardstick.score_clouds(dataset, METHODS[method], KS, 2, 1)


def _plain(dataset, method):
    for cloud in clouds.like(yardstick.sample(dataset).points):
        for k in KS:
            model = KMeans(k, n_init=clouds.STARTS) if method == "kmeans" else AgglomerativeClustering(k)
            davies_bouldin_score(cloud, model.fit_predict(cloud))


def rows():
    for count, features, method in [
        (500, 6, "kmeans"),
        (5000, 6, "kmeans"),
        (500_000, 6, "kmeans"),
        (5000, 60, "kmeans"),
        (500, 6, "ward"),
        (5000, 6, "ward"),
    ]:
        dataset = Dataset("", make_blobs(count, features, centers=4, random_state=count + features)[0], ())
        work = f"yardstick, {method}, {count:,} × {features}"
        yield race(work, partial(_ours, dataset, method), partial(_plain, dataset, method))
