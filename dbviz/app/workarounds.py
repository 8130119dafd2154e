"""All that leans on how Streamlit works inside, beside ``web/streamlit*.css``.

``tests/app/test_workarounds.py`` or ``test_memory.py`` fails if any of it stops working.
"""

from functools import partial
from itertools import count
from typing import Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import config, runtime
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime import app_session, memory_session_storage
from streamlit.runtime.forward_msg_queue import ForwardMsgQueue
from streamlit.runtime.scriptrunner import get_script_run_ctx

MAX_ABSENT_VISITORS = 1000
_serials = count()


def held(key: str) -> Any:
    """``st.session_state[key]``, except that Streamlit cannot stop the run here, halfway through a callback."""
    return st.session_state.to_dict()[key]


def widget_key(last: str, name: str, value: object, options: str) -> str:
    """The widget's last key, or a new one if its value or options were changed from outside it.

    Streamlit resets a menu whose options change, and a browser that lags behind goes on sending an old value.
    Under the same key, either would pass for a choice.
    """
    stem = f"{name}-{hash(options)}-"
    is_current = last.startswith(stem) and last in st.session_state and st.session_state[last] == value
    return last if is_current else f"{stem}{next(_serials)}"


def keep_uploads_in_memory() -> None:
    """By default, any over 1 MB would pass through a temporary file."""
    MultiPartParser.spool_max_size = 2 * st.get_option("server.maxUploadSize") * 2**20


def run_one_at_a_time() -> None:
    """Two runs for one visitor would race for the scene and pile up fits in memory.

    This is not left to ``config.toml``, which hosted services overrule.
    """
    config.set_option("runner.fastReruns", False)


def wait_for_a_whole_class() -> None:
    """Streamlit keeps only the last 128 disconnected sessions, and every reload or closed tab leaves one.

    It has no setting for that. Call this before the server is built.
    """
    roomy = partial(memory_session_storage.MemorySessionStorage, maxsize=MAX_ABSENT_VISITORS)
    memory_session_storage.MemorySessionStorage = roomy  # type: ignore[assignment, misc]


class _QueueThatKeepsReplies(ForwardMsgQueue):
    def __init__(self) -> None:
        super().__init__()
        self.replies: list[ForwardMsg] = []

    def enqueue(self, msg: ForwardMsg) -> None:
        is_reply = msg.WhichOneof("type") in ("file_urls_response", "backend_operation_response")
        (self.replies.append if is_reply else super().enqueue)(msg)

    def flush(self) -> list[ForwardMsg]:
        replies, self.replies = self.replies, []
        return replies + super().flush()


def keep_replies() -> None:
    """A new run drops all unsent messages, even the reply that an upload or a download then waits for in vain."""
    app_session.ForwardMsgQueue = _QueueThatKeepsReplies  # type: ignore[attr-defined]


class Session:
    """What Streamlit holds for the visitor whose page is running, to be reached later from outside any run."""

    def __init__(self) -> None:
        context = get_script_run_ctx()
        assert context
        self.id, self._uploads, self._runtime = context.session_id, context.uploaded_file_mgr, runtime.get_instance()

    @property
    def is_connected(self) -> bool:
        return self._runtime.is_active_session(self.id)

    def drop_uploads(self) -> None:
        """Streamlit would keep them for good, as it does not close a session that expires."""
        self._uploads.remove_session_files(self.id)

    def drop_downloads(self) -> None:
        """A download that is made on request holds the data that it would be made from."""
        self._runtime.media_file_mgr.clear_session_refs(self.id)
        self._runtime.media_file_mgr.remove_orphaned_files()
