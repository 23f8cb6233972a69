"""`[web]`: who may use the API and the page."""

import re
from typing import Self

from pydantic import SecretStr, field_validator, model_validator

from workers.settings.base import Section

SHORTEST_TOKEN = 16
TOKEN_ADVICE = "set RINGKAS_WEB__TOKEN, or `token` under [web], to the output of `openssl rand -hex 24`"


class WebSettings(Section):
    token: SecretStr | None = None
    allowed_hosts: tuple[str, ...] = ()

    @field_validator("token")
    @classmethod
    def _hard_to_guess(cls, token: SecretStr | None) -> SecretStr | None:
        if token is not None and not re.fullmatch(f"[!-~]{{{SHORTEST_TOKEN},}}", token.get_secret_value()):
            raise ValueError(f"needs {SHORTEST_TOKEN} or more ASCII characters and no space; {TOKEN_ADVICE}")
        return token

    @field_validator("allowed_hosts")
    @classmethod
    def _bare_names(cls, names: tuple[str, ...]) -> tuple[str, ...]:
        for name in names:
            if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
                raise ValueError("write each name alone, as in news.example.org: no scheme, port or wildcard")
        return tuple(name.lower().removesuffix(".") for name in names)

    @model_validator(mode="after")
    def _guarded_when_shared(self) -> Self:
        if self.allowed_hosts and not self.token:
            raise ValueError(f"allowed_hosts lets other machines in, so it needs a token; {TOKEN_ADVICE}")
        return self
