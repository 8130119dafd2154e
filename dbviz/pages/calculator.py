"""Calculator: a worked solution for typed points, the current scene, or the figures of an exam question."""

from dataclasses import replace
from html import escape
from typing import TypedDict

from dbviz.cache import remembered
from dbviz.calculator import answers
from dbviz.calculator.answers import Answer, Solution
from dbviz.calculator.columns import UnclearRole
from dbviz.calculator.examples import EXAMPLES
from dbviz.calculator.points import read_points
from dbviz.calculator.roles import Roles
from dbviz.calculator.summary import read_figures
from dbviz.errors import InputError
from dbviz.figures.map.layout import MapOptions
from dbviz.pages import boards, checks, parts, scene_controls, stills
from dbviz.pages.controls import box, button, listing, menu, row, words
from dbviz.pages.homework_events import MOST_COPIED_CELLS
from dbviz.pages.parts import Parts
from dbviz.pages.payloads import Card, Control
from dbviz.pages.state import State
from dbviz.reader.roles import Role
from dbviz.scene.methods import KMEANS
from dbviz.scene.scene import Scene
from dbviz.scene.scored import Scored, score
from dbviz.scene.view import Mode
from dbviz.web import markup

_MODES: dict[Mode, str] = {
    "points": "Points",
    "scene": "Current scene",
    "summary": "Scatters and distances",
    "calinski_harabasz": "CH from sums",
}
_FORMS = "Type points such as (0, 2) A, or clusters such as A: 0, 2, 4, or paste a table"
_FIGURES = {
    "scatter": ("Scatters, one for each cluster", "As in S1 = 0.6, S2 = 1"),
    "centroids": ("Centroids", "As in (0, 0), (3, 4)"),
    "separation": ("Or the distances between them", "As in M12 = 4, a table, or one triangle"),
}
_ROLES = {Role.FEATURE: "Coordinate", Role.LABELS: "Cluster labels", Role.UNUSED: "Not used"}
_ANSWERS = {Role.FEATURE: "As a coordinate", Role.LABELS: "As cluster labels", Role.UNUSED: "Leave it out"}

Solved = tuple[Solution, list[Scored]]  # with the partitions that can be drawn


class AnswerData(TypedDict):
    title: str  # of the partition, where there are two
    opening: str  # HTML, as is the working
    maps: list[Card]
    working: str


class CalculatorData(TypedDict):
    ways: list[Control]  # to give a problem
    inputs: list[Control]
    options: list[Control]
    refusal: str  # HTML, as is the comparison
    choices: list[Control]  # if the refusal is a question, its answers
    answers: list[AnswerData]
    comparison: str
    markdown: str  # all of it, to download


def describe(state: State) -> Parts:
    if state.view.mode == "scene":
        yield parts.sidebar(*scene_controls.for_scene(state), scene_controls.more(state))
    else:
        yield parts.sidebar(*words(f"Choose “Current scene” to work through “{state.scene.original.title}” instead."))
    data = CalculatorData(
        ways=_ways(state),
        inputs=_inputs(state),
        options=_role_menus(state),
        refusal="",
        choices=[],
        answers=[],
        comparison="",
        markdown="",
    )
    try:
        solution, drawn = _solve(state)
    except UnclearRole as question:
        data["refusal"], data["options"] = parts.notice_html([str(question)]), []
        data["choices"] = [
            button(_ANSWERS[role], "homework-roles", f"{role} {question.column}") for role in question.answers
        ]
    except InputError as error:
        data["refusal"] = parts.notice_html([str(error)], "error")
    else:
        data["answers"] = [_answer(state, solution, number, drawn) for number in range(len(solution.answers))]
        data["comparison"], data["markdown"] = _as_html(solution.comparison), solution.markdown
        if solution.convention_matters and state.view.mode != "scene":
            data["options"] += scene_controls.convention(state)
    yield parts.main("calculator", data)


# What is given


def _ways(state: State) -> list[Control]:
    titles = {None: "Load an example"} | {number: example.title for number, example in enumerate(EXAMPLES)}
    modes = listing("Input", "mode", state.view.mode, _MODES, "tabs")
    return [modes, menu("Load an example", "homework-example", None, titles, "unlabelled prompting")]


def _inputs(state: State) -> list[Control]:
    problem, mode = state.homework.problem, state.view.mode
    if mode == "scene":
        return _scene_inputs(state)
    if mode == "points":
        found = [box(_FORMS, "homework-points", problem.points, lines=9)]
    elif mode == "summary":
        found = [
            box(label, f"homework-{name}", getattr(problem, name), 3, hint) for name, (label, hint) in _FIGURES.items()
        ]
    else:
        found = [box(label, f"homework-{name}", getattr(problem, name)) for name, label in answers.SUMS.items()]
    if state.homework.earlier:
        found.append(button("Back to what you typed", "homework-back"))
    return found


