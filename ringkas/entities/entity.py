"""What the name finder returns."""

from typing import Literal, NamedTuple

Kind = Literal["person", "organization", "place"]
KINDS: tuple[Kind, ...] = ("person", "organization", "place")

# Values of `Mention.sentence` outside the body.
HEADLINE = -1
DATELINE = -2


class Mention(NamedTuple):
    """One occurrence of a name: `document.sentences[sentence].text[start:end]`, or the same of the title."""

    sentence: int
    start: int
    end: int
    text: str


class Entity(NamedTuple):
    name: str  # The fullest form in the article, without titles or offices.
    kind: Kind
    key: str  # The name normalised. Well-known short forms and spellings have the key of the full name.
    aliases: tuple[str, ...]  # The other forms in the article, each once.
    region: str | None  # A place's regency, as in `32.73`, or else its province, as in `32`.
    about: bool  # Whether the article is about it, rather than only mentioning it.
    confidence: float
    occurrences: tuple[Mention, ...]  # In reading order: dateline, headline, body.

    @property
    def mentions(self) -> list[str]:
        """The name as written, once for each occurrence."""
        return [mention.text for mention in self.occurrences]
