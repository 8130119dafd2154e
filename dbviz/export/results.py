"""A result as tables."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from dbviz.arrays import NOISE, Ints
from dbviz.datasets.scaling import Scaling
from dbviz.explain import pair, rows
from dbviz.reader import Selection
from dbviz.reader.grid import Cells, matches
from dbviz.reader.header import unique_names
from dbviz.reader.numbers import PLAIN
from dbviz.reader.roles import AS_CLUSTERED, AS_SHOWN, LEFT_OUT, RESULTS
from dbviz.scene.scene import Scene
from dbviz.scene.scored import Scored

_CLUSTER = "cluster"


def added_features(scene: Scene, own: Selection | None) -> list[str]:
    """Names for the points on screen, unless loading the table's own columns would give just those points."""
    features, is_edited = scene.unscaled.features, bool(own and scene.edits)
    if scene.scaling_applied == Scaling.AS_IT_IS and not is_edited:
        if own is None:
            return list(features)
        if set(features) == set(own.table.default_features):
            return []
    return [_as_shown(name, scene.scaling_applied, is_edited) for name in features]


def _as_shown(name: str, scaling: Scaling, is_edited: bool) -> str:
    """A name from an earlier download keeps what was done before.

    >>> _as_shown("x (logged and standardised)", Scaling.STANDARDISED, True)
    'x (logged and standardised, edited)'
    """
    if before := AS_SHOWN.search(name):
        name, is_edited = name[: before.start()], is_edited or bool(before[2])
        scaling = max(scaling, Scaling(before[1] or Scaling.AS_IT_IS), key=list(Scaling).index)
    changes = [] if scaling == Scaling.AS_IT_IS else [str(scaling)]
    return f"{name} ({', '.join([*changes, 'edited'] if is_edited else changes) or AS_CLUSTERED})"


def feature_positions(scene: Scene, own: Selection | None) -> list[int]:
    """Where `labelled_rows` has the points on screen, from 1."""
    carried, added = [*_carried_over(scene, own)] if own else [], added_features(scene, own)
    places = range(len(carried), len(carried) + len(added)) if added else map(carried.index, scene.unscaled.features)
    return [place + 1 for place in places]


def labelled_rows(scene: Scene, own: Selection | None = None, *, judged: bool = False) -> pd.DataFrame:
    """The points on screen and their clusters; noise is −1. ``own`` is the table that they were read from.

    Every row of that table is there, with the reason if it has no cluster. Painted points follow them.
    ``judged`` adds how each point sits in its cluster.
    """
    scored, added = scene.scored(), added_features(scene, own)
    carried = _carried_over(scene, own) if own else {}
    point_of_row = _point_of_row(scene, own)
    in_rows = pa.array(point_of_row, mask=point_of_row < 0)
    cells = [_table_cells(own, name) for name in carried] if own else []
    columns = [pa.concat_arrays([each, pa.nulls(len(in_rows) - len(each), each.type)]) for each in cells]
    columns += [pa.array(values).take(in_rows) for values in scored.dataset.points.T[: len(added)]]
    columns.append(_clusters(scored).take(in_rows))
    header = [*carried.values(), *map(_making_way, added), _CLUSTER]
    if judged:
        header += RESULTS
        columns += [pa.array(values, from_pandas=True).take(in_rows) for values in _judgements(scored)]
    if own and in_rows.null_count:
        reasons = np.where(point_of_row < 0, "erased", "").astype(object)
        first = scene.unedited().partition
        reasons[own.rows[~own.dataset.has_label(first)]] = f"no label in “{first}”"
        for reason, omitted in own.omissions.items():
            reasons[omitted] = reason
        header.append(LEFT_OUT)
        columns.append(pa.array(reasons, pa.string()))
    return pa.table(columns, unique_names(header)).to_pandas()


def _point_of_row(scene: Scene, own: Selection | None) -> Ints:
    """For each row of the download its point, or −1."""
    if own is None:
        return np.arange(len(scene.scored().dataset.points))
    is_painted = scene.source_rows < 0
    places = np.where(is_painted, own.table.row_count + np.cumsum(is_painted) - 1, own.rows[scene.source_rows])
    point_of_row = np.full(own.table.row_count + is_painted.sum(), -1)
    point_of_row[places] = np.arange(len(places))
    return point_of_row


def _cluster_names(scored: Scored) -> list[str]:
    """Noise comes first. Names that differ only in letter case would read back as one cluster."""
    return unique_names([str(NOISE), *scored.names])


def _clusters(scored: Scored) -> Cells:
    return pa.array(_cluster_names(scored)).take(scored.partition.codes.astype(int) + 1)


def _making_way(name: str) -> str:
    return f"old {name}" if name.casefold() == _CLUSTER else name


def _carried_over(scene: Scene, own: Selection) -> dict[str, str]:
    """The table's columns with their names in the download, but for those that it writes anew."""
    names, in_use = own.table.names, () if added_features(scene, own) else scene.unscaled.features
    renewed = {LEFT_OUT} & {names[-1]}
    if set(RESULTS) <= set(names):  # the table is itself a download
        renewed |= {name for name in names if name.startswith(RESULTS) or AS_SHOWN.search(name)}
    if scene.partition.casefold() == _CLUSTER and scene.is_given and not scene.edits:
        points = _point_of_row(scene, own)
        shown = _clusters(scene.scored()).take(pa.array(points, mask=points < 0)).fill_null("")
        renewed |= {scene.partition} if shown.equals(own.table.columns[scene.partition].cells) else set()
    return {name: _making_way(name) for name in names if name in in_use or name not in renewed}


def _judgements(scored: Scored) -> list[NDArray[Any]]:
    """In the order of RESULTS. A value that does not exist, or a silhouette outside the sample, is left empty."""
    _, *names = _cluster_names(scored)
    found, shares = rows.placing(scored), pair.shares(scored)
    shares = np.where(scored.partition.codes == NOISE, np.nan, np.nan if shares is None else shares)
    return [found.distance, shares, pair.point_silhouettes(scored).samples, np.array(names, dtype=object)[found.other]]


def _table_cells(own: Selection, name: str) -> Cells:
    """As they came in, but features lose their thousands marks and decimal commas, so that any program reads them."""
    column = own.table.columns[name]
    if name not in own.marks:
        return column.cells
    values = column.numbers.with_decimal(own.marks[name])
    respell = column.is_number & ~(matches(column.cells, PLAIN) & (values == column.numbers.values))
    return pc.if_else(respell, pa.array(values).cast(pa.string()), column.cells) if respell.any() else column.cells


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
