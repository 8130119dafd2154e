"""Who may connect: under which names the server answers, and which sites may open its WebSockets."""

import logging
from contextlib import suppress
from fnmatch import fnmatchcase
from ipaddress import ip_address
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocketClose

_LOOPBACK_NAMES = ("localhost", "*.localhost", "127.0.0.1", "::1")
_DEFAULT_PORTS = {"http": 80, "https": 443}
_TURNED_AWAY = "dbviz does not answer at this address. Its log says how to allow it."
_log = logging.getLogger(__name__)


def is_loopback(name: str) -> bool:
    with suppress(ValueError):
        return ip_address(name).is_loopback
    return name.rpartition(".")[2] == "localhost"


def served_names(address: str, listed: list[str]) -> list[str]:
    """Any site can point its own name at 127.0.0.1 and so pass for the app's own page (DNS rebinding)."""
    return listed or ([*_LOOPBACK_NAMES, address] if is_loopback(address) else ["*"])


def _site(url: str) -> tuple[str, int | None]:
    """The name and port. What cannot be read has no name."""
    with suppress(ValueError):
        parts = urlsplit(url.strip())
        return (parts.hostname or "").rstrip("."), parts.port or _DEFAULT_PORTS.get(parts.scheme)
    return "", None


def refusal(host: str, origin: str | None, names: list[str], origins: list[str]) -> str | None:
    """Why a request with these headers is refused, and what would allow it."""
    name, port = _site(f"//{host}")
    if not any(fnmatchcase(name, pattern.strip().lower()) for pattern in names):
        return (
            f"dbviz refused the host {host!r}. If that is your proxy's name, list it in server.allowedHosts, as with "
            'STREAMLIT_SERVER_ALLOWED_HOSTS="NAME localhost 127.0.0.1".'
        )
    if origin is None:
        return None
    site = _site(origin)
    own = name, port or site[1]  # proxies often leave the port out
    if site[0] and site in (own, *map(_site, origins)):
        return None
    return (
        f"dbviz refused a page at {origin!r} that asked for the host {host!r}. If the page is yours, have your proxy "
        "pass on the Host header, or list the page in server.corsAllowedOrigins, as with "
        'STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS="URL".'
    )


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.names = served_names(st.get_option("server.address") or "", st.get_option("server.allowedHosts"))
        self.origins = st.get_option("server.corsAllowedOrigins")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        headers, is_socket = Headers(scope=scope), scope["type"] == "websocket"
        origin = headers.get("origin") if is_socket else None  # browsers themselves keep other sites from reading HTTP
        if reason := refusal(headers.get("host", ""), origin, self.names, self.origins):
            _log.warning(reason)
            answer = WebSocketClose(1008) if is_socket else PlainTextResponse(_TURNED_AWAY, 403)
            return await answer(scope, receive, send)
        if is_socket:  # to judge an origin again, Streamlit would ask an outside service for this machine's address
            del MutableHeaders(scope=scope)["origin"]
        return await self.app(scope, receive, send)
