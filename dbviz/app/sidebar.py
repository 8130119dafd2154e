"""The controls that choose a scene."""

from collections.abc import Callable
from contextlib import suppress
from html import escape
from typing import Any, get_args
from urllib.parse import urlencode

import streamlit as st

from dbviz.app import components, downloads, prose
from dbviz.app.own_table import upload
from dbviz.app.visit import OWN, Visit
from dbviz.app.widgets import action, bound, setting, viewing
from dbviz.cache import remembered
from dbviz.choose_k.sweep import Plan
from dbviz.datasets.generators import Recipe, Shape
from dbviz.datasets.presets import presets
from dbviz.datasets.units import dominant_feature
from dbviz.errors import InputError
from dbviz.limits import LARGEST_SEED
from dbviz.scene import url
from dbviz.scene.view import Step
from dbviz.tab import scene_pages

_SHORTEST_SLIDER = 10
_STEPS = {step: f"The step “{step}”" for step in get_args(Step)} | {"": "The finished map"}
_FRAME = '<iframe src="{}" width="960" height="540" loading="lazy" title="The Davies–Bouldin index"></iframe>'
_dominant = remembered(lambda dataset: dominant_feature(dataset) or "")


def scene(visit: Visit) -> None:
    _data(visit)
    _clusters(visit)
    with suppress(InputError):  # the page explains it
        visit.scene.scored()


def foot(visit: Visit, has_steps: bool) -> None:
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        viewing(visit, st.toggle, "Present", "present")
        if (panel := st.popover("Link", key="link", on_change=action(visit))).open:
            with panel:
                _link(visit, has_steps)


def rescale(visit: Visit, standardize: bool) -> None:
    visit.go(visit.scene.rescaled(standardize))


def _data(visit: Visit) -> None:
    scene, available = visit.scene, presets(visit.settings.content)
    titles = {slug: preset.title for slug, preset in available.items.items()}
    titles.setdefault(scene.slug or OWN, scene.original.title)
    if visit.own:
        titles[OWN] = visit.own.dataset.title

    if scene.slug:
        components.gallery(visit, "datasets", scene_pages.icons(visit, available.items), "icons", "dataset")
    choose, shown = visit.choose_dataset, scene.slug or OWN
    bound(visit, st.selectbox, "Dataset", "preset", shown, choose, options=titles, label_visibility="collapsed")
    prose.notices(available.faults, style="error")
    if visit.history.shelved:
        st.button(
            "Back to your edited scene", icon=":material/undo:", on_click=action(visit, visit.go, visit.history.shelved)
        )
    if scene.edits:
        with st.container(horizontal=True, vertical_alignment="center"):
            prose.say("Edited by hand.", "aside")
            with st.popover("Save"):
                downloads.edited(scene)
                downloads.as_preset(scene)
    elif scene.preset and not visit.view.hide_scores:
        prose.say(scene.preset.notice, "aside")
    elif not scene.preset:
        upload.account(visit)
    if scene.preset:
        prose.say(scene.preset.credit, "small")
    elif not scene.standardize and (warning := _dominant(scene.unscaled)):
        prose.notices([warning])
        st.button("Standardise", on_click=action(visit, rescale, visit, True), key="standardise-now")
    if scene.recipe and not scene.edits:
        _recipe(visit, scene.recipe)
    with st.container(horizontal=True, gap=None, horizontal_alignment="distribute", key="other-data"):
        if maker := next((slug for slug, preset in available.items.items() if preset.recipe), None):
            st.button("Make your own", type="tertiary", on_click=action(visit, choose, maker))
        upload.opener(visit, "Use your own data", type="tertiary")


def _recipe(visit: Visit, recipe: Recipe) -> None:
    def control(widget: Callable[..., Any], label: str, name: str, **options: Any) -> None:
        def apply(value: object) -> None:
            changed = recipe.but(**{name: value})
            remade = visit.scene.with_recipe(changed)
            visit.go(remade.with_k(changed.clusters) if name == "clusters" else remade)

        bound(visit, widget, label, name, getattr(recipe, name), apply, **options)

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
    titles, chosen = scene_pages.cluster_choices(scene)

    def move(setting: float) -> None:
        visit.go(visit.scene.at(setting))

    bound(visit, st.selectbox, "Clusters from", "method", chosen, visit.choose_clusters, options=titles)
    if "eps" in scene.algorithm.needs:
        radii = {"options": [fit.eps for fit in Plan.of(scene).fits], "format_func": "{:g}".format}
        bound(visit, st.select_slider, "Neighbourhood radius, eps", "eps", scene.setting, move, **radii)
    if "min_samples" in scene.algorithm.needs:
        setting(visit, st.number_input, "Minimum points", "min_samples", min_value=2, max_value=200)
    if "k" in scene.algorithm.needs and scene.largest_k > 2:
        label = "k (switches to k-means)" if scene.is_given else "Number of clusters, k"
        top = min(max(scene.k_max, _SHORTEST_SLIDER), scene.largest_k)
        bound(visit, st.slider, label, "k", scene.k, move, min_value=2, max_value=top)


def _link(visit: Visit, has_steps: bool) -> None:
    address = f"{st.context.url or ''}?{urlencode(visit.query)}"
    st.code(address, language=None, wrap_lines=True)
    if not visit.scene.slug:
        prose.say("Your data is not in this link.", "small")
    elif not url.fits_in_link(visit.scene):
        prose.say("The edits are too many for a link; this tab keeps them. Share the CSV or a preset.", "small")
    if has_steps:
        viewing(visit, st.selectbox, "Opens on", "step", options=_STEPS)
    if visit.scene.slug:
        prose.say("To embed it in a course page or a slide:", "small")
        st.code(_FRAME.format(escape(f"{address}&bare=1")), language=None, wrap_lines=True)
