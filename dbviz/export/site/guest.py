"""One student's tab on a published site. It runs in their browser, and while publishing to make the first pages.

``web/site/site.d.ts`` declares the same shapes.
"""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, Self, TypedDict
from urllib.parse import parse_qsl, urlencode

from pydantic import BaseModel, Field

from dbviz.board.editor import Editor
from dbviz.board.history import History
from dbviz.choose_k import sweep
from dbviz.datasets.presets import presets
from dbviz.errors import InputError
from dbviz.explain import pair
from dbviz.export import worksheet
from dbviz.figures import tables
from dbviz.learn import course
from dbviz.learn.progress import Progress
from dbviz.scene import url
from dbviz.scene.methods import KMEANS
from dbviz.tab import practice, scene_choices, scene_pages, slides
from dbviz.tab.controls import listing, switch, words
from dbviz.tab.illustrations import Screen
from dbviz.tab.payloads import Control
from dbviz.tab.tab import Tab
from dbviz.web.markup import markdown_to_html

LACKING = "needs a fit that this site does not have. The dbviz app can make it."


class SitePage(TypedDict):
    path: str
    query: str
    saved: str  # for the tab to keep
    notices: list[str]
    controls: list[Control]
    views: dict[str, Any]  # each one's data, from the top down
    below: str  # HTML
    leads: dict[str, str]  # by "event:value", the query that it leads to, for until Python has loaded


class _Work(BaseModel):
    progress: Progress = Field(default_factory=Progress)
    edited: dict[str, str] = Field(default_factory=dict)


