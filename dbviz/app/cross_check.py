"""The index as three programs compute it."""

import streamlit as st

from dbviz.app import prose
from dbviz.cache import remembered
from dbviz.explain.cross_check import CrossCheck, cross_check
from dbviz.figures import tables
from dbviz.scene.scored import Scored
from dbviz.wording import number


@remembered
def checked(scored: Scored) -> CrossCheck:
    return cross_check(scored.dataset.points, scored.partition.codes, scored.result.p, scored.result.q)


def show(scored: Scored) -> None:
    """One line, until something differs."""
    if (check := checked(scored)).agreement:
        prose.say(check.agreement, "small")
        return
    values = [
        "not run" if value is None else number(value, 12) for value in (check.ours, check.reference, check.scikit_learn)
    ]
    st.html(
        tables.table(
            "Cross-check", ("Computed by", "dbviz", "A plain reference pass", "scikit-learn"), [("DBI", *values)]
        )
    )
    prose.bullets(check.reasons)
