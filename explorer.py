"""Start with ``streamlit run explorer.py``."""

import streamlit as st

from dbviz.app import server
from dbviz.app.settings import Settings

app = st.App(**server.arguments(Settings()))
