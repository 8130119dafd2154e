"""All that leans on how Streamlit works inside, beside the selectors in ``web/streamlit.css``.

``tests/app/test_workarounds.py`` fails if any of it stops working.
"""

from itertools import count
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser

_serials = count()


def held(key: str) -> Any:
    """``st.session_state[key]``, except that Streamlit cannot stop the run here, halfway through a callback."""
    return st.session_state.to_dict()[key]


def widget_key(last: str, name: str, value: object, limits: object) -> str:
    """The widget's last key, or a new one if its value or limits were changed from outside it.

    Streamlit resets a slider whose limits change, and a browser that lags behind goes on sending an old value.
    Under the same key, either would pass for a choice.
    """
    stem = f"{name}-{hash(limits)}-"
    is_current = last.startswith(stem) and last in st.session_state and st.session_state[last] == value
    return last if is_current else f"{stem}{next(_serials)}"


def keep_uploads_in_memory() -> None:
    """By default, any over 1 MB would pass through a temporary file."""
    MultiPartParser.spool_max_size = 2 * st.get_option("server.maxUploadSize") * 2**20
