"""Going somewhere: by an address, by a bookmark, to a slide, or with a table that has just been loaded."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING
from urllib.parse import parse_qsl

from dbviz.board.history import History
from dbviz.learn.challenges import CHALLENGES
from dbviz.learn.course import Place
from dbviz.pages.bookmarks import TABLE, Bookmark
from dbviz.pages.own_tables import OwnTables, TableNote
from dbviz.pages.state import State
from dbviz.scene import url
from dbviz.scene.scene import Scene
from dbviz.scene.view import View

if TYPE_CHECKING:
    from dbviz.reader import Selection


def parse_address(address: str) -> dict[str, str]:
    return dict(parse_qsl(address.removeprefix("?")))


def without_scene(query: Mapping[str, str]) -> dict[str, str]:
    """What a link still says when its scene cannot be shown."""
    return {name: text for name, text in query.items() if name in (*View.model_fields, "p", "q")}


def follow(state: State, query: Mapping[str, str]) -> State:
    """Go where an address leads, as the Back button does."""
    presets, tables = state.host.presets, state.tables
    number = _table_named(tables, query)
    if number is not None and not tables.is_loaded(number):  # its settings are not for any other table
        scene, view, _ = url.decode(without_scene(query), presets)
        state = state.with_scene(state.scene.but(p=scene.p, q=scene.q))
        return state.but(view=view, tables=replace(tables, wanted=number))
    bookmark = state.bookmarks.at(query)
    whole = {**query, **bookmark.link} if bookmark else query
    own = tables.loaded.dataset if tables.loaded else None
    scene, view, notices = url.decode(whole, presets, own, whole=bool(bookmark))
    return state.with_scene(scene).but(view=view, notices=tuple(notices), check=url.check_of(query, scene))


def _table_named(tables: OwnTables, query: Mapping[str, str]) -> int | None:
    numbers = {str(number): number for number in range(len(tables.notes))}
    return numbers.get(query.get(TABLE, "")) if "preset" not in query else None


def begin(state: State, query: Mapping[str, str]) -> State:
    """Open an address, with nothing before it to undo."""
    state = follow(state, query)
    history = History(state.scene)
    if task := state.task:
        start = task.links.open(task.scenes[0])[0].edits
        if state.scene.edits[: len(start)] == start:
            history = History(state.scene, fixed_edits=len(start))
    return state.but(editor=state.editor.showing(history))


def resume(state: State, bookmark: Bookmark) -> State:
    """If its table is not loaded, the page asks for that, and the bookmark is where it will open."""
    if bookmark.table is None or state.tables.is_loaded(bookmark.table):
        state, scene = reopen(state, bookmark)
        return state.with_scene(scene)
    bookmarks = state.bookmarks.but(trail=(bookmark, *state.bookmarks.trail))
    return state.but(bookmarks=bookmarks, tables=replace(state.tables, wanted=bookmark.table))


def reopen(state: State, bookmark: Bookmark) -> tuple[State, Scene]:
    """Its scene, and a state that says if any of it could not be brought back."""
    own = state.tables.loaded.dataset if state.tables.loaded else None
    scene, _, notices = url.decode(bookmark.link, state.host.presets, own, whole=True)
    return state.but(notices=(*state.notices, *notices)), scene


def turn(state: State, place: Place) -> State:
    """A task that is only a slide's words ends with that slide."""
    challenge = state.view.challenge if state.view.challenge in CHALLENGES else ""
    return state.with_view(lesson=place[0], slide=place[1], challenge=challenge)


def use_table(state: State, note: TableNote, selection: "Selection", scene: Scene) -> State:
    """Show this scene of it. If it is the table that they were asked for, they carry on where they were."""
    tables = state.tables
    is_awaited = tables.missing is not None and tables.missing.is_same_as(note)
    bookmarks = state.bookmarks.leaving(state.editor.history, tables.number)
    state = state.but(tables=tables.loading(note, selection), is_uploading=False, notices=())
    number = state.tables.number
    if is_awaited and (bookmark := bookmarks.latest_on(number)):
        state, scene = reopen(state, bookmark)
    return _without_other_tables(state.with_scene(scene).but(bookmarks=bookmarks.arriving(scene, number)))


def lose_table(state: State) -> State:
    """Let go of every row of theirs. The note stays, so the page says so and the same file brings all back."""
    tables = state.tables
    if not tables.loaded:
        return state
    if not state.scene.slug:
        state = state.with_scene(state.host.opening_scene.but(p=state.scene.p, q=state.scene.q))
    return _without_other_tables(state.but(tables=OwnTables(tables.notes, wanted=tables.number)))


def _without_other_tables(state: State) -> State:
    return state.but(editor=state.editor.showing(state.editor.history.without_other_tables()))
