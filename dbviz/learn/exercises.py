"""Endless seeded exercises, and their marking."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations, cycle

from numpy.random import RandomState

from dbviz.calculator.notation import parse_number
from dbviz.errors import InputError
from dbviz.learn import problems
from dbviz.learn.problems import Answer, Problem
from dbviz.limits import LARGEST_SEED

_KINDS = {
    "points": ("DBI from points", problems.from_points),
    "summary": ("DBI from scatters and centroids", problems.from_summary),
    "rival": ("Find the worst rival", problems.worst_rival),
    "ch": ("CH from n, k, B and W", problems.variance_ratio),
    "compare": ("Compare two partitions", problems.two_partitions),
}
KINDS = {kind: title for kind, (title, _) in _KINDS.items()}

DIAGNOSES = {
    "all pairs": "That is the mean over all pairs. Take each cluster’s largest ratio first, then average.",
    "one scatter": "That uses only one scatter. Each ratio adds the scatters of both clusters.",
    "nearest": "That takes the nearest cluster. The worst rival has the largest ratio, and may be farther.",
    "squared": "That uses squared distances. This index uses the distances themselves.",
    "no degrees": "That leaves out the degrees of freedom. Divide B by k − 1 and W by n − k.",
    "wrong degrees": "That divides by k and n. The degrees of freedom are k − 1 and n − k.",
    "higher": "That partition has the higher index, and lower is better.",
}

_TOLERANCE = Fraction(1, 150)  # two decimal places, with a little room for rounding along the way
_LEAST_GAP = Fraction(1, 40)  # between the answer and the slips, so that no number can match two
_LARGEST_DENOMINATOR = 180


@dataclass(frozen=True, kw_only=True)
class Exercise(Problem):
    kind: str

    @cached_property
    def solution(self) -> str:
        return self.solve()

    @property
    def answer_text(self) -> str:
        if isinstance(self.answer, str) or self.answer.denominator == 1:
            return str(self.answer)
        if 1000 % self.answer.denominator == 0:
            return f"{self.answer} = {float(self.answer):g}"
        return f"{self.answer} ≈ {float(self.answer):.3f}"


@dataclass(frozen=True)
class Feedback:
    correct: bool
    message: str


def exercise(kind: str, seed: int) -> Exercise:
    if kind not in KINDS:
        raise InputError(f"The kinds of exercise are {', '.join(KINDS)}.")
    random, (_, draw) = _random(seed), _KINDS[kind]
    while not _is_clear(problem := draw(random)):
        pass
    return Exercise(**vars(problem), kind=kind)


def exercise_set(seed: int, count: int = 5, kinds: Iterable[str] = tuple(KINDS)) -> list[Exercise]:
    """`count` exercises that take the kinds in turn. A longer set starts with the shorter one."""
    seeds = _random(seed).randint(2**31 - 1, size=count, dtype="int32").tolist()
    return [exercise(kind, own_seed) for kind, own_seed in zip(cycle(kinds), seeds, strict=False)]


def check(exercise: Exercise, text: str) -> Feedback:
    """Only the value counts, however it is written. After a name or some working, that is the last one."""
    text = re.split("[=≈~:]", text)[-1].strip().removesuffix(".")
    try:
        given = _choice(text, exercise.choices) if exercise.choices else parse_number(text)
    except InputError as error:
        return Feedback(False, str(error))

    def matches(value: Answer) -> bool:
        if isinstance(given, str) or isinstance(value, str):
            return given == value
        return abs(given - value) <= _TOLERANCE

    if matches(exercise.answer):
        return Feedback(True, f"Correct: {exercise.answer_text}.")
    for slip, value in exercise.slips.items():
        if matches(value):
            return Feedback(False, DIAGNOSES[slip])
    if isinstance(exercise.answer, Fraction) and given == round(exercise.answer, 1):
        return Feedback(False, "Close. Give two decimal places, or a fraction.")
    return Feedback(False, "Not quite. Check each step, or compare yours with the worked solution.")


def _random(seed: int) -> RandomState:
    if not 0 <= seed <= LARGEST_SEED:
        raise InputError(f"A set’s number must be from 0 to {LARGEST_SEED:,}.")
    return RandomState(seed)  # unlike Generator's, its streams never change


def _is_clear(problem: Problem) -> bool:
    """Whether the answer is easy to write down, and no two ways of working lead to the same one."""
    if isinstance(problem.answer, Fraction) and problem.answer.denominator > _LARGEST_DENOMINATOR:
        return False
    return problem.is_fair and all(
        a != b if isinstance(a, str) or isinstance(b, str) else abs(a - b) >= _LEAST_GAP
        for a, b in combinations([problem.answer, *problem.slips.values()], 2)
    )


def _choice(text: str, choices: tuple[str, ...]) -> str:
    for choice in choices:
        if choice.casefold() == text.strip().casefold():
            return choice
    raise InputError(f"Choose one of {', '.join(choices)}.")
