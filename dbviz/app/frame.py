"""What surrounds every page: navigation, styles, the sidebar's foot and the link."""

from functools import partial

import streamlit as st

from dbviz.app import address, components, prose, saved_work, sidebar
from dbviz.app.capacity import memory
from dbviz.app.own_table import upload
from dbviz.app.page import Handler
from dbviz.app.screens import calculator, choose_k, explore, learn, playground
from dbviz.app.settings import Settings
from dbviz.tab import scene_choices
from dbviz.web import assets

PAGES = (explore.PAGE, playground.PAGE, choose_k.PAGE, calculator.PAGE, learn.PAGE)
_STYLES = ("figures.css", "controls.css", "learn.css", "app.css", "streamlit.css")
_EVENTS: dict[str, Handler] = {
    "hello": lambda _visit, _: None,
    "address": address.follow,
    "upload": lambda visit, _: upload.start(visit),
    **scene_choices.EVENTS,
    **{name: handler for page in PAGES for name, handler in page.events.items()},
}


def show(settings: Settings) -> None:
    icon, logo = (assets.picture(name) for name in ("icon.svg", "logo.svg"))
    st.set_page_config(page_title="dbviz", page_icon=icon, layout="wide", initial_sidebar_state=272)
    st.logo(logo, icon_image=icon)
    visit = address.open_visit(settings)
    memory.attend(visit)
    links = {
        page: st.Page(partial(page.show, visit), title=page.title, url_path=page.path, default=page is PAGES[0])
        for page in PAGES
    }
    opened = st.navigation(list(links.values()), position="top")
    [page] = (page for page, link in links.items() if link is opened)
    visit.ticket.answer = partial(page.answer, visit)

    components.take_events(visit, visit.events | {name: partial(handle, visit) for name, handle in _EVENTS.items()})
    visit.ticket.is_light = not visit.scene.is_large
    for other, link in links.items():
        if visit.destination == other.path:
            visit.destination = ""
            st.switch_page(link, query_params=visit.query)  # any other would be a step for the Back button

    prose.style(*_STYLES, *["present.css"] * visit.view.present)
    with (unseen := st.container(key="presenting" if visit.view.present else "browsing")):
        components.shell(visit)
    upload.dialog(visit)
    with prose.waiting("Clustering…"), st.sidebar:
        page.sidebar(visit)
        address.write(visit, page.path)  # after the sidebar, which waits for the fit
        sidebar.foot(visit, page.has_steps)
    with unseen:
        components.keep(visit, "keeper", saved := saved_work.save(visit))
    prose.notices(visit.notices)
    upload.missing(visit)
    with prose.waiting():
        opened.run()
    visit.is_drawn = True
    if (latest := saved_work.save(visit)) != saved:
        with unseen:
            components.keep(visit, "late-keeper", latest)
