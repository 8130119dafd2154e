"""Tables as HTML, in which every cell is escaped."""

from collections.abc import Container, Iterable, Sequence
from html import escape

import numpy as np

from dbviz.explain.pair import PairStory
from dbviz.figures.svg.marks import short_names, shortened
from dbviz.scene.scored import Scored
from dbviz.wording import index, number, percent, ratio, told_apart

MOST_CLUSTERS = 30
_MOST_FEATURES = 6


def table(
    caption: str, header: Sequence[str], rows: Iterable[Sequence[str]], marked: Container[tuple[int, int]] = ()
) -> str:
    """Each row is headed by its first cell. ``marked`` holds the (row, column) of cells that stand out."""
    head = "".join(f'<th scope="col">{escape(name)}</th>' for name in header)
    body = "".join(
        f'<tr><th scope="row">{escape(cells[0])}</th>'
        + "".join(
            f"<td><mark>{escape(cell)}</mark></td>" if (row, column) in marked else f"<td>{escape(cell)}</td>"
            for column, cell in enumerate(cells[1:], start=1)
        )
        + "</tr>"
        for row, cells in enumerate(rows)
    )
    return (
        f'<div class="dbviz-table" tabindex="0" role="region" aria-label="{escape(caption)}"><table>'
        f"<caption>{escape(caption)}</caption><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
    )


def _shown(scored: Scored) -> tuple[list[int], str]:
    worst = sorted(scored.worst_clusters(MOST_CLUSTERS))
    cut = f" (the {MOST_CLUSTERS} worst clusters; the download has all)"
    return worst, cut * (len(worst) < scored.partition.k)


def cluster_table(scored: Scored) -> str:
    result, (clusters, cut) = scored.result, _shown(scored)
    rows = [
        (
            short_names(scored.names, 30)[i],
            f"{result.sizes[i]:,}",
            number(result.scatter[i]),
            short_names(scored.names, 30)[result.rivals[i]],
            number(result.separation[i, result.rivals[i]]),
            index(result.worst_ratios[i]),
        )
        for i in clusters
    ]
    return table(
        f"Clusters{cut}", ("Cluster", "Points", "Scatter S", "Worst rival", "Separation M", "Worst ratio"), rows
    )


def ratio_matrix(scored: Scored) -> str:
    result, (clusters, cut) = scored.result, _shown(scored)
    names = [short_names(scored.names)[i] for i in clusters]
    rows = [
        (name, *("–" if i == j else ratio(result.ratios[i, j]) for j in clusters))
        for name, i in zip(names, clusters, strict=True)
    ]
    maxima = {
        (row, clusters.index(result.rivals[i]) + 1) for row, i in enumerate(clusters) if result.rivals[i] in clusters
    }
    return table(f"Ratios R, with each row’s maximum boxed{cut}", ("R", *names), rows, maxima)


def parting_features(scored: Scored, pair: tuple[int, int], story: PairStory) -> str:
    """The features that make most of a pair's separation, with each cluster's mean."""
    names, p = [short_names(scored.names)[cluster] for cluster in pair], scored.result.p
    order = np.argsort(-story.feature_shares, kind="stable")
    count = min(_MOST_FEATURES, int(np.count_nonzero(story.feature_shares >= 0.01))) or _MOST_FEATURES
    count += len(order) == count + 1
    rows, higher = [], set()
    for row, feature in enumerate(order[:count]):
        means = told_apart(*story.means[:, feature])
        rows.append((shortened(scored.dataset.features[feature], 24), *means, percent(story.feature_shares[feature])))
        if means[0] != means[1]:
            higher.add((row, 1 + int(story.means[:, feature].argmax())))
    if len(rest := order[count:]):
        rows.append((f"{len(rest):,} more", "", "", percent(story.feature_shares[rest].sum())))
    power = "" if p == 1 else "²" if p == 2 else "ᵖ"
    caption = "Means, unstandardised; the higher is boxed"
    return table(caption, ("Feature", *names, f"Share of separation{power}"), rows, higher)
