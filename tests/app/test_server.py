"""The real server: who can reach it, and what it contacts."""

import socket
import sys
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from dbviz.app import gate
from dbviz.app.server import greeting
from tests import live

# Stands between the server and the network: any attempt to leave is logged and stopped.
WATCH = """
def watch(event, args):
    calls = ("connect", "sendto", "getaddrinfo", "gethostbyname", "gethostbyaddr", "getnameinfo")
    target = args[1:] if event in ("socket.connect", "socket.sendto") else args[:1]
    if event.removeprefix("socket.") in calls and "127.0.0.1" not in str(target):
        print("OUTSIDE", event, args, flush=True)
        raise OSError("no network")
sys.addaudithook(watch)
"""
BROWSER = f"""'{sys.executable}' -c 'import sys; print("OPENED", sys.argv[1])' %s"""
fetch = build_opener(ProxyHandler({})).open


@pytest.fixture(scope="module")
def server():
    with live.serving(live.dbviz_after(WATCH), BROWSER=BROWSER) as running:
        yield running


@pytest.fixture(scope="module")
def proxied():
    with live.serving(
        live.dbviz_after(WATCH),
        STREAMLIT_SERVER_BASE_URL_PATH="dbviz",
        STREAMLIT_SERVER_ALLOWED_HOSTS="school.test *.campus.test 127.0.0.1",
        STREAMLIT_SERVER_CORS_ALLOWED_ORIGINS="https://portal.test",
    ) as running:
        yield running


def admits(server, host, origin, path="_stcore/stream"):
    """The connection goes to our own server: the names are only headers."""
    with socket.create_connection(("127.0.0.1", server.port)) as line:
        try:
            with connect(f"ws://{host}/{path}", sock=line, origin=origin):
                return True
        except InvalidStatus:
            return False
        finally:
            assert "OUTSIDE" not in server.log()
            assert "Traceback" not in server.log()


def test_it_listens_on_loopback_and_says_where(server):
    assert admits(server, f"127.0.0.1:{server.port}", server.url)
    assert server.log().splitlines()[0] == f"dbviz is at {server.url}"
    with socket.socket() as probe:
        assert probe.connect_ex(("127.0.0.2", server.port)) != 0


@pytest.mark.parametrize("host", ["localhost:8501", "[::1]:8501", "app.localhost:9", "localhost.:8501"])
def test_loopback_names_get_a_session(server, host):
    assert admits(server, host, f"http://{host}")


@pytest.mark.parametrize("host", ["rebound.test:8501", "127.0.0.1.rebound.test", "localhost.test", "notlocalhost"])
def test_other_names_get_none_and_the_log_says_what_to_set(server, host):
    assert not admits(server, host, f"http://{host}")
    assert not admits(server, host, None)
    assert f"refused the host '{host}'" in server.log().splitlines()[-1]
    assert "server.allowedHosts" in server.log().splitlines()[-1]
    with pytest.raises(OSError, match="403"):
        fetch(Request(server.url, headers={"Host": host}))


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://localhost:3000", "null", "http://[", "http://a:b"])
def test_a_socket_from_another_site_is_refused_and_logged(server, origin):
    assert not admits(server, "localhost:8501", origin)
    assert f"refused a page at '{origin}'" in server.log().splitlines()[-1]
    assert "server.corsAllowedOrigins" in server.log().splitlines()[-1]


@pytest.mark.parametrize(
    ("host", "origin", "admitted"),
    [
        ("school.test", "https://school.test", True),
        ("school.test", "https://school.test:8443", True),
        ("school.test:443", "https://school.test", True),
        ("maths.campus.test", "https://maths.campus.test:8443", True),
        ("127.0.0.1:8501", "https://portal.test", True),
        ("127.0.0.1:8501", "https://portal.test:8443", False),
        ("127.0.0.1:8501", "https://school.test", False),
        ("school.test", "https://maths.campus.test", False),
        ("other.test", "https://portal.test", False),
    ],
)
def test_behind_a_proxy_it_admits_what_was_listed(proxied, host, origin, admitted):
    assert admits(proxied, host, origin, "dbviz/_stcore/stream") == admitted


def test_under_a_base_path_our_routes_hide_none_of_streamlits(proxied):
    assert fetch(f"{proxied.url}/dbviz/_stcore/health").read() == b"ok"
    assert b"class Player" in fetch(f"{proxied.url}/dbviz/dbviz/any/player.js").read()
    assert proxied.log().splitlines()[0] == f"dbviz is at {proxied.url}/dbviz/"


@pytest.mark.parametrize(
    ("address", "admitted"), [("0.0.0.0", True), ("", True), ("localhost", False), ("::1", False), ("127.0.1.1", False)]
)
def test_only_a_server_on_the_network_answers_to_any_name(address, admitted):
    reason = gate.refusal("lab.test:8501", "http://lab.test:8501", gate.served_names(address, []), [])
    assert (reason is None) == admitted


def test_the_drag_socket_needs_a_visitors_token(server):
    assert not admits(server, "localhost", "http://localhost", "dbviz/drag?token=guess")


def test_only_our_own_scripts_are_served(server):
    assert b"class Player" in fetch(f"{server.url}/dbviz/any/player.js").read()
    with pytest.raises(OSError, match="404"):
        fetch(f"{server.url}/dbviz/any/absent.js")
    assert b"def modules" not in fetch(f"{server.url}/dbviz/any/assets.py").read()


def test_serving_a_class_says_who_can_connect():
    assert "anyone who can reach this machine" in greeting("0.0.0.0")


@pytest.mark.parametrize("command", [live.streamlit_run(), live.dbviz_after("")], ids=["streamlit run", "dbviz"])
def test_it_opens_the_browser_unless_headless(server, command, tmp_path):
    with live.serving(command, STREAMLIT_SERVER_HEADLESS="false", BROWSER=BROWSER, HOME=str(tmp_path)) as running:
        assert live.until(lambda: f"OPENED {running.url}\n" in running.log())
    assert "OPENED" not in server.log()
