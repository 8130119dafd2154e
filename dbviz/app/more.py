"""The sidebar's More panel: settings that most visits leave alone."""

import math
from collections.abc import Callable
from functools import partial

import streamlit as st

from dbviz.app import sidebar
from dbviz.app.visit import Visit
from dbviz.app.widgets import action, bound, setting, viewing
from dbviz.limits import LARGEST_SEED

_CONVENTIONS: dict[tuple[float, float], str] = {
    (2, 1): "scikit-learn, MATLAB (p = 2, q = 1)",
    (2, 2): "R clusterSim, NbClust (p = 2, q = 2)",
}
_ANY = "Any p and q"


def panel(visit: Visit, *sections: Callable[[Visit], None], with_convention: bool = True) -> None:
    """``sections`` are the page's own. Closed, it is left empty, since every element adds to the wait for the map."""
    rarer, scene = st.expander("More", key="more", on_change=action(visit)), visit.scene
    if not rarer.open:
        return
    with rarer:
        rescale = partial(sidebar.rescale, visit)
        bound(visit, st.toggle, "Standardise features", "standardize", scene.standardize, rescale)
        for section in sections:
            section(visit)
        if scene.algorithm.finds_noise or any(given.is_noise.any() for given in scene.unscaled.partitions.values()):
            setting(visit, st.toggle, "Score noise as a cluster", "keep_noise")
        if with_convention:
            convention(visit)
        if "seed" in scene.algorithm.needs:
            setting(visit, st.number_input, "k-means seed", "seed", min_value=0, max_value=LARGEST_SEED)


def axes(visit: Visit) -> None:
    """The plane that many features are seen in."""
    view, data = visit.view, visit.scene.unscaled
    if len(data.features) <= 2:
        return

    def choose(picked: list[int]) -> None:
        visit.look(**dict(zip(("across", "up"), [*picked, None, None], strict=False)))

    chosen = [axis for axis in dict.fromkeys((view.across, view.up)) if axis in range(len(data.features))]
    if len(chosen) < 2:
        planes = {False: "Plane of the centroids", True: "Principal components"}
        viewing(visit, st.radio, "Map", "pca", options=planes)
    options = {"options": dict(enumerate(data.features)), "max_selections": 2, "placeholder": "Choose two features"}
    bound(visit, st.multiselect, "Map axes", "axes", chosen, choose, **options)


def convention(visit: Visit) -> None:
    scene = visit.scene
    named = _CONVENTIONS.get((scene.p, scene.q))
    free = not named or visit.any_convention

    def choose(title: str) -> None:
        visit.any_convention = title == _ANY
        for (p, q), known in _CONVENTIONS.items():
            if title == known:
                visit.change(p=p, q=q)

    bound(
        visit,
        st.selectbox,
        "Convention",
        "convention",
        _ANY if free else named,
        choose,
        options=[*_CONVENTIONS.values(), _ANY],
    )
    if free:
        if math.isfinite(scene.p):
            setting(visit, st.number_input, "p, for separation", "p", min_value=1.0, step=1.0, format="%g")
        bound(
            visit,
            st.checkbox,
            "p = ∞",
            "infinite-p",
            math.isinf(scene.p),
            lambda on: visit.change(p=math.inf if on else 2),
        )
        setting(visit, st.number_input, "q, for scatter", "q", min_value=1.0, step=1.0, format="%g")
