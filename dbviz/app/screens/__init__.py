"""One module or folder a page. Each offers a ``PAGE``."""
