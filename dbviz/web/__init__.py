"""The views that run in a browser, their styles, and one small adapter for each host."""
