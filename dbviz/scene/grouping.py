"""How a dataset is scaled and divided into clusters."""

from typing import Literal

from pydantic import Field

from dbviz.datasets.dataset import Dataset, Partition
from dbviz.errors import InputError
from dbviz.scene import colours
from dbviz.scene.clustering import METHOD_TITLES, Fit, Method, require_two_clusters, sensible_eps
from dbviz.schema import ClusterCount, Model, Seed


class Grouping(Model):
    standardize: bool = False
    method: Literal[Method, "given"] = "kmeans"
    partition: str = Field(default="", max_length=500)  # which of the dataset's own, when the method is "given"
    k: ClusterCount = 3
    seed: Seed = 0
    eps: float | None = Field(default=None, gt=0, allow_inf_nan=False)  # None stands for the sensible value
    min_samples: int = Field(default=5, ge=2, le=200)
    keep_noise: bool = False

    @property
    def title(self) -> str:
        return self.partition if self.method == "given" else METHOD_TITLES[self.method]

    def scaled(self, dataset: Dataset) -> Dataset:
        return dataset.standardized if self.standardize else dataset

    def fit(self, scaled: Dataset) -> Fit:
        """The method's run. A given partition is compared with k-means."""
        method = "kmeans" if self.method == "given" else self.method
        eps = self.eps or (sensible_eps(scaled, self.min_samples) if method == "dbscan" else 0)
        return Fit.of(method, self.k, self.seed, eps, self.min_samples)

    def divide(self, scaled: Dataset) -> Partition:
        if self.method != "given":
            partition = colours.fitted(scaled, self.fit(scaled))
        elif self.partition in scaled.partitions:
            partition = colours.given(scaled, self.partition)
        else:
            raise InputError("This dataset has no partition of that name.")
        if self.keep_noise:
            partition = partition.with_noise_as_cluster()
        require_two_clusters(partition, self.fit(scaled))
        return partition
