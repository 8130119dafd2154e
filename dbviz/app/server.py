"""The web server around the app: its settings, its extra routes and how it starts."""

import socket
import threading
import tomllib
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path
from typing import Any

import streamlit as st
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route, WebSocketRoute

from dbviz.app import background, drag_socket, workarounds
from dbviz.app.gate import Gate
from dbviz.app.settings import Settings
from dbviz.errors import InputError

CONFIG = Path(__file__).resolve().parents[2] / ".streamlit" / "config.toml"
_EVERY_INTERFACE = ("", "0.0.0.0", "::")


def _asset(request: Request) -> Response:
    background.wait_for_imports()
    from dbviz.web import assets

    name = request.path_params["name"] + ".js"
    headers = {"Cache-Control": "public, max-age=31536000, immutable"}
    if name == assets.PLOTLY.name:
        return FileResponse(assets.PLOTLY, media_type="text/javascript", headers=headers)
    if name not in assets.modules():
        return Response(status_code=404)
    return Response(assets.modules()[name], media_type="text/javascript", headers=headers)


def _url(host: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    path = st.get_option("server.baseUrlPath").strip("/")
    return f"{scheme}://{f'[{host}]' if ':' in host else host}:{st.get_option('server.port')}{path and f'/{path}/'}"


def greeting(address: str) -> str:
    if address in _EVERY_INTERFACE:
        return f"dbviz is at {_url(socket.gethostname())}, open to anyone who can reach this machine."
    return f"dbviz is at {_url(address)}"


@asynccontextmanager
async def _lifespan(settings: Settings, _app: object) -> AsyncIterator[None]:
    workarounds.keep_uploads_in_memory()
    workarounds.keep_replies()
    address = st.get_option("server.address") or ""
    print(greeting(address), flush=True)
    if not st.get_option("server.headless"):  # Streamlit opens no browser for an st.App
        url = _url("localhost" if address in _EVERY_INTERFACE else address)
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()  # it may wait for the browser to end
    with background.running(settings):
        yield


def arguments(settings: Settings) -> dict[str, Any]:
    """For ``st.App``."""

    def run_page() -> None:
        workarounds.run_one_at_a_time()
        background.wait_for_imports()
        from dbviz.app import frame

        frame.show(settings)

    workarounds.wait_for_a_whole_class()
    return {
        "script_path": run_page,
        "routes": [  # under any path, as Streamlit does not put server.baseUrlPath before them
            Route("/{base:path}dbviz/{version}/{name}.js", _asset),
            WebSocketRoute("/{base:path}dbviz/drag", drag_socket.serve),
        ],
        "middleware": [Middleware(Gate)],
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