def _scene_inputs(state: State) -> list[Control]:
    others = _comparable(state)
    titles = {None: "Nothing"} | {position: other.title for position, other in others.items()}
    chosen = state.view.compare if state.view.compare in others else None
    found = [*words(state.scene.description), menu("Compare with", "compare", chosen, titles)]
    if state.scene.unscaled.points.size <= MOST_COPIED_CELLS:
        found.append(button("Copy these points to edit them", "homework-copy"))
    return found


def _comparable(state: State) -> dict[int, Scene]:
    """Other partitions of the same rows, by their position among the scene's alternatives."""
    scene = state.scene
    return {
        position: other
        for position, other in enumerate(scene.alternatives)
        if other.title != scene.title and other.unscaled is scene.unscaled
        if state.host.is_app or other.algorithm is KMEANS
    }


def typed_roles(state: State) -> Roles | None:
    """Of a typed table. A choice that is refused stays, so that it can be taken back."""
    problem = state.homework.problem
    try:
        return _read(problem.points, problem.roles, state.scene.p, state.scene.q)[1]
    except UnclearRole as question:
        return question.roles
    except InputError:
        is_same_table = problem.roles and all(name in problem.points for name in problem.roles.header)
        return problem.roles if is_same_table else None


def _role_menus(state: State) -> list[Control]:
    roles = typed_roles(state) if state.view.mode == "points" else None
    if roles is None or (len(roles.header) <= 2 and not roles.settled):
        return []
    menus = []
    for place, title in roles.titles.items():
        options = {f"{name} {place}": meaning for name, meaning in _ROLES.items()}
        menus.append(menu(title, "homework-roles", f"{roles.role_of(place)} {place}", options))
    return [row(*menus)]


# What it comes to


def _solve(state: State) -> Solved:
    problem, scene = state.homework.problem, state.scene
    match state.view.mode:
        case "points":
            return _read(problem.points, problem.roles, scene.p, scene.q)[0]
        case "summary":
            figures = read_figures(*(getattr(problem, name) for name in _FIGURES))
            return answers.for_figures(figures, scene.p), []
        case "calinski_harabasz":
            return answers.for_sums([getattr(problem, name) for name in answers.SUMS]), []
        case "scene":
            scenes = [scene, *(other for place, other in _comparable(state).items() if place == state.view.compare)]
            drawn = [each.scored() for each in scenes]
            return _worked(tuple(each.title for each in scenes), *drawn), drawn


@remembered
def _read(text: str, roles: Roles | None, p: float, q: float) -> tuple[Solved, Roles | None]:
    typed = read_points(text, roles)
    partitions = {
        name: score(typed.dataset, replace(partition, colours=tuple(range(partition.k))), p, q)
        for name, partition in typed.dataset.partitions.items()
    }
    return (answers.for_points(partitions, typed), [*partitions.values()]), typed.roles


@remembered
def _worked(titles: tuple[str, ...], *partitions: Scored) -> Solution:
    return answers.for_points(dict(zip(titles, partitions, strict=True)))


@remembered
def _as_html(markdown: str) -> str:
    return markup.markdown_to_html(markdown)


def _answer(state: State, solution: Solution, number: int, drawn: list[Scored]) -> AnswerData:
    answer = solution.answers[number]
    data = AnswerData(title=answer.title, opening=_opening(answer), maps=[], working=_as_html(answer.working))
    if drawn:
        options = MapOptions(boards.map_size(state, (680, 260) if len(drawn) == 1 else (370, 260), (500, 280)))
        data["opening"] += checks.cross_check_html(drawn[number], state.host)
        data["maps"].append({"name": f"partition-{number + 1}", "drawing": stills.still(drawn[number], options)})
    return data


def _opening(answer: Answer) -> str:
    title = f'<p class="partition">{escape(answer.title)}</p>' if answer.title else ""
    rows = "".join(
        f'<tr><th scope="row">{escape(name)}</th><td>{escape(given)}</td></tr>' for name, given in answer.read_as
    )
    headline = f'<p data-testid="answer" role="status">{escape(answer.headline)}</p>'
    table = f'<div class="dbviz-table"><table><caption>Read as</caption>{rows}</table></div>' if rows else ""
    return f"{title}{headline}{table}"
