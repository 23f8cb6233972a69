"""Sending one message, a module for each type of destination.

Each has `send(destination, envelope, proxy)`. It raises `DeliveryError`, or may return a remark.
"""

from dataclasses import dataclass
from datetime import datetime
from importlib import import_module

from ringkas.errors import InputError, RingkasError
from ringkas.messages import Message, map_text
from scraper.http.proxy import NO_PROXY, Proxy
from workers.display.controls import one_line
from workers.settings.destinations import Destination, Secret
from workers.watchlists.messages import Notification, shorten

# Causes that are not retried, because only a change of settings can fix them.
_FINAL = frozenset({"refused", "redirected", "misconfigured", "destination_removed"})


@dataclass(frozen=True, slots=True)
class Envelope:
    """A notification with its key and date, which stay the same on every attempt."""

    key: str
    made_at: datetime
    message: Notification


class DeliveryError(RingkasError):
    def __init__(self, cause: str, text: str, retry_after: float | None = None, **parameters: object) -> None:
        super().__init__(text, **parameters)
        self.cause = cause
        self.retry_after = retry_after
        self.final = cause in _FINAL


def send(destination: Destination, envelope: Envelope, proxy: Proxy = NO_PROXY) -> str | None:
    """Make one attempt. Neither the error nor the remark holds a secret, even if the receiver echoes one."""
    try:
        remark = import_module(f"{__name__}.{destination.type}").send(destination, envelope, proxy)
    except InputError as error:
        raise DeliveryError("misconfigured", _sanitized(destination, str(error))) from None
    except DeliveryError as error:
        raise DeliveryError(error.cause, _sanitized(destination, str(error)), error.retry_after) from None
    return _sanitized(destination, remark) if remark else None


def _sanitized(destination: Destination, detail: str) -> str:
    for _, setting in destination:
        if isinstance(setting, Secret):
            detail = map_text(setting.hidden_in, detail)
    detail = map_text(lambda text: shorten(one_line(text), 400), detail)
    return Message("{destination}: {detail}", destination=destination.name, detail=detail)
