"""Short ways to make scenes in tests."""

import numpy as np

from dbviz.choose_k import sweep
from dbviz.datasets.dataset import Dataset, Partition
from dbviz.scene import url
from dbviz.scene.scene import Scene


def scene(query):
    return url.read(f"preset={query}")


def scored(query):
    return scene(query).scored()


def result(query):
    return scored(query).result


def curve(query):
    return sweep.run_all(sweep.Plan.of(scene(query)))


def own_scene(points, codes=None, names=(), features=None):
    points = np.array(points, dtype=float).reshape(len(points), -1)
    given = {} if codes is None else {"labels": Partition(np.array(codes), tuple(names))}
    features = features or [f"f{number}" for number in range(points.shape[1])]
    return Scene.of_data(Dataset("Own", points, tuple(features), given))
