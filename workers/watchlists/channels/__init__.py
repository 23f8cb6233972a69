"""Sending one message, a module for each type of destination.

Each has `send(destination, envelope)`, which raises `DeliveryError` or returns a remark on a partial success.
"""

from dataclasses import dataclass
from datetime import datetime
from importlib import import_module

from ringkas.errors import InputError, RingkasError
from workers.display.controls import one_line
from workers.settings.destinations import Destination, Secret
from workers.watchlists.messages import Message, shorten

# These last until someone changes a setting. Any other cause may pass by itself.
_FINAL = frozenset({"refused", "redirected", "misconfigured", "destination_removed"})


@dataclass(frozen=True, slots=True)
class Envelope:
    """A message as it is on every attempt."""

    key: str
    made_at: datetime
    message: Message


class DeliveryError(RingkasError):
    def __init__(self, cause: str, detail: str, retry_after: float | None = None) -> None:
        super().__init__(detail)
        self.cause = cause
        self.retry_after = retry_after
        self.final = cause in _FINAL


def send(destination: Destination, envelope: Envelope) -> str | None:
    """Make one attempt. Neither the error nor the remark holds a secret, even if the receiver echoes one."""
    try:
        remark = import_module(f"{__name__}.{destination.type}").send(destination, envelope)
    except InputError as error:
        raise DeliveryError("misconfigured", _told(destination, str(error))) from None
    except DeliveryError as error:
        raise DeliveryError(error.cause, _told(destination, str(error)), error.retry_after) from None
    return _told(destination, remark) if remark else None


def _told(destination: Destination, text: str) -> str:
    for _, setting in destination:
        if isinstance(setting, Secret):
            text = setting.hidden_in(text)
    return f"{destination.name}: {shorten(one_line(text), 400)}"
