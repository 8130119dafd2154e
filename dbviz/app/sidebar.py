"""The controls that choose a scene."""

from collections.abc import Callable
from typing import Any, get_args
from urllib.parse import urlencode

import streamlit as st

from dbviz.app import homework, learning, more, prose, session, upload
from dbviz.app.session import Visit
from dbviz.app.widgets import acted, action, bound, setting, viewing
from dbviz.cache import remembered
from dbviz.datasets.generators import Recipe, Shape
from dbviz.datasets.presets import presets
from dbviz.datasets.units import dominant_feature
from dbviz.learn.challenges import CHALLENGES
from dbviz.limits import LARGEST_SEED
from dbviz.scene import url
from dbviz.scene.clustering import METHOD_TITLES
from dbviz.scene.scene import Scene

_OWN = "/own"  # no file can have this name
_GIVEN = "given:"
_dominant = remembered(lambda dataset: dominant_feature(dataset) or "")


def show(page: str) -> None:
    visit = session.current()
    if page == "Learn":
        learning.contents()
    elif page == "Calculator" and not homework.uses_scene():
        prose.say(f"Choose “Current scene” to work through “{visit.scene.unscaled.title}” instead.", "aside")
    else:
        _data(visit)
        _clusters(visit)
        if page == "Playground":
            _challenge(visit)
        if page == "Choose k":
            _range(visit)
        # Closed panels are left empty, since every element adds to the wait for the map.
        if (rarer := st.expander("More", key="more", on_change=acted)).open:
            with rarer:
                more.show(visit, page)
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        viewing(st.toggle, "Present", "present")
        if (panel := st.popover("Link", icon=":material/link:", key="link", on_change=acted)).open:
            with panel:
                _link(visit)


def _data(visit: Visit) -> None:
    scene, available = visit.scene, presets()
    titles = {slug: preset.title for slug, preset in available.items.items()}
    titles.setdefault(scene.slug or _OWN, scene.original.title)
    if visit.own:
        titles[_OWN] = visit.own.dataset.title

    def choose(slug: str) -> None:
        if slug in available.items:
            visit.go(Scene.of_preset(slug, available.items[slug]))
        elif visit.own:
            visit.go(Scene.of_data(visit.own.dataset))

    bound(st.selectbox, "Dataset", "preset", scene.slug or _OWN, choose, options=titles)
    prose.notices(available.faults, style="error")
    if visit.shelved:
        st.button("Back to your edited scene", icon=":material/undo:", on_click=action(visit.go, visit.shelved))
    if scene.edits:
        prose.say("Edited in the Playground.", "aside")
        if not url.fits_in_link(scene):
            prose.notices(
                [
                    "This scene is too large for a link, so a reload would lose the edits."
                    if scene.slug
                    else "Links never hold your data, so a reload would lose the edits."
                ]
            )
        upload.download_edited(scene)
    elif scene.preset and not visit.view.hide_scores:
        prose.say(scene.preset.notice, "aside")
    elif not scene.preset:
        upload.account(visit)
    if scene.preset:
        prose.say(scene.preset.credit, "small")
    elif not scene.standardize and (warning := _dominant(scene.unscaled)):
        prose.notices([warning])
        st.button("Standardise", on_click=action(visit.change, standardize=True), key="standardise-now")
    if scene.recipe and not scene.edits:
        _recipe(visit, scene.recipe)
    if st.button("Use your own data", icon=":material/upload:", type="tertiary", on_click=acted):
        upload.dialog()


def _recipe(visit: Visit, recipe: Recipe) -> None:
    def control(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
        def apply(value: object) -> None:
            changes = {"k": value} if name == "clusters" else {}
            visit.change(recipe=recipe.but(**{name: value}), **changes)

        bound(widget, label, name, getattr(recipe, name), apply, **options)

    sizes = sorted({20, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000, recipe.points})
    left, right = st.columns(2)
    with left:
        control(st.selectbox, "Shape", "shape", options=get_args(Shape))
        control(st.slider, "Groups", "clusters", min_value=2, max_value=12)
        control(st.slider, "Spread", "spread", min_value=0.1, max_value=3.0, step=0.1, format="%.1f")
    with right:
        control(st.number_input, "Data seed", "data_seed", min_value=0, max_value=LARGEST_SEED)
        control(st.select_slider, "Points", "points", options=sizes)
        control(st.slider, "Separation", "separation", min_value=0.0, max_value=15.0, step=0.5, format="%.1f")


def _clusters(visit: Visit) -> None:
    scene = visit.scene
    titles = {_GIVEN + name: name for name in scene.unscaled.partitions} | {str(m): t for m, t in METHOD_TITLES.items()}

    def choose(choice: str) -> None:
        if choice.startswith(_GIVEN):
            visit.change(method="given", partition=choice.removeprefix(_GIVEN))
        else:
            visit.change(method=choice)

    chosen = _GIVEN + scene.partition if scene.method == "given" else scene.method
    bound(st.selectbox, "Clusters from", "method", chosen, choose, options=titles)
    if scene.method == "dbscan":
        radii = [fit.eps for fit in scene.sweep_plan[1]]
        bound(
            st.select_slider,
            "Neighbourhood radius, eps",
            "eps",
            scene.setting,
            lambda eps: visit.change(eps=eps),
            options=radii,
            format_func="{:g}".format,
        )
        setting(st.number_input, "Minimum points", "min_samples", min_value=2, max_value=200)
    elif scene.k_min < scene.k_max:
        label = "k (switches to k-means)" if scene.method == "given" else "Number of clusters, k"
        bound(
            st.slider,
            label,
            "k",
            scene.k,
            lambda k: visit.go(scene.at(k)),
            min_value=scene.k_min,
            max_value=scene.k_max,
        )


def _range(visit: Visit) -> None:
    scene = visit.scene
    if scene.method != "dbscan" and scene.largest_k > 2:
        bound(
            st.slider,
            "Range of k",
            "k-range",
            (scene.k_min, scene.k_max),
            lambda ends: visit.change(k_min=ends[0], k_max=ends[1]),
            min_value=2,
            max_value=scene.largest_k,
        )


def _challenge(visit: Visit) -> None:
    def start(name: str) -> None:
        if name and (preset := presets().items.get(CHALLENGES[name].preset)):
            visit.go(Scene.of_preset(CHALLENGES[name].preset, preset))
        visit.look(challenge=name)

    titles = {"": "None"} | {name: challenge.title for name, challenge in CHALLENGES.items()}
    chosen = visit.view.challenge if visit.view.challenge in titles else ""
    bound(st.selectbox, "Challenge", "challenge", chosen, start, options=titles)


def _link(visit: Visit) -> None:
    st.code(f"{st.context.url or ''}?{urlencode(visit.query)}", language=None, wrap_lines=True)
    if not visit.scene.slug:
        prose.say("Your data is not in this link.", "small")
    elif not url.fits_in_link(visit.scene):
        prose.say("The edits are too many for a link; share the CSV instead.", "small")
