"""A scene's verdict with all that it depends on: for the page, a report, the CSV and the handout."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from dbviz.choose_k import sweep, verdict
from dbviz.choose_k.stability import Stability
from dbviz.choose_k.sweep import Sweep
from dbviz.choose_k.verdict import RowName, Verdict
from dbviz.datasets.dataset import Identify
from dbviz.datasets.scaling import Scaling
from dbviz.datasets.units import not_logged_notice
from dbviz.scene.clustering import STARTS
from dbviz.scene.scene import Scene
from dbviz.wording import counted, listed

if TYPE_CHECKING:
    import pandas as pd

_MOST_FEATURES = 13


def row_namer(identify: Identify | None = None) -> RowName:
    """Names a row of a scene's source as its card on the map does."""

    def name(source: int) -> str:
        if source < 0:
            return "a point added by hand"
        row, line, identifier = identify(source) if identify else (source, 0, "")
        if identifier:
            return f"row {row + 1} “{identifier}”"
        return f"row {row + 1} on line {line}" if line else f"row {row + 1}"

    return name


def needs_logs(scene: Scene) -> bool:
    return not (scene.log or scene.edits) and verdict.needs_logs(scene.unscaled)


def facts(scene: Scene) -> dict[str, str]:
    """What the scores of the scene's method depend on, apart from k or eps."""
    method, data = scene.algorithm, scene.dataset
    settings = {
        "seed": f"best of {STARTS} starts, seed {scene.seed}",
        "min_samples": f"minimum points {scene.min_samples}",
    }
    how = [words for name, words in settings.items() if name in method.needs]
    if method.finds_noise and scene.keep_noise:
        how.append("noise scored as a cluster")
    return {
        "data": f"{data.title}, edited by hand" if scene.edits else data.title,
        "rows": str(len(data.points)),
        "rows_left_out": str(scene.original.rows_left_out),
        "features": ", ".join(data.features),
        "scaling": "unscaled" if scene.scaling_applied == Scaling.AS_IT_IS else str(scene.scaling_applied),
        "method": f"{method.title} ({', '.join(how)})" if how else method.title,
        "convention": f"p = {scene.p:g}, q = {scene.q:g}".replace("inf", "∞"),
    }


@dataclass(frozen=True)
class Report:
    scene: Scene
    sweep: Sweep  # with the other indices and the yardstick
    verdict: Verdict

    @classmethod
    def of(cls, scene: Scene, stability: Stability | None = None, identify: Identify | None = None) -> "Report":
        """It does whatever work has not been done yet."""
        plan, scene, name = sweep.Plan.of(scene), scene.using(scene.algorithm.name), row_namer(identify)
        found = sweep.measured(plan, sweep.run_all(plan))
        judged = verdict.weigh(
            found,
            stability,
            row_name=lambda point: name(int(scene.source_rows[point])),
            is_skewed=needs_logs(scene),
            coarse=verdict.coarse_features(scene.dataset),
        )
        return cls(scene, found, judged)

    @property
    def setting(self) -> str:
        """A sentence on the data and on what was done with it."""
        known, (rows, features) = facts(self.scene), self.scene.dataset.points.shape
        text = (
            f"The data ({known['data']}) has {counted(rows, 'row')} and "
            f"{counted(features, known['scaling'] + ' feature')}: "
            f"{listed(self.scene.dataset.features, _MOST_FEATURES)}."
        )
        if left_out := self.scene.original.rows_left_out:
            text += f" This leaves out {counted(left_out, 'row')} of the table that could not be used."
        if self.scene.log and (notice := not_logged_notice(self.scene.unscaled)):
            text += f" {notice}"
        return (
            f"{text} It was clustered by {known['method']} with {verdict.extent(self.sweep)}, and scored by the "
            f"Davies–Bouldin index ({known['convention']})."
        )

    @property
    def paragraph(self) -> str:
        """For pasting into a report: the facts, the evidence and then the verdict."""
        others = "" if self.verdict.k is not None else verdict.opinions(self.sweep)  # a choice is given with them
        return " ".join(filter(None, [self.setting, *self.verdict.evidence, others, self.verdict.headline]))

    @property
    def table(self) -> "pd.DataFrame":
        """A row for each k. The facts are columns, so that they survive sorting and any program reads the file."""
        found, table = self.sweep, self.sweep.table
        table["smallest_cluster"] = [min(trial.sizes, default=None) for trial in found.trials]
        if found.yardstick:
            table[["no_clusters_low", "no_clusters_high"]] = [found.yardstick.at(t.setting) for t in found.trials]
        table["is_chosen"] = [trial == found.choice for trial in found.trials]
        return table.assign(**facts(self.scene), verdict=self.verdict.text)
