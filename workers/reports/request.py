"""What a report is asked to cover."""

from dataclasses import dataclass
from pathlib import Path

from ringkas.errors import InputError
from ringkas.messages import LanguageCode
from ringkas.tone.subjects import subject_named
from storage.filters import Filters
from storage.search.query import NOTHING, parse

MAX_RIVALS = 10
MAX_TITLE = 200


@dataclass(frozen=True)
class ReportRequest:
    """Raises InputError for a wrong value."""

    filters: Filters
    subject: str | None = None  # a name; given one, tones are towards it and not the articles' own
    rivals: tuple[str, ...] = ()  # queries
    title: str | None = None
    logo: Path | None = None  # this and the language default to the settings
    language: LanguageCode | None = None

    def __post_init__(self) -> None:
        if self.subject:
            subject_named(self.subject)
        if len(self.title or "") > MAX_TITLE:
            raise InputError("a report's title has at most {limit} characters", limit=MAX_TITLE)
        if len(self.rivals) > MAX_RIVALS:
            raise InputError("a report compares at most {limit} rivals", limit=MAX_RIVALS)
        if any(parse(rival) in (None, NOTHING) for rival in self.rivals):
            raise InputError("a rival is a name or a query, such as {example}", example="PLN")
