"""The whole settings file."""

import re
from collections import Counter
from typing import Any, Literal, Self
from urllib.parse import quote

from platformdirs import user_data_path
from pydantic import Field, field_validator, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict

from ringkas.messages import LanguageCode
from storage.filters import DEFAULT_ZONE
from workers.settings.analysis import AnalysisSettings
from workers.settings.base import SettingsPath, ZoneName
from workers.settings.jobs import Schedule
from workers.settings.sources import DEFAULT_SOURCES, FetchSettings, SourceSettings
from workers.settings.watchlists import DestinationSettings, WatchlistSettings
from workers.settings.web import WebSettings


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="RINGKAS_",
        env_nested_delimiter="__",
        env_ignore_empty=True,
        extra="forbid",
        frozen=True,
        allow_inf_nan=False,
    )

    database_url: str = Field(
        default_factory=lambda: f"sqlite:///{quote(str(user_data_path('ringkas')))}/ringkas.db", repr=False
    )
    broker_url: str | None = Field(default=None, repr=False)
    proxy: str | None = Field(default=None, repr=False)
    no_proxy: tuple[str, ...] = ()
    lease_seconds: float = Field(default=300, ge=1, le=86_400)
    timezone: ZoneName = DEFAULT_ZONE
    language: LanguageCode = "en"  # of digests, reports, alerts and mail
    logo: SettingsPath | None = None  # on reports
    log_format: Literal["plain", "json"] = "plain"
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    stalled_minutes: float = Field(default=15, gt=0, le=1_000_000)
    silent_hours: float = Field(default=12, gt=0, le=100_000)

    fetch: FetchSettings = Field(default_factory=FetchSettings)
    analysis: AnalysisSettings = Field(default_factory=AnalysisSettings)
    web: WebSettings = Field(default_factory=WebSettings)
    sources: tuple[SourceSettings, ...] = Field(
        default_factory=lambda: tuple(map(SourceSettings.model_validate, DEFAULT_SOURCES))
    )
    schedules: tuple[Schedule, ...] = ()
    watchlists: tuple[WatchlistSettings, ...] = ()
    destinations: tuple[DestinationSettings, ...] = ()

    @field_validator("proxy")
    @classmethod
    def _is_a_proxy(cls, url: str | None) -> str | None:
        """The message does not repeat the value, which may hold a password."""
        if url and not re.fullmatch(r"(?:https?|socks5h?)://[!-~]+", url):
            raise ValueError("write it as http://HOST:PORT, or http://USER:PASSWORD@HOST:PORT")
        return url

    @model_validator(mode="after")
    def _link_watchlists(self) -> Self:
        """Refuse unknown destinations, and add the watchlists' digests and reports to the schedules."""
        known = [destination.name for destination in self.destinations]
        for kind, entries in ("watchlist", self.watchlists), ("schedule", self.schedules):
            for entry in entries:
                if unknown := [name for name in getattr(entry, "destinations", ()) if name not in known]:
                    remedy = f"choose from {', '.join(known)}" if known else "add it under [[destinations]]"
                    raise ValueError(
                        f"the {kind} {entry.name!r} has the unknown destination {unknown[0]!r}; {remedy}"
                    )
        schedules = {entry.name: entry for entry in self.schedules}
        for own in (one for watchlist in self.watchlists for one in watchlist.schedules()):
            if schedules.setdefault(own.name, own) != own:
                raise ValueError(f"the schedule name {own.name!r} belongs to that watchlist's {own.job}")
        object.__setattr__(self, "schedules", tuple(schedules.values()))  # frozen once validation is over
        return self

    @field_validator("language", "log_format", "log_level", mode="before")
    @classmethod
    def _any_case(cls, value: Any) -> Any:
        return value.lower() if isinstance(value, str) else value

    @field_validator("sources", "schedules", "watchlists", "destinations")
    @classmethod
    def _named_once(cls, entries: tuple[Any, ...]) -> tuple[Any, ...]:
        for name, count in Counter(entry.name for entry in entries).items():
            if count > 1:
                raise ValueError(f"the name {name!r} is used {count} times")
        return entries

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return env_settings, init_settings  # the file is passed in, and variables win
