"""How a result shows in a notebook."""

from html import escape
from typing import TYPE_CHECKING, Any

import numpy as np

from dbviz.wording import convention, counted, index, number

if TYPE_CHECKING:
    import pandas as pd

    from dbviz.indices.dbi import DaviesBouldin

_MOST_ROWS = 12


def as_table(result: "DaviesBouldin") -> "pd.DataFrame":
    import pandas as pd

    columns = {
        "size": result.sizes,
        "scatter": result.scatter,
        "worst_rival": result.labels[result.rivals],
        "separation": result.separation[np.arange(len(result.rivals)), result.rivals],
        "worst_ratio": result.worst_ratios,
    }
    return pd.DataFrame(columns, pd.Index(result.labels, name="cluster"))


def as_html(result: "DaviesBouldin") -> str:
    first, second = result.labels[list(result.worst_pair)]
    unusual = f", with {named}" if (named := convention(result.p, result.q)) else ""
    notes = [f"Worst pair: {first} and {second}, R = {index(result.ratios[result.worst_pair])}."]
    if result.shared_pairs:
        notes = [f"{first} and {second} share a centroid. scikit-learn would give {index(result.guarded_score)}."]
    if result.noise_count:
        notes.append(f"Left out as noise: {counted(result.noise_count, 'point')}.")
    table = as_table(result).reset_index()
    if len(table) > _MOST_ROWS:
        notes.append(f"These are the {_MOST_ROWS} worst of {len(table):,} clusters; .table has all.")
        table = table.nlargest(_MOST_ROWS, "worst_ratio")
    formats: dict[Any, Any] = {"scatter": number, "separation": number, "worst_ratio": index}
    rows = table.to_html(index=False, formatters=formats)
    # The classes keep MathJax from reading a label such as "$5 to $10" as a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p><b>Davies–Bouldin index: {index(result.score)}</b> '
        f"(lower is better{unusual})<br>{escape(' '.join(notes))}</p>{rows}</div>"
    )
