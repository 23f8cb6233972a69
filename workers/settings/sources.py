"""`[fetch]` and `[[sources]]`."""

from typing import Self

from pydantic import Field, model_validator

from workers.settings.base import Section


class FetchSettings(Section):
    delay_seconds: float = Field(default=2, ge=0, le=60)
    timeout_seconds: float = Field(default=30, gt=0, le=600)
    max_bytes: int | None = Field(default=None, gt=0)
    max_redirects: int | None = Field(default=None, ge=0)
    max_pages: int | None = Field(default=None, gt=0)
    user_agent: str | None = None
    retry_seconds: float = Field(default=2, gt=0, le=3600)
    min_poll_seconds: float = Field(default=30, gt=0, le=86_400)
    max_poll_seconds: float = Field(default=300, gt=0, le=86_400)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if "min_poll_seconds" in self.model_fields_set and self.min_poll_seconds > self.max_poll_seconds:
            raise ValueError("min_poll_seconds is above max_poll_seconds")
        return self


class SourceSettings(Section):
    name: str = Field(min_length=1, max_length=100)
    feeds: tuple[str, ...] | None = None
    sitemaps: tuple[str, ...] | None = None
    indexes: tuple[str, ...] | None = None
    regions: tuple[str, ...] = ()
    publisher: str | None = None
    selectors: dict[str, str | list[str]] | None = None
    user_agent: str | None = None
    headers: dict[str, str] | None = Field(default=None, repr=False)
    delay_seconds: float | None = Field(default=None, ge=0, le=60)
    timezone: str | None = None


DEFAULT_SOURCES = ({"name": "antara"}, {"name": "tribun"})
