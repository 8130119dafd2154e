"""The real server: who can reach it, and what it contacts."""

import socket
import sys
from urllib.request import ProxyHandler, build_opener

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from dbviz.app.server import greeting
from tests import live

# Stands between the server and the network: any attempt to leave is logged and stopped.
WATCHED = """
import sys
def watch(event, args):
    if event in ("socket.connect", "socket.getaddrinfo") and "127.0.0.1" not in str(args):
        print("OUTSIDE", args, flush=True)
        raise OSError("no network")
sys.addaudithook(watch)
from dbviz.cli import main
main(sys.argv[1:])
"""


@pytest.fixture(scope="module")
def server():
    with live.serving([sys.executable, "-c", WATCHED, "--port"], PYTHONPATH=str(live.ROOT)) as running:
        yield running


def opened(server, path, **options):
    return connect(f"ws://127.0.0.1:{server.port}/{path}", proxy=None, **options)


def test_it_listens_on_loopback_and_says_where(server):
    with opened(server, "_stcore/stream", origin=server.url):
        assert server.log().strip() == f"dbviz is at {server.url}"
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.2", server.port)) != 0


def test_a_socket_from_another_site_is_refused_without_a_lookup(server):
    with pytest.raises(InvalidStatus):
        opened(server, "_stcore/stream", origin="http://elsewhere.invalid")
    assert "OUTSIDE" not in server.log()


def test_a_line_needs_a_visitors_token(server):
    with pytest.raises(InvalidStatus):
        opened(server, "dbviz/drag?token=guess", origin=server.url)


def test_only_our_own_scripts_are_served(server):
    fetch = build_opener(ProxyHandler({})).open
    assert b"class Player" in fetch(f"{server.url}/dbviz/any/player.js").read()
    with pytest.raises(OSError, match="404"):
        fetch(f"{server.url}/dbviz/any/server.py")


def test_serving_a_class_says_who_can_connect():
    assert "anyone who can reach this machine" in greeting("0.0.0.0", 8501)
