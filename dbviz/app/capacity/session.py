"""What Streamlit holds for a visitor, reached from outside a run. Its documented interface has no way to."""

from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx


class Session:
    """The one whose page is running."""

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
