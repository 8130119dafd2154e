"""A WebSocket beside Streamlit's own, which answers a view's questions within a frame.

A rerun makes the browser lay out the whole page several times, which is too slow for a drag. This socket changes
nothing: all state goes through Streamlit, so without it the numbers merely wait for the drop.
"""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from starlette.websockets import WebSocket, WebSocketDisconnect

MAX_QUESTION_CHARACTERS = 20_000
_REFUSED = 1008


class Ticket:
    """The right to ask. Only a visit holds it, and only that visitor's browser knows its token."""

    def __init__(self, answer: Callable[[str], str]) -> None:
        self.token, self.answer = secrets.token_urlsafe(), answer
        self.is_light = False  # the scene is small, so a drag's answer takes a millisecond or so
        _tickets[self.token] = self


_tickets: WeakValueDictionary[str, Ticket] = WeakValueDictionary()


async def _answer(token: str, question: str) -> str | None:
    """The ticket is looked up each time, so that an open socket does not keep a finished visit in memory."""
    if not (ticket := _tickets.get(token)) or len(question) > MAX_QUESTION_CHARACTERS:
        return None
    if ticket.is_light and '"gesture"' in question:  # handing it to a thread would cost as much again
        return ticket.answer(question)
    return await asyncio.to_thread(ticket.answer, question)


async def serve(websocket: WebSocket) -> None:
    if (token := websocket.query_params.get("token", "")) not in _tickets:
        return await websocket.close(_REFUSED)
    await websocket.accept()
    with suppress(WebSocketDisconnect):
        while (message := await websocket.receive())["type"] == "websocket.receive":
            if (answer := await _answer(token, message.get("text") or "")) is None:
                return await websocket.close(_REFUSED)
            await websocket.send_text(answer)
    return None
