import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from dbviz import cache, offload
from dbviz.errors import InputError


def test_callers_share_work_in_progress():
    calls = []
    slow = cache.remembered(lambda number: (calls.append(number), time.sleep(0.1), number)[-1])
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(slow, [1, 1, 2, 1])) == [1, 1, 2, 1]
    assert sorted(calls) == [1, 2]


def test_a_caller_can_give_up_waiting_for_anothers_work():
    begun, finish = threading.Event(), threading.Event()
    slow = cache.remembered(lambda: begun.set() or finish.wait(5))

    def impatient():
        offload.pulse.set(lambda: 1 / 0)
        slow()

    with ThreadPoolExecutor(2) as threads:
        first = threads.submit(slow)
        begun.wait()
        assert isinstance(threads.submit(impatient).exception(), ZeroDivisionError)
        finish.set()
        assert first.result()


class Particular(InputError):
    pass


@pytest.mark.parametrize(("kind", "attempts"), [(InputError, 1), (Particular, 2), (MemoryError, 2)])
def test_only_a_plain_refusal_is_remembered(kind, attempts):
    calls = []

    @cache.remembered
    def refuse():
        calls.append(kind)
        raise kind("No.")

    for _ in range(2):
        with pytest.raises(kind, match="No"):
            refuse()
    assert len(calls) == attempts


def test_bulky_results_go_sooner_and_never_push_out_small_ones():
    zeros = cache.remembered(lambda count: np.zeros(count, np.uint8))
    half = cache.MAX_BYTES // 2 - 10_000
    counts = (10, half, half + 1, half + 2)
    for count in counts:
        zeros(count)
    assert [zeros.peek(count) is not None for count in counts] == [True, False, True, True]
    time.sleep(0.2)
    zeros(half + 1)
    cache.forget(unused_for=60, bulky_unused_for=0.15)
    assert [zeros.peek(count) is not None for count in counts] == [True, False, True, False]
    cache.forget()


def test_python_callers_start_no_thread_or_process():
    program = """
import multiprocessing, sys, threading, numpy, dbviz
dbviz.sweep_k(numpy.random.RandomState(0).normal(size=(2000, 2)), [2, 3], method="ward")
assert "loky" not in sys.modules and threading.active_count() == 1 and not multiprocessing.active_children()
"""
    subprocess.run([sys.executable, "-c", program], check=True)
