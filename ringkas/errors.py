"""The errors that are a user's to fix. Interfaces show their message and no traceback."""


class RingkasError(Exception):
    """Something could not be done; the message names the cause and, where there is one, the remedy."""


class InputError(RingkasError, ValueError):
    """A text, file, setting or argument is not usable as given."""


class NotFoundError(RingkasError, LookupError):
    """The thing asked for is not stored."""
