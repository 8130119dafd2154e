"""The script that Streamlit runs for every interaction."""

from dbviz.app import warm_up

warm_up.wait_for_imports()

from dbviz.app import frame  # noqa: E402

frame.show()
