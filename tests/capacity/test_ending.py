"""A real server, stopped while a worker is fitting."""

import signal
import sys
import time
from contextlib import suppress

import psutil
import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from websockets.sync.client import connect

from tests import live


def until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def megabytes(process):
    """None are left to one that has ended."""
    with suppress(psutil.NoSuchProcess):
        return process.memory_info().rss / 1e6
    return 0


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("how", ["Ctrl-C", "kill"])
def test_no_worker_outlives_the_server(how):
    with (
        live.serving(live.streamlit_run()) as server,
        connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", subprotocols=["streamlit"], proxy=None) as socket,
    ):
        request, family = BackMsg(), psutil.Process(server.pid)
        request.rerun_script.query_string = "preset=custom&points=10000&method=ward&k=4"
        socket.send(request.SerializeToString())
        until(lambda: any(megabytes(child) > 400 for child in family.children()))
        children = family.children()
        if how == "kill":
            server.kill()
        else:
            for process in (server, *children):  # as a terminal does
                process.send_signal(signal.SIGINT)
            server.wait(30)
            assert [line for line in server.log().splitlines()[1:] if line not in ("", "Aborted!")] == []
        until(lambda: not any(map(megabytes, children)))
