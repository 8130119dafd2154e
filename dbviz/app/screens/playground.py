"""Playground: move the geometry and watch the ratios respond."""

import json
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Literal

import streamlit as st
from pydantic import ValidationError

from dbviz.app import components, pictures, prose, session
from dbviz.app.widgets import action, bound, kept
from dbviz.board import board
from dbviz.board.gestures import Gesture, interpret
from dbviz.board.shading import Shading
from dbviz.errors import InputError
from dbviz.learn.challenges import CHALLENGES
from dbviz.scene import edits
from dbviz.scene.grouping import Grouping
from dbviz.wording import index

SHADINGS = {"": "No shading", "dbi": "DBI if moved", "rival": "Rival if moved"}
MOST_QUEUED = 200

visit = session.current()
seat: board.Seat = st.session_state.setdefault("seat", board.Seat())


def set_table() -> board.Table:
    scene = visit.scene.on_board(visit.view.axes(visit.scene.unscaled))
    seat.selected = min(seat.selected, scene.board.partition.k - 1)
    size = pictures.map_size((700, 560), (600, 400))
    return board.Table(scene, size, pictures.bars_size(), seat.selected, CHALLENGES.get(visit.view.challenge))


def narrated(change: Callable[[board.Table], str | None]) -> Callable[[], None]:
    """Make a change, keeping what the board needs to say what it did, or why it could not."""

    def run() -> None:
        try:
            table = set_table()
            seat.remark = change(table) or ""
            seat.last_change = (table.scene, visit.scene)
        except InputError as error:
            seat.remark, seat.last_change = f"Nothing changed. {error}", (visit.scene, visit.scene)

    return action(run)


def edit(made: edits.Edit) -> Callable[[], None]:
    return narrated(lambda table: visit.go(table.scene.edited(made)))


def perform(gesture: Gesture, table: board.Table) -> str:
    made, remark = interpret(gesture, table.layout, table.selected)
    visit.go(table.scene.edited(made))
    if gesture.kind == "paint":
        seat.selected = visit.scene.k - 1
    return remark


def take_gestures() -> None:
    """The browser repeats each gesture until it is acknowledged, so none is lost to a busy run."""
    queued = session.held("board").get("gestures")
    for message in queued[:MOST_QUEUED] if isinstance(queued, list) else []:
        try:
            gesture = Gesture.model_validate(message)
        except ValidationError:
            continue
        if gesture.id <= seat.answered:
            continue
        seat.answered = gesture.id
        if gesture.cluster is not None:
            seat.selected = gesture.cluster
        if gesture.kind != "select":
            narrated(partial(perform, gesture))()


def cluster_menu(table: board.Table) -> None:
    names = table.layout.scored.names
    bound(
        st.selectbox,
        "Chosen cluster",
        "chosen-cluster",
        table.selected,
        partial(setattr, seat, "selected"),
        options=dict(enumerate(names)),
    )
    others = [code for code in range(len(names)) if code != table.selected]
    rival = others.index(table.layout.result.rivals[table.selected])
    into = st.selectbox("Merge into", others, rival, names.__getitem__)
    with st.container(horizontal=True):
        st.button("Merge", on_click=edit(edits.Merge(cluster=table.selected, into=into)))
        st.button("Delete cluster", on_click=edit(edits.Delete(cluster=table.selected)))


def toolbar(table: board.Table) -> Shading | Literal[""]:
    again = edits.Adopt(grouping=Grouping(k=table.scene.k, seed=visit.scene.seed))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button("Undo", disabled=not visit.can_undo, on_click=narrated(lambda _: visit.undo()), shortcut="Ctrl+Z")
        st.button("Redo", disabled=not visit.undone, on_click=narrated(lambda _: visit.redo()))
        st.button(
            "Reset", disabled=not visit.scene.edits, on_click=narrated(lambda _: visit.go(visit.scene.unedited()))
        )
        st.button("Re-cluster", on_click=edit(again), help="Run k-means on the points as they now lie")
        with st.popover("Merge or delete"):
            cluster_menu(table)
        return kept(
            st.segmented_control,
            "Landscape",
            "shading",
            "",
            options=SHADINGS,
            required=True,
            label_visibility="collapsed",
        )


try:
    table = set_table()
except InputError as error:
    prose.notices([f"This scene cannot go on the board. {error}"], style="error")
    st.stop()

visit.line.answer = table.answer
shading = toolbar(table)
before, remark = None, ""
if seat.last_change and seat.last_change[1] is visit.scene:
    was, remark = seat.last_change[0], seat.remark
    if was is not visit.scene and was.source is visit.scene.source:
        before = replace(table, scene=was).layout.scored
if len(visit.scene.unscaled.features) > 2:
    remark += (
        f" The board holds a 2-D view of {len(visit.scene.unscaled.features)} features. That is a different "
        f"dataset with its own score; on all the features the index is {index(visit.scene.scored().result.score)}."
    )
data = {
    "token": visit.line.token,
    "answered": seat.answered,
    "selected": table.selected,
    "picture": json.dumps(table.at_rest(before, remark, shading or None)),
}
components.mount("board", "board", data, on_gestures_change=action(take_gestures))
