"""What surrounds every page: navigation, styles, the sidebar and the link."""

from contextlib import suppress
from typing import Any

import streamlit as st

from dbviz.app import components, learning, prose, session, sidebar, stage
from dbviz.errors import InputError
from dbviz.web import assets

_PAGES = {
    "explore": "Explore",
    "playground": "Playground",
    "choose_k": "Choose k",
    "calculator": "Calculator",
    "learn": "Learn",
}


def show() -> None:
    pages = [
        st.Page(f"screens/{name}.py", title=title, url_path=name.replace("_", "-"), default=name == "explore")
        for name, title in _PAGES.items()
    ]
    page = st.navigation(pages, position="top")
    visit = session.read_link()
    if page.title == "Explore":
        stage.send_ahead()
    session.write_link(visit)
    icon, logo = (assets.picture(name) for name in ("icon.svg", "logo.svg"))
    st.set_page_config(page_title="dbviz", page_icon=icon, layout="wide", initial_sidebar_state=272)
    st.logo(logo, icon_image=icon)
    sheets = ["figures.css", "app.css"] + (["present.css"] if visit.view.present else [])
    st.html(f"<style>{assets.stylesheet(*sheets)}</style>")

    scores = "" if page.title != "Explore" else "Show scores" if visit.view.hide_scores else "Hide scores"
    shell = {"present": visit.view.present, "narrow": visit.narrow, "scores": scores, "token": visit.line.token}
    components.mount("shell", "shell", shell | {"keys": page.title == "Learn" and learning.in_lesson()}, _on_shell)
    with st.sidebar:
        sidebar.show(page.title)
        if visit.scene.is_large and page.title not in ("Learn", "Calculator"):
            with st.spinner("Clustering…", show_time=True), suppress(InputError):  # the page explains it
                visit.scene.scored()
    if visit.notices:
        prose.notices(visit.notices)
    page.run()


def _on_shell(kind: str, value: Any) -> None:
    visit = session.current()
    if kind == "narrow":
        visit.narrow = bool(value)
    elif kind == "exit":
        visit.look(present=False)
    elif kind == "scores":
        visit.look(hide_scores=not visit.view.hide_scores)
    elif kind == "clicker":
        learning.turn(-1 if value == "back" else 1)
