"""A query's field prefixes, such as `topic:` and `speaker:`."""

from dataclasses import dataclass

from ringkas.errors import InputError
from storage.filters import Filters

TITLE = "title"
_ENGLISH = {
    "title": TITLE,
    "topic": "topics",
    "tone": "tones",
    "source": "sources",
    "region": "regions",
    "section": "sections",
    "entity": "entities",
    "mentions": "entities",
    "speaker": "speakers",
    "place": "places",
}
_INDONESIAN = {
    "judul": TITLE,
    "topik": "topics",
    "sentimen": "tones",
    "sumber": "sources",
    "wilayah": "regions",
    "rubrik": "sections",
    "nama": "entities",
    "menyebut": "entities",
    "narasumber": "speakers",
    "tempat": "places",
}
PREFIXES = _ENGLISH | _INDONESIAN  # each with the field of `Filters` that it stands for
COLUMN_FIELDS = frozenset({"topics", "tones", "sources", "regions", "sections"})  # not in the full-text index


@dataclass(frozen=True, slots=True)
class Field:
    prefix: str
    value: str

    @property
    def name(self) -> str:
        return PREFIXES[self.prefix]

    @property
    def is_subject(self) -> bool:
        """Whether the filters `about` and `passing` ask how prominent it is."""
        return self.prefix in ("entity", "nama")


def known_prefix(written: str) -> str:
    """The prefix in lower case. Searching for an unknown one as a word would hide the mistake."""
    if written.lower() not in PREFIXES:
        raise InputError(
            "{prefix}: is not a prefix; choose from {choices}, or put the words in quotation marks",
            prefix=written[:50],
            choices=", ".join(f"{prefix}:" for prefix in _ENGLISH),
        )
    return written.lower()


def field_named(prefix: str, value: str) -> Field:
    """Raises InputError for a value that the filter of the same name would refuse."""
    Filters(**{PREFIXES[prefix]: (value,)})  # type: ignore[arg-type]
    return Field(prefix, value)
