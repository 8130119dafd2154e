"""Text on the page. It goes through HTML, escaped, because Markdown would reinterpret people's labels."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from html import escape
from itertools import count
from time import monotonic

import streamlit as st

from dbviz import offload
from dbviz.choose_k.sweep import Progress
from dbviz.web import assets

_PATIENCE = 0.25  # seconds of work before a progress bar is worth the space
_REDRAW_SECONDS = 0.7


def style(*sheets: str) -> None:
    st.html(f"<style>{assets.stylesheet(*sheets)}</style>")


def say(text: str, style: str = "") -> None:
    if text:
        st.html(f'<p class="dbviz-words {style}">{escape(text)}</p>')


def bullets(items: Iterable[str]) -> None:
    if listing := "".join(f"<li>{escape(item)}</li>" for item in items):
        st.html(f'<ul class="dbviz-list">{listing}</ul>')


def notices(texts: Iterable[str], style: str = "") -> None:
    role = "alert" if style == "error" else "status"
    if body := " ".join(f"<span>{escape(text)}</span>" for text in texts if text):
        st.html(f'<p class="dbviz-notice {style}" role="{role}">{body}</p>')


@contextmanager
def waiting(label: str = "") -> Iterator[None]:
    """Within this, a changed control ends any wait for heavy work. With a label, such a wait shows a spinner here."""
    with ExitStack() as stack:
        slot, pulses = st.empty() if label else None, count()

        def pulse() -> None:
            if slot and not next(pulses):
                stack.enter_context(slot.spinner(label, show_time=True))
            st.session_state.get("visit")  # Streamlit stops a run only where the run calls on it

        stack.callback(offload.pulse.reset, offload.pulse.set(pulse))
        yield


@contextmanager
def progress(label: str, at_once: bool = False, redraw: bool = False) -> Iterator[Progress]:
    """A changed control stops the work. With ``redraw``, the page runs again now and then to show what is done."""
    slot, began, steps = st.empty(), monotonic(), count()

    def report(done: int, total: int) -> None:
        if next(steps) and redraw and monotonic() - began > _REDRAW_SECONDS:
            st.rerun()
        if at_once or monotonic() - began > _PATIENCE:
            slot.progress(done / total, f"{label}: {done + 1} of {total}")
        else:
            slot.empty()

    with waiting():
        yield report
    slot.empty()
