"""Whose tables the server holds, and for how long."""

import gc
import os
import threading
import time
from dataclasses import dataclass
from itertools import product
from weakref import ref

from dbviz import cache
from dbviz.app.capacity.allocators import give_back
from dbviz.app.own_table.draft import Reading
from dbviz.app.visit import Visit
from dbviz.app.workarounds import Session

TABLE_BYTES = float(os.environ.get("DBVIZ_TABLES_GB", 3)) * 1e9
BRIEF_SECONDS, LONG_SECONDS = 120, 2 * 3600
_BULKY_SECONDS = 600
_SMALL_BYTES, _KEPT_FOR_SMALL = 10e6, 0.1  # so that a few large tables cannot shut out a class's small ones


@dataclass
class _Guest:
    visit: ref[Visit]  # it ends with its session
    session: Session
    seen: float


_guests: dict[str, _Guest] = {}
_lock = threading.Lock()


def attend(visit: Visit) -> None:
    """Call this on each run."""
    session = Session()
    _guests[session.id] = _Guest(ref(visit), session, time.monotonic())


def _roll_call() -> list[tuple[float, Visit, Session]]:
    """Each visit with the seconds for which its visitor has been away, longest first."""
    found, now = [], time.monotonic()
    for name, guest in _guests.copy().items():
        if guest.session.is_connected:
            guest.seen = now
        else:
            guest.session.drop_uploads()
        if visit := guest.visit():
            found.append((now - guest.seen, visit, guest.session))
        else:
            _guests.pop(name).session.drop_downloads()
    return sorted(found, key=lambda each: -each[0])


def admit(visit: Visit, reading: Reading) -> bool:
    """Make it the visit's arriving table, or leave a notice. Absent visitors give way, if that makes room."""
    with _lock:
        visit.draft.arriving = reading
        limit = TABLE_BYTES * (1 - _KEPT_FOR_SMALL if reading.size > _SMALL_BYTES else 1)
        guests = _roll_call()
        if (excess := sum(other.draft.size for away, other, _ in guests if not away) - limit) > 0:
            visit.draft.arriving = None
            visit.draft.notice = (
                f"The server has no room for “{reading.title}” just now: it needs about {reading.size / 1e6:,.0f} MB, "
                f"and {max(reading.size - excess, 0) / 1e6:,.0f} MB are free. Use fewer rows or columns, or try later."
            )
            return False
        absent = [(other, session) for away, other, session in guests if away and other.draft.size]
        for wholly, (other, session) in product((False, True), absent):
            if sum(each.draft.size for _, each, _ in guests) > limit:
                _let_go(other, session, wholly)
        return True


def _let_go(visit: Visit, session: Session, wholly: bool) -> None:
    visit.draft.shed()
    if wholly and visit.draft.size:
        visit.lose_table()
        session.drop_downloads()


def tidy() -> bool:
    """Let go of what has been left for too long. Returns whether anyone is here."""
    with _lock:
        guests = _roll_call()
        for away, visit, session in guests:
            if away > BRIEF_SECONDS:
                _let_go(visit, session, wholly=away > LONG_SECONDS)
    is_attended = any(not away for away, *_ in guests)
    cache.forget(LONG_SECONDS, _BULKY_SECONDS if is_attended else BRIEF_SECONDS)
    gc.collect()
    give_back()
    return is_attended
