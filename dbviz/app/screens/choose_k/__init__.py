"""Choose k: the DBI over a range of k, and every method side by side."""

from typing import Any

import streamlit as st

from dbviz.app import more, sidebar
from dbviz.app.page import Page
from dbviz.app.screens.choose_k import across_k, across_methods
from dbviz.app.visit import Visit
from dbviz.app.widgets import bound

_TABS = {"Sweep": "", "Compare methods": "methods"}  # with their names in a link


def _labels(visit: Visit) -> str:
    """The name of the partition that others are held against, if the dataset has any."""
    names = list(visit.scene.dataset.partitions) or [""]
    return names[visit.view.reference if visit.view.reference < len(names) else 0]


def _sidebar(visit: Visit) -> None:
    sidebar.scene(visit)
    scene, names = visit.scene, list(visit.scene.dataset.partitions)
    if "k" in scene.algorithm.needs and scene.largest_k > 2:
        bound(
            visit,
            st.slider,
            "Range of k",
            "k-range",
            (scene.k_min, scene.k_max),
            lambda ends: visit.go(visit.scene.with_range(*ends)),
            min_value=2,
            max_value=scene.largest_k,
        )
    if len(names) > 1:
        bound(
            visit,
            st.selectbox,
            "Reference labels",
            "reference",
            _labels(visit),
            lambda name: visit.look(reference=names.index(name)),
            options=names,
        )
    more.panel(visit)


def _tabs(_label: str, value: str, **options: Any) -> None:
    st.tabs(list(_TABS), default=value, **options)


def _show(visit: Visit) -> None:
    comparing = visit.view.tab == "methods"
    bound(visit, _tabs, "", "tab", list(_TABS)[comparing], lambda title: visit.look(tab=_TABS[title]))
    (across_methods if comparing else across_k).show(visit, _labels(visit))


PAGE = Page("Choose k", "choose-k", _sidebar, _show, {"method": across_methods.pick})
