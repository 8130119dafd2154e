"""What a page is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from dbviz.app.visit import Visit

Handler = Callable[[Visit, Any], None]  # given whatever the browser sent; ValueError or TypeError ignores it


@dataclass(frozen=True, eq=False)
class Page:
    title: str
    path: str
    sidebar: Callable[[Visit], None]
    show: Callable[[Visit], None]
    events: Mapping[str, Handler] = field(default_factory=dict)  # that its views report; no two pages share a name
    answer: Callable[[Visit, str], str] = lambda visit, question: visit.editor.answer(question)  # on the drag socket
    has_steps: bool = False  # whether its link can name a step of the build-up
