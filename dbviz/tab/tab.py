"""What one browser tab has open, and what its events do to that. The app and a published site both run this."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from dbviz.board.editor import Editor
from dbviz.board.history import History
from dbviz.datasets.presets import presets
from dbviz.figures.map.layout import MapOptions
from dbviz.figures.svg.marks import Size
from dbviz.learn import course
from dbviz.learn.challenges import CHALLENGES
from dbviz.learn.lesson import Slide
from dbviz.learn.progress import Progress
from dbviz.scene import url
from dbviz.scene.scene import Scene
from dbviz.scene.view import View
from dbviz.tab.illustrations import Desk

_PHONE_MAP = (370, 400)


@dataclass
class Tab:
    can_fit: ClassVar[bool] = True  # a published site has only the fits that it brought along

    content: Path | None  # a teacher's folder
    editor: Editor  # holds the scene, and its history
    view: View = field(default_factory=View)
    notices: list[str] = field(default_factory=list)
    progress: Progress = field(default_factory=Progress)
    desk: Desk = field(default_factory=Desk)
    narrow: bool = False
    types_convention: bool = False  # p and q are typed, not picked by name
    destination: str = ""  # the path of a page to switch to

    @property
    def history(self) -> History:
        return self.editor.history

    @property
    def scene(self) -> Scene:
        return self.history.scene

    @property
    def about(self) -> str:
        """What to notice in the dataset, unless that is no longer so or would give a vote away."""
        if self.scene.edits:
            return "Edited by hand."
        return self.scene.preset.notice if self.scene.preset and not self.view.hide_scores else ""

    # Changes

    def go(self, scene: Scene) -> None:
        old = self.scene
        self.history.go(scene)
        self._arrived_from(old)

    def _arrived_from(self, old: Scene) -> None:
        """Drop what was chosen in the old scene and means something else in this one."""
        scene, self.notices = self.scene, []
        if scene.source is not old.source:
            self.look(across=None, up=None, challenge="", reference=0, step="")
        if scene != old.but(p=scene.p, q=scene.q):
            self.look(focus=None, against=None)

    def change(self, **settings: Any) -> None:
        self.go(self.scene.but(**settings))

    def look(self, **settings: Any) -> None:
        self.view = self.view.but(**settings)

    def choose_dataset(self, slug: str) -> None:
        if preset := presets(self.content).items.get(slug):
            self.go(Scene.of_preset(slug, preset).but(p=self.scene.p, q=self.scene.q))

    def choose_challenge(self, name: str) -> None:
        if name and (preset := presets(self.content).items.get(CHALLENGES[name].preset)):
            self.go(Scene.of_preset(CHALLENGES[name].preset, preset))
        self.look(challenge=name)

    @property
    def events(self) -> dict[str, Callable[[Any], None]]:
        """Each is given whatever the browser sent, and raises ValueError, TypeError or KeyError for nonsense."""
        return {
            "narrow": lambda is_narrow: setattr(self, "narrow", bool(is_narrow)),
            "dataset": self.choose_dataset,
            "setting": lambda setting: self.go(self.scene.at(setting)),
            "focus": lambda cluster: self.look(focus=None if cluster == self.view.focus else cluster, against=None),
            "pair": lambda pair: self.look(**dict(zip(("focus", "against"), pair, strict=True))),
            "watch": lambda start: self.look(start=start),
            "slide-board": self.desk.handle,
            "open-slide": lambda _: self._open_in_playground(),
            "back-to-lesson": lambda _: setattr(self, "destination", "learn"),
            "turn": lambda place: self.look(**dict(zip(("lesson", "slide"), place, strict=True))),
            "predict": lambda sent: self.progress.predict(sent),  # looked up then, as saved work may replace it first
            "answer": lambda sent: self.progress.answer(sent),
            "topic": lambda kind: self.look(topic=kind),
            "set": lambda seed: self.look(practice=seed),
            "new-set": lambda _: self.look(practice=secrets.randbelow(100_000)),
            **{name: partial(self._at_the_board, handle) for name, handle in self.editor.events.items()},
        }

    def _at_the_board(self, handle: Callable[[Any], None], value: Any) -> None:
        old = self.scene
        handle(value)
        if self.scene is not old:
            self._arrived_from(old)

    # From a lesson to the Playground

    @property
    def slide(self) -> Slide | None:
        """The slide that the link names, if it has a scene."""
        lessons = course.load(self.content)
        name, number = lessons.place(self.view)
        slide = lessons.lessons[name].slides[number] if name in lessons.lessons else None
        return slide if slide and slide.scenes else None

    def _open_in_playground(self) -> None:
        """The slide's scene goes along with any edits made on the slide."""
        if not (slide := self.slide):
            return
        scene, view = slide.links.open(slide.scenes[0])
        self.go(scene)
        self.history.start(scene)
        if attempt := self.desk.current:
            self.go(attempt.editor.history.scene)
            view = attempt.view
        self.look(challenge=slide.challenge, **view.model_dump(include={"across", "up", "pca", "start"}))
        self.destination = "playground"

    # Edits that outlive a reload

    @property
    def edited_link(self) -> dict[str, str]:
        """An edited preset's whole link, on screen or shelved."""
        edited = (scene for scene in (self.scene, self.history.shelved) if scene and scene.slug and scene.edits)
        return next((url.encode(scene, whole=True) for scene in edited), {})

    def take_up(self, edited_link: Mapping[str, str], query: Mapping[str, str]) -> None:
        """Its scene goes on screen if that is what the address means, and otherwise on the shelf."""
        if not edited_link:
            return
        edited = url.decode(edited_link, presets(self.content).items, whole=True)[0]
        if url.scene_part(url.encode(edited)) == url.scene_part(query):
            self.history.scene, self.notices = edited, []
        elif edited.edits and not self.scene.edits:
            self.history.shelved = edited

    # How large its figures are

    def map_size(self, usual: Size, presenting: Size = (590, 360)) -> Size:
        """A drawing is stretched to fill its place, so fewer pixels make larger type and heavier lines."""
        return _PHONE_MAP if self.narrow else presenting if self.view.present else usual

    @property
    def bars_size(self) -> Size:
        return (260, 135) if self.view.present else (330, 190)

    def map_options(self, usual: Size, presenting: Size = (590, 360)) -> MapOptions:
        axes = self.view.axes(self.scene.unscaled)
        return MapOptions(self.map_size(usual, presenting), axes, all_pairs=self.view.all_pairs)
