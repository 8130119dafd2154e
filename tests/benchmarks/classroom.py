"""A class on loopback, speaking Streamlit's own protocol: changing k, or dragging."""

import asyncio
import json
import math
import random
import re
import time
from statistics import median, quantiles

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests import live
from tests.benchmarks.timing import Row
from tests.scenes import result

SECONDS, DRAGGERS, DRAG_SECONDS = 50, 30, 10
PRESETS = ("five-clusters", "three-blobs", "moons", "iris", "wine", "uniform")
EXPECTED = {(slug, k): f"{result(f'{slug}&k={k}').score:.3f}" for slug in PRESETS for k in range(2, 11)}


def _open(port, path, **options):
    return connect(f"ws://127.0.0.1:{port}/{path}", max_size=None, proxy=None, open_timeout=60, **options)


async def _run(socket, state):
    """One interaction. Returns the seconds until the page was complete, the player's data and the shell's id."""
    began, player, shell = time.perf_counter(), "", None
    await socket.send(state.SerializeToString())
    while True:
        message = ForwardMsg.FromString(await socket.recv())
        element = message.delta.new_element
        assert not element.HasField("exception")
        if message.HasField("page_info_changed"):
            state.rerun_script.query_string = message.page_info_changed.query_string
        if element.bidi_component.id.endswith("-shell"):
            shell = element.bidi_component.id
        if element.bidi_component.id.endswith("-player"):
            player = element.bidi_component.bytes.decode()
        if message.HasField("script_finished") and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
            return time.perf_counter() - began, player, shell


async def _visitor(port, number, pause, seconds):
    choose, slug, times = random.Random(number), PRESETS[number % len(PRESETS)], []
    await asyncio.sleep(choose.uniform(0, 2 * pause))
    async with _open(port, "_stcore/stream", subprotocols=["streamlit"]) as socket:
        state, k = BackMsg(), 3
        state.rerun_script.query_string = f"preset={slug}&k={k}"
        _, player, shell = await _run(socket, state)
        widget, token = state.rerun_script.widget_states.widgets.add(id=shell), json.loads(player)["token"]
        for event in range(round(seconds / pause)):
            await asyncio.sleep(pause * choose.uniform(0.9, 1.1))
            k = choose.choice([other for other in range(2, 11) if other != k])
            events = [{"id": event + 1, "type": "setting", "value": k}]
            widget.json_value = json.dumps({"mail": {"token": token, "events": events}})
            taken, player, _ = await _run(socket, state)
            shown = re.search(r"testid=\W+dbi\W+([\d.]+)<", player)[1]
            assert shown == EXPECTED[slug, k], "a visitor was shown another scene"
            times.append(taken)
    return times


def _megabytes(server):
    process = psutil.Process(server.pid)
    return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 1e6


async def _class(server, visitors, pause):
    visits = asyncio.gather(*(_visitor(server.port, number, pause, SECONDS) for number in range(visitors)))
    await asyncio.sleep(SECONDS)
    memory = _megabytes(server)
    return quantiles([seconds for times in await visits for seconds in times], n=20)[-1], memory


async def _dragger(port, together):
    """Asks again as soon as it is answered, at most once a frame. Returns the mean seconds between answers."""
    async with _open(port, "_stcore/stream", subprotocols=["streamlit"]) as socket:
        state = BackMsg()
        state.rerun_script.query_string = "preset=five-clusters"
        token = json.loads((await _run(socket, state))[1])["token"]
        async with _open(port, f"dbviz/drag?token={token}") as drag:
            await together.wait()
            began, answers = time.perf_counter(), 0
            while (asked := time.perf_counter()) < began + DRAG_SECONDS:
                path = [[0, 0], [60 * math.cos(asked), 60 * math.sin(asked)]]
                await drag.send(json.dumps({"gesture": {"kind": "move", "cluster": 4, "path": path}}))
                assert "readout" in await drag.recv()
                answers += 1
                await asyncio.sleep(asked + 1 / 60 - time.perf_counter())
            return DRAG_SECONDS / answers


async def _dragging(port):
    together = asyncio.Barrier(DRAGGERS)
    return max(await asyncio.gather(*(_dragger(port, together) for _ in range(DRAGGERS))))


def rows():
    with live.serving(live.streamlit_run()) as server:
        alone = median(asyncio.run(_visitor(server.port, 0, 2, 40)))
        for visitors, pause in [(60, 2), (300, 5)]:
            slow, memory = asyncio.run(_class(server, visitors, pause))
            work = (
                f"{visitors} visitors, a change every {pause} s: 95th percentile, against one’s median; {memory:.0f} MB"
            )
            yield Row(work, slow, alone)
        gap = asyncio.run(_dragging(server.port))
        work = f"{DRAGGERS} visitors dragging: the slowest’s time between fresh numbers, against 1/15 s"
        yield Row(work, gap, 1 / 15)
        assert "Traceback" not in server.log()
