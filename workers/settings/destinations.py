"""`[[destinations]]`: where alerts and digests are sent."""

import base64
import os
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, model_validator

from ringkas.errors import InputError
from workers.settings.base import Section

_SHORTEST_KEY = 24  # bytes, as Standard Webhooks asks
_MAILBOX = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]+@[a-z0-9-]+(\.[a-z0-9-]+)*", re.ASCII | re.IGNORECASE)


class Secret(Section):
    """Written in place, or as `{ env = "NAME" }`. A variable is read only by the process that sends."""

    value: SecretStr | None = None
    env: str | None = Field(default=None, pattern=r"^[A-Za-z_][A-Za-z0-9_]*$")

    @model_validator(mode="before")
    @classmethod
    def _as_written(cls, written: Any) -> Any:
        if isinstance(written, str):
            return {"value": written}
        if not isinstance(written, dict) or not (written.get("env") or written.get("value")):
            raise ValueError('write it in quotes, or name its variable as { env = "NAME" }')
        return written

    def reveal(self) -> str:
        if text := self._text():
            return text
        raise InputError(
            f"the environment variable {self.env} is not set" if self.env else "a secret is blank"
        )

    def hidden_in(self, message: str) -> str:
        return message.replace(text, "***") if (text := self._text()) else message

    def _text(self) -> str:
        if self.value is not None:
            return self.value.get_secret_value()
        return os.environ.get(self.env or "", "").strip()


# These checks never repeat what they were given, since it may be a secret.
def web_address(text: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(text)
        is_whole = parts.scheme in {"http", "https"} and parts.hostname and parts.port != 0
        if is_whole and re.fullmatch("[!-~]+", text):
            return text
    raise InputError("the URL must be a whole http:// or https:// address, in ASCII and with no spaces")


def signing_key(text: str) -> bytes:
    encoded = text.removeprefix("whsec_").rstrip("=")
    try:
        key = base64.b64decode(encoded + "=" * (-len(encoded) % 4), validate=True)
    except ValueError:
        key = b""
    if len(key) < _SHORTEST_KEY:
        raise InputError(
            f"the secret must be {_SHORTEST_KEY} or more bytes in base64; `openssl rand -base64 32` makes one"
        )
    return key


def bot_token(text: str) -> str:
    if not re.fullmatch(r"\d+:[\w-]+", text, re.ASCII):
        raise InputError("the token must be as BotFather gave it: digits, a colon, and letters")
    return text


def _checked_by(check: Callable[[str], object]) -> AfterValidator:
    def validate(secret: Secret) -> Secret:
        if secret.value is not None:
            check(secret.reveal())
        return secret

    return AfterValidator(validate)


def _mailbox(text: str) -> str:
    if not _MAILBOX.fullmatch(text):
        raise ValueError("write one plain address, such as redaksi@example.org")
    return text


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


# Names appear in page addresses and mail subjects.
def _plain_name(name: str) -> str:
    if "/" in name or not name.isprintable() or not name.strip(". "):
        raise ValueError("a name must be one line of text, with no slash")
    return name


Name = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(_plain_name)]
Names = Annotated[tuple[str, ...], BeforeValidator(_listed)]
Mailbox = Annotated[str, AfterValidator(_mailbox)]


class _Destination(Section):
    name: Name
    gather_seconds: float = Field(default=60, ge=0, le=3600)
    timeout_seconds: float = Field(default=30, gt=0, le=120)


class Webhook(_Destination):
    type: Literal["webhook"]
    url: Annotated[Secret, _checked_by(web_address)]
    secret: Annotated[Secret, _checked_by(signing_key)]


class Email(_Destination):
    type: Literal["email"]
    host: str = Field(pattern=r"^[\w.:-]+$")
    port: int | None = Field(default=None, ge=1, le=65_535)
    security: Literal["starttls", "tls", "none"] | None = None
    username: str | None = None
    password: Secret | None = None
    sender: Mailbox = Field(alias="from")
    to: Annotated[tuple[Mailbox, ...], BeforeValidator(_listed), Field(min_length=1, max_length=100)]

    @model_validator(mode="after")
    def _logs_in_safely(self) -> Self:
        if (self.username is None) != (self.password is None):
            raise ValueError("give both username and password, or neither")
        if self.password and self.security == "none":
            raise ValueError('a password is never sent unencrypted; set security to "starttls" or "tls"')
        return self


class Telegram(_Destination):
    type: Literal["telegram"]
    token: Annotated[Secret, _checked_by(bot_token)]
    chat: int | Annotated[str, Field(min_length=1)]
    api: Annotated[str, AfterValidator(web_address)] = Field(default="https://api.telegram.org", repr=False)


Destination = Webhook | Email | Telegram