@dataclass
class Guest(Tab):
    can_fit = False

    path: str = "explore"

    @classmethod
    def new(cls, content: Path | None = None) -> Self:
        return cls(content, Editor(History(url.decode({}, presets(content).items)[0])))

    def receive(self, kind: str, text: str) -> str:
        """A message from ``web/site/python.js``, and its reply."""
        if kind == "ask":
            return (self.desk if self.path == "learn" else self.editor).answer(text)
        return json.dumps((self.open if kind == "open" else self.handle)(*json.loads(text)))

    def open(self, path: str, address: str, narrow: bool = False, saved: str = "") -> SitePage:
        """On arriving, and after the Back button."""
        query, work, is_first = dict(parse_qsl(address)), _Work(), self.editor.board is None
        with suppress(ValueError):
            work = _Work.model_validate_json(saved)
        self.path, self.narrow, self.progress = path, narrow, work.progress

        def follow(query: dict[str, str]) -> None:
            scene, view, notices = url.decode(query, presets(self.content).items)
            self.go(scene)
            self.view, self.notices = view, notices + url.mismatch(query, scene)
            if is_first:
                self.editor.history = History(scene)
            with suppress(ModuleNotFoundError):  # kept from before the site was published again
                self.take_up(work.edited, query)

        try:
            return self._after(lambda: follow(query))
        except ModuleNotFoundError:
            follow({name: query[name] for name in query.keys() & {"preset", "present", "bare"}})
            self.notices = [f"This link {LACKING} This is the preset as it opens."]
            return self._page() | {"query": address}

    def handle(self, name: str, value: Any) -> SitePage:
        def change() -> None:
            try:
                self.events[name](value)
            except InputError as error:
                self.notices = [str(error)]
            except (ValueError, TypeError, KeyError, OverflowError):
                return
            self.path, self.destination = self.destination or self.path, ""

        try:
            return self._after(change)
        except ModuleNotFoundError:
            return self._page() | {"notices": [f"That {LACKING}"]}

    def _after(self, change: Callable[[], None]) -> SitePage:
        """A fit that was not brought along ends in an import of scikit-learn or SciPy. The change is then undone."""
        history = replace(self.history, past=[*self.history.past], undone=[*self.history.undone])
        before = history, self.view, self.path
        try:
            change()
            return self._page()
        except ModuleNotFoundError:
            self.editor.history, self.view, self.path = before
            raise

    @property
    def events(self) -> dict[str, Callable[[Any], None]]:
        chosen = {name: partial(handle, self) for name, handle in scene_choices.EVENTS.items()}
        return super().events | chosen | {"page": lambda path: setattr(self, "destination", path)}

    def _page(self) -> SitePage:
        page: SitePage = {
            "path": self.path,
            "query": urlencode(url.encode(self.scene, self.view)),
            "saved": "",
            "notices": [*self.notices],
            "controls": [],
            "views": {},
            "below": "",
            "leads": {},
        }
        try:
            {"explore": self._explore, "playground": self._playground, "learn": self._learn}[self.path](page)
        except InputError as error:
            page["notices"].append(str(error))
        page["controls"].append(switch("Present", "present", self.view.present))
        page["saved"] = _Work(progress=self.progress, edited=self.edited_link).model_dump_json()
        return page

    def _scene_controls(self, page: SitePage, *of_the_page: Control) -> None:
        scene, available = self.scene, presets(self.content).items
        page["controls"] += scene_choices.dataset(self, available)
        page["leads"] |= {f"dataset:{slug}": urlencode({"preset": slug}) for slug in available}
        if scene.recipe and not scene.edits:
            page["controls"] += words("Its sliders need the dbviz app. Here, reshape it by dragging.", style="small")
        if not url.fits_in_link(scene):
            page["controls"] += words("The edits are too many for a link, but this tab keeps them.")
        if not scene.edits:
            page["controls"] += scene_choices.clusters(self)
            leads = {f"setting:{k}": {"k": str(k)} for k in range(scene.k_min, scene.k_max + 1)}
            leads[f"clusters:{KMEANS.name}"] = {"k": str(scene.k)}
            leads |= {
                f"clusters:{scene_choices.GIVEN}{name}": {"partition": name} for name in scene.unscaled.partitions
            }
            page["leads"] |= {event: urlencode({"preset": scene.slug} | query) for event, query in leads.items()}
        page["controls"] += of_the_page

    def _explore(self, page: SitePage) -> None:
        self._scene_controls(page, scene_choices.more(self, *scene_choices.map_options(self)))
        scored, curve = self.scene.scored(), None
        with suppress(ModuleNotFoundError):  # edited points have no curve here
            curve = sweep.run(sweep.Plan.of(self.scene))
        page["views"]["player"] = scene_pages.explore(self, curve)
        if self.view.shares and pair.shares(scored) is None:
            page["notices"].append(pair.NO_SHARES)
        if not (self.view.present or self.view.hide_scores):
            sentences = "".join(f"<li>{sentence}</li>" for sentence in scene_pages.IN_SHORT)
            numbers = tables.cluster_table(scored) + tables.ratio_matrix(scored)
            page["below"] = f'<ul>{sentences}</ul><div class="tables">{numbers}</div>'

    def _playground(self, page: SitePage) -> None:
        self._scene_controls(page, scene_choices.challenge(self), scene_choices.more(self))
        if task := scene_pages.task(self):
            page["views"]["task"] = task
        page["views"]["board"] = scene_pages.playground(self)

    def _learn(self, page: SitePage) -> None:
        lessons, view = course.load(self.content), self.view
        name, _ = place = lessons.place(view)
        page["notices"] += lessons.missing(view)
        page["controls"].append(listing("Lessons", "lesson", name, lessons.contents))
        page["leads"] |= {f"lesson:{other}": urlencode({"lesson": other}) for other in lessons.contents}
        if name == course.PRACTICE:
            papers = worksheet.papers(*practice.chosen_set(view))
            page["views"]["practice"] = practice.practice(view, self.progress, papers)
        elif name == course.REFERENCE:
            text = markdown_to_html(course.REFERENCE_FILE.read_text(encoding="utf-8"))
            page["below"] = f'<div class="dbviz reference"><div class="prose">{text}</div></div>'
        else:
            screen = Screen(view.present, self.narrow)
            page["views"]["slide"] = slides.slide(lessons, place, screen, self.desk, self.progress)
            for other, number in filter(None, lessons.neighbours(place)):
                page["leads"][f"turn:{other},{number}"] = urlencode({"lesson": other, "slide": number})
