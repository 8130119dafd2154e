"""Tables as HTML, in which every cell is escaped."""

from collections.abc import Container, Iterable, Sequence
from html import escape

from dbviz.figures.svg.marks import shortened
from dbviz.scene.scored import Scored
from dbviz.wording import number, ratio

MOST_CLUSTERS = 30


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
            shortened(scored.names[i], 30),
            f"{result.sizes[i]:,}",
            number(result.scatter[i]),
            shortened(scored.names[result.rivals[i]], 30),
            number(result.separation[i, result.rivals[i]]),
            ratio(result.worst_ratios[i], 3),
        )
        for i in clusters
    ]
    return table(
        f"Clusters{cut}", ("Cluster", "Points", "Scatter S", "Worst rival", "Separation M", "Worst ratio D"), rows
    )


def ratio_matrix(scored: Scored) -> str:
    result, (clusters, cut) = scored.result, _shown(scored)
    names = [shortened(scored.names[i]) for i in clusters]
    rows = [
        (name, *("–" if i == j else ratio(result.ratios[i, j]) for j in clusters))
        for name, i in zip(names, clusters, strict=True)
    ]
    maxima = {
        (row, clusters.index(result.rivals[i]) + 1) for row, i in enumerate(clusters) if result.rivals[i] in clusters
    }
    return table(f"Ratios R, with each row’s maximum boxed{cut}", ("R", *names), rows, maxima)
