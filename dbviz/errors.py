"""The one error that people are meant to read."""


class InputError(ValueError):
    """Input that dbviz cannot use. The message is a plain sentence that names the cause."""
