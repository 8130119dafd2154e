"""The published site's host: it carries one student's events to the pages, and their parts back.

It runs in the student's browser, and while publishing to draw the first pages. ``web/site/site.d.ts`` declares the same
shapes.
"""

import json
from pathlib import Path
from typing import NotRequired, TypedDict
from urllib.parse import urlencode

from dbviz.fits import NotPublished
from dbviz.pages import catalogue, events, navigation, saved_work
from dbviz.pages.parts import Part
from dbviz.pages.payloads import ShellData
from dbviz.pages.state import Host, PageName, State

_LINK_NOT_PUBLISHED = (
    "This link needs a clustering that this site does not have. The dbviz app can make it. This is the preset as it "
    "opens."
)


class SitePage(TypedDict):
    path: PageName
    query: str
    saved: str  # for the browser tab to keep
    shell: ShellData
    parts: list[Part]
    shortcuts: NotRequired[dict[str, str]]  # until Python has loaded: by "event:value", the query that it leads to


class Student:
    def __init__(self, content: Path | None = None, wants_frames: bool = True) -> None:
        self.state = State.new(Host(content, is_app=False), wants_frames=wants_frames)
        self._has_arrived = False

    def receive(self, kind: str, text: str) -> str:
        """A message from ``web/site/python.js``, and its reply."""
        if kind == "ask":
            return events.answer(self.state, text)
        return json.dumps((self.open if kind == "open" else self.handle)(*json.loads(text)))

    def open(self, page: PageName, address: str, is_narrow: bool = False, saved: str = "") -> SitePage:
        """On arriving, and after the Back button."""
        state, query = self.state.but(page=page, is_narrow=is_narrow), navigation.parse_address(address)
        is_first, self._has_arrived = not self._has_arrived, True

        def arrive(query: dict[str, str]) -> State:
            return saved_work.restore(state, saved, query) if is_first else navigation.follow(state, query)

        try:
            return self._show(arrive(query))
        except NotPublished:
            preset = {name: query[name] for name in query.keys() & {"preset"}}
            fallback = arrive(preset | navigation.without_scene(query))
            if page != "learn":  # a lesson has its own scenes
                fallback = fallback.but(notices=(_LINK_NOT_PUBLISHED,))
            return self._show(fallback) | {"query": address}

    def handle(self, name: str, value: object = None) -> SitePage:
        try:
            return self._show(events.apply(self.state, name, value))
        except NotPublished as lack:
            return self._show(self.state.but(notices=(str(lack),)))

    def _show(self, state: State) -> SitePage:
        """A state is taken up only once it has been drawn."""
        page = SitePage(
            path=state.page,
            query=urlencode(state.address),
            saved=saved_work.save(state),
            shell=catalogue.shell(state),
            parts=list(catalogue.describe(state)),
        )
        self.state = state
        return page
