"""The clustering methods, and what each one needs. The command line reads this before NumPy has loaded."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Method:
    name: str
    title: str
    needs: tuple[str, ...]  # the settings that it reads
    bytes_a_pair: float = 0  # linkage holds every pair's distance, and all but single linkage a second copy
    finds_noise: bool = False

    @property
    def sweeps(self) -> Literal["k", "eps"]:
        return "k" if "k" in self.needs else "eps"


KMEANS = Method("kmeans", "k-means", ("k", "seed"))
DBSCAN = Method("dbscan", "DBSCAN", ("eps", "min_samples"), finds_noise=True)
METHODS = {
    method.name: method
    for method in (
        KMEANS,
        Method("ward", "Ward linkage", ("k",), 16),
        Method("average", "Average linkage", ("k",), 16),
        Method("complete", "Complete linkage", ("k",), 16),
        Method("single", "Single linkage", ("k",), 9),
        DBSCAN,
    )
}
K_METHODS = tuple(name for name, method in METHODS.items() if method.sweeps == "k")
