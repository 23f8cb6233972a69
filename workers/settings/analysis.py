"""`[analysis]`: how the workers summarize and classify."""

from typing import Self

from pydantic import Field, model_validator

from ringkas.summaries.options import SummaryOptions
from workers.settings.base import Section, SettingsPath


class AnalysisSettings(Section):
    method: str = SummaryOptions.method
    sentences: int = SummaryOptions.sentences
    words: int | None = None
    query: str | None = None
    lambda_: float = Field(default=SummaryOptions.lambda_, alias="lambda")
    profile: str = SummaryOptions.profile
    topic_model: SettingsPath | None = None
    tone_model: SettingsPath | None = None

    @property
    def options(self) -> SummaryOptions:
        return SummaryOptions(self.method, self.sentences, self.words, self.query, self.lambda_, self.profile)

    def overridden(self, changes: "AnalysisSettings") -> Self:
        """These settings, with whatever `changes` states. A length in sentences replaces one in words."""
        stated = {name: getattr(changes, name) for name in changes.model_fields_set}
        return self.model_copy(update={"words": None, **stated} if "sentences" in stated else stated)

    @model_validator(mode="after")
    def _usable(self) -> Self:
        if self.model_fields_set:
            _ = self.options
        return self
