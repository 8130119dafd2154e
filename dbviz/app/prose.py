"""Text on the page. It goes through HTML, escaped, because Markdown would reinterpret people's labels."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from html import escape
from time import monotonic

import streamlit as st

from dbviz.choose_k.sweep import Progress
from dbviz.web import assets

_PATIENCE = 0.25  # seconds of work before a progress bar is worth the space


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
def progress(label: str, at_once: bool = False) -> Iterator[Progress]:
    """Each report lets Streamlit stop the work there if a control has changed."""
    slot, began = st.empty(), monotonic()

    def report(done: int, total: int) -> None:
        if at_once or monotonic() - began > _PATIENCE:
            slot.progress(done / total, f"{label}: {done + 1} of {total}")
        else:
            slot.empty()

    yield report
    slot.empty()
