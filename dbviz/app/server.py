"""The web server around the app: its settings, its extra routes and who may connect."""

import socket
import tomllib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route, WebSocketRoute
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket

from dbviz.app import drag_socket, warm_up
from dbviz.app.settings import Settings
from dbviz.app.workarounds import keep_uploads_in_memory
from dbviz.errors import InputError

CONFIG = Path(__file__).resolve().parents[2] / ".streamlit" / "config.toml"


class SameOrigin:
    """Refuses WebSockets opened by other sites, before Streamlit looks up its public address to judge them."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            if "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host"):
                return await WebSocket(scope, receive, send).close(code=1008)
        return await self.app(scope, receive, send)


def _asset(request: Request) -> Response:
    warm_up.wait_for_imports()
    from dbviz.web import assets

    name = request.path_params["name"]
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    if name == assets.PLOTLY.name:
        return FileResponse(assets.PLOTLY, media_type="text/javascript", headers=headers)
    if name not in assets.modules():
        return Response(status_code=404)
    return Response(assets.modules()[name], media_type="text/javascript", headers=headers)


def greeting(host: str, port: int) -> str:
    if host in ("0.0.0.0", "::"):
        return f"dbviz is at http://{socket.gethostname()}:{port}, open to anyone who can reach this machine."
    return f"dbviz is at http://{f'[{host}]' if ':' in host else host}:{port}"


@asynccontextmanager
async def _lifespan(settings: Settings, _app: object) -> AsyncIterator[None]:
    keep_uploads_in_memory()
    warm_up.start(settings)
    print(greeting(st.get_option("server.address") or "0.0.0.0", st.get_option("server.port")), flush=True)
    yield


def arguments(settings: Settings) -> dict[str, Any]:
    """For ``st.App``."""

    def run_page() -> None:
        warm_up.wait_for_imports()
        from dbviz.app import frame

        frame.show(settings)

    return {
        "script_path": run_page,
        "routes": [Route("/dbviz/{version}/{name}", _asset), WebSocketRoute("/dbviz/drag", drag_socket.serve)],
        "middleware": [Middleware(SameOrigin)],
        "lifespan": partial(_lifespan, settings),
    }


def _flattened(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat: dict[str, Any] = {}
    for name, value in table.items():
        flat |= _flattened(value, f"{prefix}{name}.") if isinstance(value, dict) else {prefix + name: value}
    return flat


def launch(settings: Settings, host: str | None, port: int | None) -> None:
    """Serve the app from any folder, with the settings that a checkout gives ``streamlit run``."""
    chosen = {"server.address": host, "server.port": port}
    config = _flattened(tomllib.loads(CONFIG.read_text(encoding="utf-8")))
    config |= {name: value for name, value in chosen.items() if value}
    address = config["server.address"]
    try:  # with no port given, Streamlit finds a free one
        socket.create_server((address, port or 0), family=socket.AF_INET6 if ":" in address else socket.AF_INET).close()
    except OSError as error:
        raise InputError(f"Cannot listen on {address}: {error.strerror}.") from error
    st.App(**arguments(settings)).run(config=config)
