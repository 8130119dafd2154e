"""The published site: pages made ahead of time, and the app's own Python in the browser for all the rest."""

PYODIDE = "314.0.8"  # runtime.sha256 holds its checksums, and those of the wheels that go with it
NPM_COMMAND = f"npm pack pyodide@{PYODIDE}"
