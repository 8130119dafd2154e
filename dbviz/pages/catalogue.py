"""The pages, each a module with a ``describe``, and what surrounds them: notices, and the foot of the sidebar."""

from importlib import import_module
from typing import get_args
from urllib.parse import urlencode

from dbviz.errors import InputError
from dbviz.pages import parts
from dbviz.pages.controls import button, fold, menu, row, switch, to_copy, words
from dbviz.pages.parts import Part, Parts
from dbviz.pages.payloads import Control, ControlsData, ShellData
from dbviz.pages.state import PageName, State
from dbviz.scene import url
from dbviz.scene.view import Step

_STEPS = {step: step.capitalize() for step in get_args(Step)} | {"": "The finished map", "dbi": "DBI"}
_FRAME = (
    '<iframe src="{}" width="960" height="540" style="max-width: 100%; border: 0" loading="lazy" '
    'title="The Davies–Bouldin index"></iframe>'
)
_PAGE = "%PAGE%"  # the browser puts the page's own address here


TITLES: dict[PageName, str] = {
    "explore": "Explore",
    "playground": "Playground",
    "choose-k": "Choose k",
    "calculator": "Calculator",
    "learn": "Learn",
}


def offered(is_app: bool) -> dict[PageName, str]:
    """Choose k needs Plotly, and fits of every kind."""
    return {name: title for name, title in TITLES.items() if is_app or name != "choose-k"}


def describe(state: State) -> Parts:
    """All that the state shows. It changes nothing."""
    page = import_module(f"dbviz.pages.{state.page.replace('-', '_')}")  # so that none waits for another to load
    try:
        yield from page.describe(state)
    except InputError as error:
        yield from parts.notices("refusal", [str(error)], "error")
    yield parts.sidebar(_link(state), switch("Present", "present", state.view.present), key="foot")
    mismatch = url.not_reproduced(state.check, state.scene) if state.check else []
    yield from parts.notices("notices", [*state.notices, *mismatch], place="top")
    yield from _missing_table(state)


def shell(state: State) -> ShellData:
    return ShellData(
        page=state.page,
        pages=offered(state.host.is_app),
        title=state.scene.description,
        present=state.view.present,
        bare=state.view.bare,
        narrow=state.is_narrow,
    )


def _link(state: State) -> Control:
    scene, address = state.scene, f"{_PAGE}?{urlencode(state.address)}"
    found = [to_copy("To this page", address)]
    if scene.slug and state.host.is_local:
        found += words("It opens only on this computer. For students, run “dbviz publish”.", style="small")
    if state.page == "calculator" and state.view.mode != "scene":
        found += words("What you type is not in this link. This browser tab keeps it.", style="small")
    if not scene.slug:
        found += words("Your data is not in this link.", style="small")
    elif not url.fits_in_link(scene):
        found += words("The edits are too many for a link. This browser tab keeps them.")
    if state.page == "explore":
        found.append(menu("Opens on the step", "step", state.view.step, _STEPS))
    if scene.slug:
        framed = "&bare=1&embed=true" if state.host.is_app else "&bare=1"  # hosted Streamlit allows a frame only so
        embedded = (address + framed).replace("&", "&amp;")
        found.append(to_copy("To embed in a course page or a slide", _FRAME.format(embedded)))
    return fold("Link", *found)


def _missing_table(state: State) -> Parts:
    """Said on every page, until the table is back or given up."""
    if not (note := state.tables.missing):
        return
    text = (
        f"“{note.title}” is no longer on the server, which keeps one table for you, and only in its memory. "
        f"Load it again, and your choices and edits come back. This page shows “{state.scene.original.title}” instead."
    )
    choices = button("Load it again", "upload", True, "play"), button("Forget it", "forget-table")
    shown = row(*words(text, style="dbviz-notice"), *choices, style="in-line")
    yield Part(view="controls", key="missing-table", place="top", data=ControlsData(controls=[shown]))
