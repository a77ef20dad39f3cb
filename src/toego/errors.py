"""The error that users are meant to read."""


class ToegoError(ValueError):
    """Bad input, settings or model. The message is one line, and names the cause."""
