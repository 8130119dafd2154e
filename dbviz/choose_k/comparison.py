"""Every method, and the data's own labels, on the same points."""

import math
from dataclasses import dataclass

from dbviz.cache import remembered
from dbviz.choose_k.sweep import Progress
from dbviz.datasets.dataset import Dataset, Partition
from dbviz.errors import InputError
from dbviz.indices import calinski_harabasz, silhouette
from dbviz.scene.scene import Scene
from dbviz.scene.scored import Scored
from dbviz.wording import index, listed, signed


@dataclass(frozen=True)
class Entry:
    scene: Scene
    scored: Scored | None = None
    refusal: str = ""
    calinski_harabasz: float = math.nan
    silhouette: float = math.nan
    silhouette_is_estimate: bool = False
    agreement: float = math.nan  # adjusted Rand index with the labels


@remembered
def agreement(first: Partition, second: Partition) -> float:
    """The adjusted Rand index, over the points that both label, with noise as one more group."""
    from sklearn.metrics import adjusted_rand_score

    both = first.is_labelled & second.is_labelled
    return float(adjusted_rand_score(first.codes[both], second.codes[both])) if both.any() else math.nan


@remembered
def _other_indices(dataset: Dataset, partition: Partition) -> tuple[float, float, bool]:
    widths = silhouette(dataset.points, partition.codes)
    return calinski_harabasz(dataset.points, partition.codes).score, widths.score, widths.is_estimate


def assess(scene: Scene, labels: str = "") -> Entry:
    try:
        scored = scene.scored()
    except InputError as error:
        return Entry(scene, refusal=str(error))
    rand = agreement(scored.partition, scored.dataset.partitions[labels]) if labels else math.nan
    return Entry(scene, scored, "", *_other_indices(scored.dataset, scored.partition), rand)


def compare(scene: Scene, progress: Progress | None = None, labels: str = "") -> list[Entry]:
    """Each is held against these labels, or else the scene's own."""
    scenes = scene.alternatives
    entries = []
    for done, candidate in enumerate(scenes):
        if progress:
            progress(done, len(scenes))
        entries.append(assess(candidate, labels or scene.labels))
    return entries


def conclusion(entries: list[Entry]) -> str:
    """Whom the index prefers, and whether the labels agree."""
    scores = [(entry.scored.result.score, entry) for entry in entries if entry.scored]
    lowest = min((value for value, _ in scores), default=math.inf)
    if math.isinf(lowest):
        return "No method gives a partition that the index can score."
    winners = [entry for value, entry in scores if math.isclose(value, lowest, rel_tol=1e-9)]
    text = f"The index prefers {listed([entry.scene.title for entry in winners], most=7)} ({index(lowest)})."
    best_match = max(entry.agreement for entry in winners)
    closer = [entry for _, entry in scores if not entry.scene.is_given and entry.agreement > best_match + 0.05]
    if closer:
        top = max(entry.agreement for entry in closer)
        titles = [entry.scene.title for entry in closer if entry.agreement == top]
        text += (
            f" Yet the labels are matched better by {listed(titles)}: adjusted Rand index {signed(top)}, "
            f"against {signed(best_match)}."
        )
    if partial := [f"“{entry.scene.title}”" for entry in winners if entry.scored and entry.scored.unlabelled]:
        text += f" The score of {listed(partial)} leaves out the rows that have no label."
    return text
