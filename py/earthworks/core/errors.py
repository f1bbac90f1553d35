"""The one exception that users are meant to see."""


class UserError(Exception):
    """A mistake or a bad file. Its message is one line that names the cause."""
