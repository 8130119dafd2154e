"""A scene: a dataset, its scaling, a partition and the index's convention."""

from functools import cached_property
from typing import Any, Self

from pydantic import Field, InstanceOf

from dbviz.cache import remembered
from dbviz.choose_k.sweep import Convention, fits_around
from dbviz.datasets.dataset import Dataset
from dbviz.datasets.generators import Recipe, generate
from dbviz.datasets.presets import Preset
from dbviz.limits import MAX_K
from dbviz.scene.clustering import METHOD_TITLES, Fit
from dbviz.scene.edits import EDITED, Adopt, Board, Edit, replay
from dbviz.scene.grouping import Grouping
from dbviz.scene.scored import Scored, score
from dbviz.schema import ClusterCount

_LONGEST_OPENING_CURVE = 15


class Scene(Grouping):
    slug: str = ""  # the preset's file name; empty for a visitor's own data
    source: InstanceOf[Preset] | InstanceOf[Dataset]
    recipe: Recipe | None = None
    edits: tuple[Edit, ...] = ()
    k_min: ClusterCount = 2
    k_max: ClusterCount = 10
    p: float = Field(default=2, ge=1)
    q: float = Field(default=1, ge=1, allow_inf_nan=False)

    @classmethod
    def of_preset(cls, slug: str, preset: Preset) -> Self:
        return cls(
            slug=slug,
            source=preset,
            recipe=preset.recipe,
            standardize=preset.standardize,
            method="given" if preset.partition else "kmeans",
            partition=preset.partition,
            k=preset.k,
            k_min=preset.k_range[0],
            k_max=preset.k_range[1],
        ).but()

    @classmethod
    def of_data(cls, dataset: Dataset) -> Self:
        name = next(iter(dataset.partitions), "")
        k = min(max(dataset.partitions[name].k, 2), _LONGEST_OPENING_CURVE) if name else 3
        return cls(source=dataset, method="given" if name else "kmeans", partition=name, k=k).but()

    def but(self, **changes: Any) -> Self:
        """A validated copy, with k, its range and the partition brought within what the data allows."""
        scene = super().but(**changes)
        top = scene.largest_k
        low, high = min(scene.k_min, top), min(scene.k_max, top)
        low, high = (low, max(low, high)) if "k_min" in changes else (min(low, high), high)
        k = min(scene.k, top)
        if "k" not in changes and changes.keys() & {"k_min", "k_max"}:
            k = min(max(k, low), high)
        settled: dict[str, Any] = {"k": k, "k_min": min(low, k), "k_max": max(high, k)}
        if scene.method == "given" and (given := scene.unscaled.partitions.get(scene.partition)):
            settled["k"] = min(max(given.k, settled["k_min"]), settled["k_max"])
        else:
            settled |= {"method": "kmeans" if scene.method == "given" else scene.method, "partition": ""}
        # A radius belongs to one geometry.
        if "eps" not in changes and changes.keys() & {"standardize", "recipe", "edits"}:
            settled["eps"] = None
        return scene.model_copy(update=settled)

    @property
    def preset(self) -> Preset | None:
        return self.source if isinstance(self.source, Preset) else None

    @property
    def original(self) -> Dataset:
        if isinstance(self.source, Dataset):
            return self.source
        return _from_recipe(self.source.title, self.recipe) if self.recipe else self.source.dataset

    @cached_property
    def unscaled(self) -> Dataset:
        return replay(self.original, self.edits).dataset if self.edits else self.original

    @property
    def dataset(self) -> Dataset:
        return self.scaled(self.unscaled)

    @property
    def is_large(self) -> bool:
        """Whether one fit takes long enough to notice."""
        return self.unscaled.points.size > 30_000

    @property
    def largest_k(self) -> int:
        return max(2, min(MAX_K, len(self.unscaled.points) - 1))

    @property
    def grouping(self) -> Grouping:
        settings = {name: getattr(self, name) for name in Grouping.model_fields}
        return Grouping(**settings).but(eps=self.fit(self.dataset).eps or None)

    def scored(self) -> Scored:
        """Raises InputError, with the reason, where the scene has no index."""
        return score(self.dataset, self.divide(self.dataset), self.p, self.q)

    @property
    def sweep_plan(self) -> tuple[Dataset, list[Fit], Convention]:
        """What the functions of ``sweep`` need to vary this scene's k or eps."""
        fits = fits_around(self.dataset, self.fit(self.dataset), range(self.k_min, self.k_max + 1))
        return self.dataset, fits, Convention(self.p, self.q, self.keep_noise)

    @property
    def setting(self) -> float:
        """Where the scene lies on its sweep."""
        return self.fit(self.dataset).eps or self.k

    @property
    def sweep_title(self) -> str:
        method = self.fit(self.dataset).method
        return f"DBI against {'eps' if method == 'dbscan' else 'k'}, by {METHOD_TITLES[method]}"

    @property
    def description(self) -> str:
        how = {"given": self.title, "dbscan": f"DBSCAN, eps = {self.setting:g}"}.get(self.method)
        parts = [
            self.unscaled.title,
            ("standardised" if self.standardize else ""),
            how or f"{self.title}, k = {self.k}",
        ]
        return " · ".join(filter(None, parts))

    def at(self, setting: float) -> Self:
        """The scene at another point of its sweep."""
        if self.method == "dbscan":
            return self.but(eps=setting)
        return self.but(k=setting, method=self.fit(self.dataset).method)

    def on_board(self, axes: tuple[int, int] | None = None) -> Self:
        """The scene as the Playground holds it: flat, with labels that stay with their points."""
        if self.edits and self.method == "given" and not (self.standardize or self.keep_noise):
            return self
        return self.edited(Adopt(grouping=self.grouping, axes=axes))

    @property
    def board(self) -> Board:
        return replay(self.original, self.edits)

    def edited(self, edit: Edit) -> Self:
        return self.with_edits((*self.edits, edit))

    def without_last_edit(self) -> Self:
        return self.with_edits(self.edits[:-1]) if len(self.edits) > 2 else self.unedited()

    def unedited(self) -> Self:
        start = self.edits[0] if self.edits else None
        return self.but(edits=(), **dict(start.grouping)) if isinstance(start, Adopt) else self

    def with_edits(self, edits: tuple[Edit, ...]) -> Self:
        k = replay(self.original, edits).partition.k
        return self.but(edits=edits, k=k, method="given", partition=EDITED, standardize=False, keep_noise=False)


@remembered
def _from_recipe(title: str, recipe: Recipe) -> Dataset:
    return generate(title, recipe.groups(), recipe.data_seed)
