"""The error that users can fix."""


class InputError(ValueError):
    """Bad input. The message is one line that names the file, the cause and the remedy."""
