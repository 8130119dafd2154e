"""All that the server knows of one visitor."""

from dataclasses import dataclass, field

from cachetools import LRUCache

from dbviz.app.drag_socket import Ticket
from dbviz.app.own_table.draft import Draft, Reading
from dbviz.app.own_table.note import TableNote
from dbviz.calculator.homework import Homework
from dbviz.choose_k.sweep import Sweep
from dbviz.datasets.presets import presets
from dbviz.reader import Selection
from dbviz.scene import url
from dbviz.scene.scene import Scene
from dbviz.tab.tab import Tab


@dataclass(kw_only=True)
class Visit(Tab):
    # Their own work
    own: Selection | None = None
    draft: Draft = field(default_factory=Draft)
    is_uploading: bool = False  # the dialog is open
    table_note: TableNote | None = None  # with no table of their own, of one that they had
    homework: Homework = field(default_factory=Homework)
    resampled: Sweep | None = None  # the curve whose stability was asked for
    detail: str = ""  # the open section below Explore's map

    # Keeping in step with their browser
    query: dict[str, str] = field(default_factory=dict)  # the address, as last written
    place: str | None = None  # the page that it was written on; None while it is as they came to it
    # By address, the whole link of each scene that its address cannot tell in full.
    trail: LRUCache[str, dict[str, str]] = field(default_factory=lambda: LRUCache(100))
    is_restored: bool = False  # from what the tab keeps
    is_drawn: bool = False  # their page, since then
    answered: int = 0  # the last event from a view that has been dealt with
    widget_keys: dict[str, str] = field(default_factory=dict)  # by control
    ticket: Ticket = field(init=False)

    def __post_init__(self) -> None:
        self.ticket = Ticket(self.editor.answer)
        self.editor.namer = self.own.identify if self.own else None

    def choose_dataset(self, slug: str) -> None:
        if self.own and not slug:
            link = self.table_note.link if self.table_note else {}
            scene = url.decode(link, presets(self.content).items, self.own.dataset, whole=True)[0]
            self.go(scene.but(p=self.scene.p, q=self.scene.q))
        else:
            super().choose_dataset(slug)

    @property
    def lost_table(self) -> TableNote | None:
        return None if self.own else self.table_note

    def use_table(self, reading: Reading, selection: Selection, scene: Scene) -> None:
        """Show this scene of it, unless it is the table that they lost: then they carry on where they were."""
        note = TableNote.of(reading)
        if (lost := self.lost_table) and (lost.fingerprint, lost.choices) == (note.fingerprint, note.choices):
            if lost.shelved:  # leaving it puts it on the shelf again
                self.go(url.decode(lost.shelved, {}, selection.dataset, whole=True)[0])
            scene = url.decode(lost.link, {}, selection.dataset, whole=True)[0]
        self.go(scene)
        self.trail.clear()
        self.editor.namer = selection.identify
        self.editor.forget_tables()
        self.own, self.table_note = selection, note
        self.draft.in_use, self.draft.refused = reading, None

    def note_table(self) -> None:
        if self.table_note and not self.scene.slug:
            self.table_note.link = url.encode(self.scene, whole=True)
        if self.table_note and self.own:
            shelved = self.history.shelved
            self.table_note.shelved = url.encode(shelved, whole=True) if shelved and not shelved.slug else {}

    def lose_table(self) -> None:
        """Let go of every row of theirs. The note stays, so the page says so and the same file brings all back."""
        self.note_table()
        if not self.scene.slug:
            self.go(Scene.of_preset(*next(iter(presets(self.content).items.items()))))
        self.editor.namer = None
        self.editor.forget_tables()
        self.trail.clear()
        self.own, self.draft, self.resampled = None, Draft(), None
