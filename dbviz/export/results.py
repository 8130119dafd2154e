"""A result as tables."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dbviz.arrays import NOISE
from dbviz.explain import pair, rows
from dbviz.reader import Selection
from dbviz.reader.grid import Cells, matches
from dbviz.reader.header import unique_names
from dbviz.reader.numbers import PLAIN
from dbviz.reader.roles import RESULTS
from dbviz.scene.edits import Adopt
from dbviz.scene.scene import Scene
from dbviz.scene.scored import Scored


def added_features(scene: Scene, own: Selection | None) -> list[str]:
    """Names for the points on screen, unless they are the table's own numbers."""
    is_scaled = scene.standardize or any(isinstance(edit, Adopt) and edit.grouping.standardize for edit in scene.edits)
    changes = ", ".join(["standardised"] * is_scaled + ["edited"] * bool(own and scene.edits))
    if changes:
        return [f"{name} ({changes})" for name in scene.unscaled.features]
    return [] if own else list(scene.unscaled.features)


def labelled_rows(scene: Scene, own: Selection | None = None, *, judged: bool = False) -> pd.DataFrame:
    """The points on screen and their clusters; noise is −1. ``own`` is the table that they were read from.

    Every row of that table is there, with the reason if it has no cluster. Painted points follow them.
    ``judged`` adds how each point sits in its cluster.
    """
    scored, added = scene.scored(), added_features(scene, own)
    cells, places = _table_cells(own) if own else {}, np.arange(len(scored.dataset.points))
    count = own.table.row_count if own else len(places)
    if own:
        is_painted = scene.source_rows < 0
        places = np.where(is_painted, count + np.cumsum(is_painted) - 1, own.rows[scene.source_rows])
        count += is_painted.sum()
    point_of_row = np.full(count, -1)
    point_of_row[places] = np.arange(len(places))
    in_rows = pa.array(point_of_row, mask=point_of_row < 0)
    # Names that differ only in letter case would read back as one cluster.
    noise, *names = unique_names([str(NOISE), *scored.names])
    columns = [pa.concat_arrays([each, pa.nulls(count - len(each), each.type)]) for each in cells.values()]
    columns += [pa.array(values).take(in_rows) for values in scored.dataset.points.T[: len(added)]]
    columns.append(pa.array([noise, *names]).take(scored.partition.codes.astype(int) + 1).take(in_rows))
    header = [*cells, *added, "cluster"]
    if judged:
        header += RESULTS
        columns += [pa.array(values, from_pandas=True).take(in_rows) for values in _judgements(scored, names)]
    if own and in_rows.null_count:
        reasons = np.where(point_of_row < 0, "erased", "").astype(object)
        first = scene.unedited().partition
        reasons[own.rows[~own.dataset.has_label(first)]] = f"no label in “{first}”"
        for reason, omitted in own.omissions.items():
            reasons[omitted] = reason
        columns.append(pa.array(reasons, pa.string()))
    return pa.table(columns, unique_names([*header, "left out"])[: len(columns)]).to_pandas()


def _judgements(scored: Scored, names: list[str]) -> list[NDArray[Any]]:
    """In the order of RESULTS. A value that does not exist, or a silhouette outside the sample, is left empty."""
    found, shares = rows.placing(scored), pair.shares(scored)
    shares = np.where(scored.partition.codes == NOISE, np.nan, np.nan if shares is None else shares)
    return [found.distance, shares, pair.point_silhouettes(scored).samples, np.array(names, dtype=object)[found.other]]


def _table_cells(own: Selection) -> dict[str, Cells]:
    """As they came in, but features lose their thousands marks and decimal commas, so that any program reads them."""
    cells = {name: column.cells for name, column in own.table.columns.items()}
    for name, mark in own.marks.items():
        column = own.table.columns[name]
        values = column.numbers.with_decimal(mark)
        is_plain = matches(column.cells, PLAIN) & (values == column.numbers.values)
        if (respell := column.is_number & ~is_plain).any():
            cells[name] = pc.if_else(respell, pa.array(values).cast(pa.string()), column.cells)
    return cells


def per_cluster(scene: Scene) -> pd.DataFrame:
    result = (scored := scene.scored()).result
    columns = {
        "cluster": scored.names,
        "size": result.sizes,
        "scatter": result.scatter,
        "worst_rival": [scored.names[rival] for rival in result.rivals],
        "separation": result.separation[np.arange(len(result.rivals)), result.rivals],
        "worst_ratio": result.worst_ratios,
    }
    centroids = pd.DataFrame(result.centroids, columns=[f"centroid {name}" for name in added_features(scene, None)])
    return pd.concat([pd.DataFrame(columns), centroids], axis=1)


def ratio_matrix(scored: Scored) -> pd.DataFrame:
    """The diagonal is empty, since a cluster is not its own rival."""
    ratios = np.where(np.eye(scored.partition.k, dtype=bool), np.nan, scored.result.ratios)
    frame = pd.DataFrame(ratios, columns=list(scored.names))
    frame.insert(0, "cluster", np.array(scored.names), allow_duplicates=True)
    return frame
