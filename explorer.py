"""Start with ``streamlit run explorer.py``."""

import streamlit as st

from dbviz.app import server

app = st.App(server.SCRIPT, **server.options())
