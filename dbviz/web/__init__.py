"""The views that run in a browser, and what Python sends them."""
