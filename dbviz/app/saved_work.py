"""A visitor's work as their browser tab keeps it, so that it outlives a reload, a restart and the link's limits.

The tab never holds a table's rows: only a note by which the same file is recognised.
"""

from pydantic import BaseModel, Field

from dbviz.app import address
from dbviz.app.own_table.note import TableNote
from dbviz.app.visit import Visit
from dbviz.board.history import History
from dbviz.calculator.homework import Homework
from dbviz.learn.progress import Progress
from dbviz.reader import Selection
from dbviz.scene.scene import Scene


class _Work(BaseModel):
    homework: Homework = Field(default_factory=Homework)
    progress: Progress = Field(default_factory=Progress)
    edited: dict[str, str] = Field(default_factory=dict)  # an edited preset's whole link, on screen or shelved
    table: TableNote | None = None
    narrow: bool = False  # a gesture that is still waiting is in the pixels of that layout


def save(visit: Visit) -> str:
    """Empty if there is nothing to keep."""
    visit.note_table()
    work = _Work(
        homework=visit.homework,
        progress=visit.progress,
        edited=visit.edited_link,
        table=visit.table_note,
        narrow=visit.narrow,
    )
    text = work.model_dump_json()
    return "" if text == _NOTHING else text


_NOTHING = _Work().model_dump_json()


def restore(visit: Visit, text: str, latest: str) -> None:
    """``latest`` is the tab's own address, which after a restart is newer than the one that Streamlit passes on."""
    work, query = _Work.model_validate_json(text or _NOTHING), address.query_of(visit, latest)
    visit.homework, visit.progress, visit.narrow = work.homework, work.progress, work.narrow
    address.arrive(visit, query)
    visit.editor.history = History(visit.scene)
    visit.take_up(work.edited, query)
    if not (note := work.table):
        return
    visit.table_note = note
    if not (served := visit.draft.in_use):  # the page now says that it is gone
        visit.notices = [] if "data" in query else visit.notices
    elif note.is_of(served) and "data" in query and isinstance(chosen := note.applied_to(served).selection, Selection):
        visit.own = None
        visit.use_table(note.applied_to(served), chosen, Scene.of_data(chosen.dataset))
        visit.draft.show(visit.draft.in_use)
    else:
        visit.table_note = TableNote.of(served)
