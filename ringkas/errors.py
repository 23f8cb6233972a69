"""The errors that are a user's to fix. Interfaces show their message and no traceback."""

from ringkas.messages import Message


class RingkasError(Exception):
    """Something could not be done; the message names the cause and, where there is one, the remedy.

    `Error("there is no run {id}", id=7)` is short for `Error(Message("there is no run {id}", id=7))`.
    """

    def __init__(self, text: str, /, **parameters: object) -> None:
        super().__init__(Message(text, **parameters) if parameters else text)


class InputError(RingkasError, ValueError):
    """A text, file, setting or argument is not usable as given."""


class NotFoundError(RingkasError, LookupError):
    """The thing asked for is not stored."""
