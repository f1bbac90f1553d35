"""The exceptions that users are meant to see."""


class UserError(Exception):
    """A mistake or a bad file. Its message is one line that names the cause."""


class NewerError(UserError):
    """Something was made by a later version, and is left as it is."""


class OlderError(UserError):
    """Something was made by a version so old that no migration reads it, and is left as it is."""
