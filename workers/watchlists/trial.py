"""A test message, sent at once and not recorded."""

import secrets

from ringkas.errors import InputError
from ringkas.messages.language import LANGUAGES
from scraper.http.proxy import Proxy
from storage.database.connection import now
from workers.settings.root import Settings
from workers.watchlists.channels import Envelope, send
from workers.watchlists.limits import destination_named
from workers.watchlists.messages import Notification


def send_trial(settings: Settings, name: str) -> str | None:
    """Raises DeliveryError. Returns a remark if only some recipients got it."""
    destination = destination_named(settings, name)
    if destination is None:
        known = ", ".join(one.name for one in settings.destinations)
        remedy = f"choose from {known}" if known else "add it to the settings under [[destinations]]"
        raise InputError(f"there is no destination {name!r}; {remedy}")
    language = LANGUAGES[settings.language]
    text = language.say("This is a test. Ringkas can reach the destination {name}.", name=name)
    message = Notification("test", language.say("Test message from Ringkas"), text, "", {"destination": name})
    return send(
        destination,
        Envelope(f"test-{secrets.token_hex(12)}", now(), message),
        Proxy(settings.proxy, settings.no_proxy),
    )
