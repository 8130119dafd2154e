"""All that the server knows of one visitor."""

from dataclasses import dataclass, field
from typing import Any

from dbviz.app.drag_socket import Ticket
from dbviz.app.settings import Settings
from dbviz.board.editor import Editor
from dbviz.board.history import History
from dbviz.calculator.homework import Homework
from dbviz.choose_k.sweep import Sweep
from dbviz.datasets.presets import presets
from dbviz.learn.progress import Progress
from dbviz.reader import Selection
from dbviz.reader.draft import Draft, Reading
from dbviz.reader.table_note import TableNote
from dbviz.scene import url
from dbviz.scene.scene import Scene
from dbviz.scene.view import View
from dbviz.web.slide_figures import Desk


@dataclass
class Visit:
    settings: Settings
    editor: Editor  # holds the scene, and its history
    view: View = field(default_factory=View)
    notices: list[str] = field(default_factory=list)

    # Their own work
    own: Selection | None = None
    draft: Draft = field(default_factory=Draft)
    table_note: TableNote | None = None  # with no table of their own, of one that they had
    homework: Homework = field(default_factory=Homework)
    progress: Progress = field(default_factory=Progress)
    desk: Desk = field(default_factory=Desk)
    resampled: Sweep | None = None  # the curve whose stability was asked for
    any_convention: bool = False  # p and q are typed, not picked by name

    # Keeping in step with their browser
    narrow: bool = False
    destination: str = ""  # the path of a page to switch to
    query: dict[str, str] = field(default_factory=dict)  # the address, as last written
    query_seen: dict[str, str] = field(default_factory=dict)  # as Streamlit last had it
    is_restored: bool = False  # from what the tab keeps
    acted: bool = False  # a control was used, so the address sent along with it may be out of date
    answered: int = 0  # the last event from a view that has been dealt with
    widget_keys: dict[str, str] = field(default_factory=dict)  # by control
    ticket: Ticket = field(init=False)

    def __post_init__(self) -> None:
        self.ticket = Ticket(self.editor.answer)
        self.editor.namer = self.own.identify if self.own else None

    @property
    def history(self) -> History:
        return self.editor.history

    @property
    def scene(self) -> Scene:
        return self.history.scene

    def go(self, scene: Scene) -> None:
        old = self.scene
        self.history.go(scene)
        self.arrived_from(old)

    def arrived_from(self, old: Scene) -> None:
        """Drop what was chosen in the old scene and means something else in this one."""
        scene, self.notices = self.scene, []
        if scene.source is not old.source:
            self.look(across=None, up=None, challenge="", reference=0)
        if scene != old.but(p=scene.p, q=scene.q):
            self.look(focus=None, against=None)

    def change(self, **settings: Any) -> None:
        self.go(self.scene.but(**settings))

    def look(self, **settings: Any) -> None:
        self.view = self.view.but(**settings)

    @property
    def lost_table(self) -> TableNote | None:
        return None if self.own else self.table_note

    def use_table(self, reading: Reading, selection: Selection, scene: Scene) -> None:
        """Show this scene of it, unless it is the table that they lost: then they carry on where they were."""
        note = TableNote.of(reading)
        if (lost := self.lost_table) and (lost.fingerprint, lost.choices) == (note.fingerprint, note.choices):
            scene = url.decode(lost.link, {}, selection.dataset, whole=True)[0]
        self.go(scene)
        self.history.forget_tables()
        self.editor.namer = selection.identify
        self.own, self.table_note, self.acted = selection, note, True
        self.draft.in_use, self.draft.refused = reading, None

    def note_table(self) -> None:
        if self.table_note and not self.scene.slug:
            self.table_note.link = url.encode(self.scene, whole=True)

    def lose_table(self) -> None:
        """Let go of every row of theirs. The note stays, so the page says so and the same file brings all back."""
        self.note_table()
        if not self.scene.slug:
            self.go(Scene.of_preset(*next(iter(presets(self.settings.content).items.items()))))
        self.history.forget_tables()
        self.editor.namer = None
        self.own, self.draft, self.editor.board, self.resampled = None, Draft(), None, None
