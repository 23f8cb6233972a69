"""The parameters of a scheduled digest."""

from typing import Self

from pydantic import Field, model_validator

from ringkas.messages import LanguageCode
from storage.filters import Filters
from workers.settings.base import Section, SettingsPath
from workers.settings.destinations import Names
from workers.settings.schedules import FilterSettings
from workers.stories.formats import MOST_SENTENCES, MOST_STORIES, DigestFormat, format_of


class DigestSettings(Section):
    title: str | None = Field(None, min_length=1, max_length=200)
    filters: FilterSettings = Filters()
    limit: int = Field(10, ge=1, le=MOST_STORIES)
    sentences: int = Field(3, ge=1, le=MOST_SENTENCES)
    language: LanguageCode | None = None
    path: SettingsPath | None = None
    format: DigestFormat | None = None
    destinations: Names = ()

    @model_validator(mode="after")
    def _goes_somewhere(self) -> Self:
        if not self.path and not self.destinations:
            raise ValueError("a digest needs a path, destinations, or both")
        if self.path and not self.format:
            format_of(self.path)
        return self
