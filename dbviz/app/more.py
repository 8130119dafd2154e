"""The sidebar's More panel: settings that most visits leave alone."""

import math

import streamlit as st

from dbviz.app import session
from dbviz.app.session import Visit
from dbviz.app.widgets import bound, setting, viewing
from dbviz.errors import InputError
from dbviz.limits import LARGEST_SEED

_CONVENTIONS: dict[tuple[float, float], str] = {
    (2, 1): "scikit-learn, MATLAB (p = 2, q = 1)",
    (2, 2): "R clusterSim, NbClust (p = 2, q = 2)",
}
_ANY = "Any p and q"


def show(visit: Visit, page: str) -> None:
    scene = visit.scene
    setting(st.toggle, "Standardise features", "standardize")
    if page == "Explore":
        _map_options(visit)
    if scene.method == "dbscan" or any(given.codes.min() < 0 for given in scene.unscaled.partitions.values()):
        setting(st.toggle, "Score noise as a cluster", "keep_noise")
    if page != "Calculator":
        convention()
    if scene.method in ("kmeans", "given"):
        setting(st.number_input, "k-means seed", "seed", min_value=0, max_value=LARGEST_SEED)


def _map_options(visit: Visit) -> None:
    scene, view = visit.scene, visit.view
    viewing(st.toggle, "Hide scores for a vote", "hide_scores")
    viewing(st.toggle, "All pairs, even past k = 8", "all_pairs")
    viewing(st.toggle, "Size points by share of DBI", "shares")
    features = scene.unscaled.features
    if len(features) > 2:
        axes = view.axes(scene.unscaled)
        chosen = list(axes or [axis for axis in [view.across] if axis in range(len(features))])

        def choose(picked: list[int]) -> None:
            visit.look(**dict(zip(("across", "up"), [*picked, None, None], strict=False)))

        bound(
            st.multiselect,
            "Map axes",
            "axes",
            chosen,
            choose,
            options=dict(enumerate(features)),
            max_selections=2,
            placeholder="Principal components",
        )
    try:
        names = scene.divide(scene.dataset).names
    except InputError:
        return
    choices = {-1: "All clusters", **dict(enumerate(names))}
    focus = view.focus if view.focus in choices else -1
    bound(
        st.selectbox,
        "Show the rivals of",
        "focus",
        focus,
        lambda code: visit.look(focus=None if code < 0 else code),
        options=choices,
    )


def convention() -> None:
    visit = session.current()
    scene = visit.scene
    named = _CONVENTIONS.get((scene.p, scene.q))
    free = not named or visit.kept.get("any-convention", False)

    def choose(title: str) -> None:
        visit.kept["any-convention"] = title == _ANY
        for (p, q), known in _CONVENTIONS.items():
            if title == known:
                visit.change(p=p, q=q)

    bound(
        st.selectbox,
        "Convention",
        "convention",
        _ANY if free else named,
        choose,
        options=[*_CONVENTIONS.values(), _ANY],
    )
    if free:
        if math.isfinite(scene.p):
            setting(st.number_input, "p, for separation", "p", min_value=1.0, step=1.0, format="%g")
        bound(st.checkbox, "p = ∞", "infinite-p", math.isinf(scene.p), lambda on: visit.change(p=math.inf if on else 2))
        setting(st.number_input, "q, for scatter", "q", min_value=1.0, step=1.0, format="%g")
