"""Sixty visitors on loopback, speaking Streamlit's own protocol, each changing k every two seconds."""

import asyncio
import random
import re
import subprocess
import time
from statistics import median, quantiles

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from tests import live
from tests.benchmarks.timing import Row
from tests.scenes import result

VISITORS, CHANGES, PAUSE = 60, 30, 2
PRESETS = ("five-clusters", "three-blobs", "moons", "iris", "wine", "uniform")
EXPECTED = {(slug, k): f"{result(f'{slug}&k={k}').score:.3f}" for slug in PRESETS for k in range(2, 11)}


async def _run(socket, state):
    """One interaction. Returns the seconds until the page was complete, the DBI shown and the slider's id."""
    began, shown, slider = time.perf_counter(), None, None
    await socket.send(state.SerializeToString())
    while True:
        message = ForwardMsg.FromString(await socket.recv())
        element = message.delta.new_element
        assert not element.HasField("exception")
        if message.HasField("page_info_changed"):
            state.rerun_script.query_string = message.page_info_changed.query_string
        if element.HasField("slider"):
            slider = element.slider.id
        if found := re.search(r"testid=\W+dbi\W+([\d.]+)<", element.bidi_component.json[-3000:]):
            shown = found[1]
        if message.HasField("script_finished") and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
            return time.perf_counter() - began, shown, slider


async def _visitor(port, number, changes):
    choose, slug, times = random.Random(number), PRESETS[number % len(PRESETS)], []
    await asyncio.sleep(choose.uniform(0, PAUSE))
    async with connect(
        f"ws://127.0.0.1:{port}/_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
    ) as socket:
        state, k = BackMsg(), 3
        state.rerun_script.query_string = f"preset={slug}&k={k}"
        *_, slider = await _run(socket, state)
        widget = state.rerun_script.widget_states.widgets.add(id=slider)
        for _ in range(changes):
            await asyncio.sleep(PAUSE * choose.uniform(0.9, 1.1))
            k = choose.choice([other for other in range(2, 11) if other != k])
            widget.double_array_value.data[:] = [k]
            seconds, shown, _ = await _run(socket, state)
            assert shown == EXPECTED[slug, k], "a visitor was shown another scene"
            times.append(seconds)
    return times


def _megabytes(server):
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(server.pid)])) / 1000


async def _class(server):
    visits = asyncio.gather(*(_visitor(server.port, number, CHANGES) for number in range(VISITORS)))
    await asyncio.sleep(CHANGES * PAUSE / 2)
    halfway = _megabytes(server)
    return [seconds for times in await visits for seconds in times], halfway, _megabytes(server)


def rows():
    with live.serving(live.streamlit_run()) as server:
        alone = median(asyncio.run(_visitor(server.port, 0, 20)))
        times, halfway, end = asyncio.run(_class(server))
        assert "Traceback" not in server.log()
    slow = quantiles(times, n=20)[-1]
    memory = f"server {halfway:.0f} MB halfway, {end:.0f} MB at the end"
    work = f"{VISITORS} visitors’ 95th percentile, against one’s median; {memory}"
    yield Row(work, slow, alone, "≤ 5, under 1 GB, level", slow <= 5 * alone and end < min(1000, 1.05 * halfway))
