"""All that one browser tab has open. It never changes: an event gives a new one."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

from dbviz.board.editor import Editor
from dbviz.board.history import History
from dbviz.calculator.homework import Homework
from dbviz.datasets.dataset import Identify
from dbviz.datasets.presets import Preset, presets
from dbviz.learn import course
from dbviz.learn.lesson import Slide
from dbviz.learn.progress import Progress
from dbviz.pages.bookmarks import Bookmarks, Link, address_of
from dbviz.pages.own_tables import OwnTables
from dbviz.scene.scene import Scene
from dbviz.scene.view import View

PageName = Literal["explore", "playground", "choose-k", "calculator", "learn"]


@dataclass(frozen=True)
class Host:
    """What differs between the places where the pages run."""

    content: Path | None = None  # a teacher's folder
    is_app: bool = True  # a published site takes no table, and has only the fits that it brought along
    is_local: bool = False  # its address opens only on this computer

    @property
    def presets(self) -> dict[str, Preset]:
        return presets(self.content).items

    @property
    def opening_scene(self) -> Scene:
        return Scene.of_preset(*next(iter(self.presets.items())))


@dataclass(frozen=True, eq=False)
class Attempt:
    """A student's work on the board of one slide, which is apart from the Playground's."""

    editor: Editor
    start: int | None  # of a k-means run that is being watched


@dataclass(frozen=True, eq=False)
class State:
    host: Host

    # What the link holds
    editor: Editor  # the scene, with its history
    page: PageName = "explore"
    view: View = field(default_factory=View)

    # What the browser tab keeps
    homework: Homework = field(default_factory=Homework)
    progress: Progress = field(default_factory=Progress)
    bookmarks: Bookmarks = field(default_factory=Bookmarks)
    tables: OwnTables = field(default_factory=OwnTables)

    # What lasts only until a reload
    notices: tuple[str, ...] = ()
    check: str = ""  # of the link that they came by
    attempts: Mapping[str, Attempt] = field(default_factory=dict)  # by slide
    is_narrow: bool = False
    is_uploading: bool = False  # the dialog for their own table is open
    types_convention: bool = False  # p and q are typed, not picked by name
    lists_doubtful: bool = False
    wants_frames: bool = True  # the build-up is most of a scene's bytes, so a host may wait to be asked for it

    @classmethod
    def new(cls, host: Host, **more: Any) -> Self:
        return cls(host, Editor(History(host.opening_scene)), **more)

    # What follows from it

    @property
    def scene(self) -> Scene:
        return self.editor.scene

    @property
    def address(self) -> Link:
        return address_of(self.scene, self.tables.number, self.view)

    @property
    def identify(self) -> Identify | None:
        """Their table may be loaded while a preset is on screen."""
        return self.tables.loaded.identify if self.tables.loaded and not self.scene.preset else None

    @property
    def slide(self) -> Slide | None:
        """The slide that the link names, if it has a scene."""
        lessons = course.load(self.host.content)
        name, number = lessons.place(self.view)
        slide = lessons.lessons[name].slides[number] if name in lessons.lessons else None
        return slide if slide and slide.scenes else None

    @property
    def task(self) -> Slide | None:
        """The slide that sent them to the Playground, for as long as its dataset is there."""
        slide = self.slide if self.view.challenge else None
        if slide is None or slide.challenge != self.view.challenge:
            return None
        return slide if slide.links.open(slide.scenes[0])[0].slug == self.scene.slug else None

    # Changes

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    def with_view(self, **settings: Any) -> Self:
        return self.but(view=self.view.but(**settings))

    def with_scene(self, scene: Scene) -> Self:
        return self.with_editor(self.editor.showing(self.editor.history.go(scene)))

    def with_editor(self, editor: Editor) -> Self:
        """Every change of scene comes through here, so none can drop an edited one."""
        old, new = self.scene, editor.scene
        if new is old:
            return self.but(editor=editor)
        bookmarks = self.bookmarks.after_step(self.editor.history, editor.history, self.tables.number)
        return self.but(editor=editor, bookmarks=bookmarks, view=_carried_over(self.view, old, new))


def _carried_over(view: View, old: Scene, new: Scene) -> View:
    """Without what was chosen in the old scene and would mean something else in the new one."""
    if new.source is not old.source:
        view = view.but(across=None, up=None, challenge="", reference=0, compare=None, step="")
    if new != old.but(p=new.p, q=new.q):
        view = view.but(focus=None, against=None)
    if new != old.but(k=new.k, eps=new.eps):  # resampling costs twenty curves, so it is asked for anew
        view = view.but(resample=False, picked=False)
    return view
