"""One run of the app: it takes the visitor's events, then draws their state."""

from collections.abc import Callable
from urllib.parse import urlsplit

import streamlit as st

from dbviz.app import components, downloads, mail, prose
from dbviz.app.capacity import memory
from dbviz.app.gate import is_loopback
from dbviz.app.own_table import in_use, upload
from dbviz.app.screens import choose_k, explore
from dbviz.app.settings import Settings
from dbviz.app.visit import Visit
from dbviz.datasets.presets import presets
from dbviz.errors import InputError
from dbviz.pages import catalogue, navigation
from dbviz.pages.state import Host, PageName, State
from dbviz.web import assets

# What Streamlit draws with its own widgets and Plotly, below a page's parts.
_SCREENS: dict[PageName, Callable[[Visit], None]] = {"explore": explore.show, "choose-k": choose_k.show}


def show(settings: Settings) -> None:
    icon, logo = (assets.picture(name) for name in ("icon.svg", "logo.svg"))
    st.set_page_config(page_title="dbviz", page_icon=icon, layout="wide", initial_sidebar_state=272)
    st.logo(logo, icon_image=icon)
    links = {
        name: st.Page(lambda: None, title=title, url_path=name, default=name == "explore")
        for name, title in catalogue.TITLES.items()
    }
    opened = st.navigation(list(links.values()), position="top")
    [page] = (name for name, link in links.items() if link is opened)
    visit = _visit(settings, page)
    memory.attend(visit)

    with prose.waiting():
        mail.take(visit)
        in_use.supply_missing(visit)
    if page != visit.connection.page:  # they chose it in Streamlit's menu
        visit.apply("page", page)
        visit.connection.page = page
    if visit.state.page != page:
        # Streamlit writes this query before it leaves the page, so any but the last would be a step for Back.
        written = visit.connection.address
        st.switch_page(links[visit.state.page], query_params=written[1] if written else visit.state.address)
    _draw(visit)


def _visit(settings: Settings, page: PageName) -> Visit:
    """Streamlit sends an address with every run, but it may be out of date, so it only opens a new visit."""
    if "visit" not in st.session_state:
        if not (available := presets(settings.content)).items:
            prose.notices(["No preset could be loaded.", *available.faults], style="error")
            st.stop()
        host = Host(settings.content, is_local=is_loopback(urlsplit(st.context.url or "").hostname or ""))
        visit = Visit(State.new(host, page=page, wants_frames=False))
        if settings.table:
            in_use.serve(visit, settings.table)
        visit.state = navigation.begin(visit.state, st.query_params.to_dict())
        visit.connection.page = page
        st.session_state["visit"] = visit
    return st.session_state["visit"]


def _draw(visit: Visit) -> None:
    state = visit.state
    prose.style("streamlit.css", *(["streamlit-present.css", "present.css"] if state.view.present else []))
    unseen = st.container(key="unseen")
    with unseen:
        components.shell(visit)
    upload.dialog(visit)
    places = {"top": st.container(key="top"), "main": st.container(), "sidebar": st.sidebar}
    with places["top"], prose.waiting("Clustering…"):
        for part in catalogue.describe(state):
            with places[part["place"]]:
                components.mount(visit, part)
    visit.drawn = state
    with unseen:
        components.write_address(visit)
    if state.scene.edits and state.page != "learn":
        with st.sidebar.popover("Save the edited scene"):
            downloads.edited(state.scene)
            downloads.as_preset(state.scene)
    if screen := _SCREENS.get(state.page):
        try:
            with prose.waiting():
                screen(visit)
        except InputError as error:  # as when a worker has died
            prose.notices([str(error)], style="error")
