"""A WebSocket straight to one visitor's components, beside Streamlit's own.

A rerun makes the browser lay out the whole page several times before a component hears of it. That is too slow
for a drag, and doubles the wait for a map. The line carries only pictures: all state goes through Streamlit,
so the app is merely slower without it.
"""

import asyncio
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from starlette.websockets import WebSocket, WebSocketDisconnect

MAX_QUESTION_CHARACTERS = 20_000
_REFUSED = 1008
_HEAD_START = 2 / 60  # two frames, in which the browser paints before Streamlit's own updates keep it busy


class Line:
    """Only its session holds it, and only that session's browser knows its token."""

    def __init__(self) -> None:
        self.token = secrets.token_urlsafe()
        self.answer: Callable[[str], str] = lambda _question: "{}"
        self.connection: tuple[WebSocket, asyncio.AbstractEventLoop] | None = None
        _lines[self.token] = self

    def send(self, text: str) -> None:
        if connection := self.connection:
            websocket, loop = connection
            asyncio.run_coroutine_threadsafe(websocket.send_text(text), loop)
            time.sleep(_HEAD_START)


_lines: WeakValueDictionary[str, Line] = WeakValueDictionary()


async def serve(websocket: WebSocket) -> None:
    line = _lines.get(websocket.query_params.get("token", ""))
    if line is None:
        return await websocket.close(_REFUSED)
    await websocket.accept()
    connection = line.connection = websocket, asyncio.get_running_loop()
    with suppress(WebSocketDisconnect):
        while (message := await websocket.receive())["type"] == "websocket.receive":
            if len(question := message.get("text") or "") > MAX_QUESTION_CHARACTERS:
                await websocket.close(_REFUSED)
                break
            await websocket.send_text(await asyncio.to_thread(line.answer, question))
    if line.connection is connection:
        line.connection = None
    return None
