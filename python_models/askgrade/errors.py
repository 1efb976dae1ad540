"""The error that users are meant to read."""


class AskgradeError(Exception):
    """A problem that the user can fix. Its message gives the cause and the remedy."""
