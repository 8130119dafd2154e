"""What the Calculator's controls do. Its grammar loads only when it is needed, so that other pages start sooner."""

from typing import Annotated

from pydantic import Field

from dbviz.calculator.examples import EXAMPLES
from dbviz.errors import InputError
from dbviz.pages.state import State
from dbviz.reader.roles import Role

MOST_COPIED_CELLS = 5000
_MOST_KEPT_CHARACTERS = 1_000_000

ExampleNumber = Annotated[int, Field(ge=0, lt=len(EXAMPLES))]
# A role, and a column's position.
RoleChoice = Annotated[str, Field(pattern=rf"^({Role.FEATURE}|{Role.LABELS}|{Role.UNUSED}) \d{{1,4}}$")]


def type_in(name: str, state: State, text: str) -> State:
    if len(text) > _MOST_KEPT_CHARACTERS:
        raise InputError(f"That text has {len(text):,} characters, which is too many to keep. Load it as a table.")
    return state.but(homework=state.homework.typed(state.view.mode, **{name: text}))


def choose_role(state: State, choice: str) -> State:
    from dbviz.pages.calculator import typed_roles

    role, position = choice.split()
    if (roles := typed_roles(state)) is None or (place := int(position)) not in roles.titles:
        return state
    return state.but(homework=state.homework.typed("points", roles=roles.with_role(place, Role(role))))


def load_example(state: State, number: int) -> State:
    example = EXAMPLES[number]
    emptied = {"scatter": "", "centroids": "", "separation": ""} if example.kind == "summary" else {}
    return state.but(homework=state.homework.replaced(None, **emptied | example.inputs)).with_view(mode=example.kind)


def copy_scene(state: State) -> State:
    from dbviz.calculator.points import as_typed

    if state.scene.unscaled.points.size > MOST_COPIED_CELLS:
        raise InputError(f"Only scenes of up to {MOST_COPIED_CELLS:,} numbers can be copied.")
    text, roles = as_typed(state.scene.scored())
    return state.but(homework=state.homework.replaced(roles, points=text)).with_view(mode="points")


def take_back(state: State) -> State:
    if not state.homework.earlier:
        return state
    homework = state.homework.taken_back()
    return state.but(homework=homework).with_view(mode=homework.typed_in)
