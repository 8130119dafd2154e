"""The sidebar: the controls that every host has, with those for a visitor's own table and for the link."""

from contextlib import suppress
from html import escape
from typing import get_args
from urllib.parse import urlencode, urlsplit

import streamlit as st

from dbviz.app import components, downloads
from dbviz.app.gate import is_loopback
from dbviz.app.visit import Visit
from dbviz.cache import remembered
from dbviz.datasets.presets import presets
from dbviz.datasets.units import dominant_feature
from dbviz.errors import InputError
from dbviz.scene import url
from dbviz.scene.view import Step
from dbviz.tab import scene_choices
from dbviz.tab.controls import button, fold, menu, row, switch, to_copy, words
from dbviz.tab.payloads import Control
from dbviz.wording import counted

_STEPS = {step: step.capitalize() for step in get_args(Step)} | {"": "The finished map", "dbi": "DBI"}
_FRAME = '<iframe src="{}" width="960" height="540" loading="lazy" title="The Davies–Bouldin index"></iframe>'
_dominant = remembered(lambda dataset: dominant_feature(dataset) or "")


def for_scene(visit: Visit, *of_the_page: Control) -> None:
    """It is drawn before the wait for the scene's fit, so that they can change their mind."""
    scene, available = visit.scene, presets(visit.content)
    found = scene_choices.dataset(visit, available.items, {"": visit.own.dataset.title} if visit.own else {})
    found += words(*available.faults, style="dbviz-notice error") + _about_table(visit)
    makers = [button("Make your own", "dataset", slug, "lesser") for slug, of in available.items.items() if of.recipe]
    if scene.recipe and not scene.edits:
        found, makers = [*found, scene_choices.recipe(scene.recipe)], []
    found.append(row(*makers[:1], button("Use your own data", "upload", style="lesser"), style="apart"))
    components.controls(visit, "sidebar", *found, *scene_choices.clusters(visit), *of_the_page)
    if scene.edits:
        with st.popover("Save the edited scene"):
            downloads.edited(scene)
            downloads.as_preset(scene)
    with suppress(InputError):  # the page explains it
        scene.scored()


def _about_table(visit: Visit) -> list[Control]:
    """What became of the visitor's rows and columns."""
    scene, own = visit.scene, visit.own
    if scene.preset or not own:
        return []
    rows, features = own.dataset.points.shape
    found = words(f"{rows:,} of {counted(own.table.row_count, 'row')}, {counted(features, 'feature')}.")
    if own.notices:
        found.append(fold(f"Notes on this table ({len(own.notices)})", *words(*own.notices)))
    if not scene.standardize and (warning := _dominant(scene.unscaled)):
        found += [*words(warning, style="dbviz-notice"), button("Standardise", "rescale", True)]
    return found


def foot(visit: Visit, has_steps: bool) -> None:
    scene, address = visit.scene, f"{st.context.url or ''}?{urlencode(visit.query)}"
    link = [to_copy("To this scene", address)]
    if scene.slug and is_loopback(urlsplit(address).hostname or ""):
        link += words("It opens only on this computer. For students, run “dbviz publish”.", style="small")
    if not scene.slug:
        link += words("Your data is not in this link.", style="small")
    elif not url.fits_in_link(scene):
        link += words("The edits are too many for a link; this tab keeps them. Share the CSV or a preset.")
    if has_steps:
        link.append(menu("Opens on the step", "step", visit.view.step, _STEPS))
    if scene.slug:
        link.append(to_copy("To embed in a course page or a slide", _FRAME.format(escape(f"{address}&bare=1"))))
    components.controls(visit, "foot", fold("Link", *link), switch("Present", "present", visit.view.present))
