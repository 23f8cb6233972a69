"""Who was quoted most, each with one telling quotation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection
from storage.names.counts import count_speakers

from storage.filters import Filters
from storage.reports.clippings import Clipping
from storage.reports.quotations import Said, quotations_by
from storage.search.query import parse, sought

MOST_SPEAKERS = 50
_READABLE = range(70, 330)  # characters


@dataclass(frozen=True, slots=True)
class Speaker:
    name: str
    reference: str  # the value for the `speaker` filter
    role: str | None
    articles: int
    quotation: str
    direct: bool
    article: Clipping


def top_speakers(connection: Connection, filters: Filters, clippings: Sequence[Clipping]) -> list[Speaker]:
    ranked = count_speakers(connection, filters, limit=MOST_SPEAKERS, exact=True).groups
    by_id = {one.id: one for one in clippings if not one.passing}
    said = quotations_by(connection, [name.id for name, _ in ranked], by_id)
    words = [term.spellings[0] for term in sought(parse(filters.query))]
    speakers = []
    for name, articles in ranked:
        if quotations := said.get(name.id):
            best = _most_telling(quotations, by_id, words)
            roles = Counter(role for _, role in {(one.article_id, one.role): 1 for one in quotations} if role)
            role = roles.most_common(1)[0][0] if roles else None
            speakers.append(
                Speaker(
                    name.name, name.reference, role, articles, best.text, best.direct, by_id[best.article_id]
                )
            )
    return speakers


def _most_telling(quotations: Sequence[Said], clippings: dict[int, Clipping], words: Sequence[str]) -> Said:
    """A whole direct quotation, on the matter and in the speaker's biggest story, that most outlets ran."""
    story_sizes = Counter(clippings[id].story_id for id in {one.article_id for one in quotations})
    repeats = Counter(one.text for one in quotations)

    def merit(one: Said) -> tuple[object, ...]:
        article = clippings[one.article_id]
        return (
            one.direct,
            len(one.text) in _READABLE and one.text[0].isupper(),
            any(word in one.text.lower() for word in words),
            story_sizes[article.story_id],
            repeats[one.text],
            -one.position,
            article.dated_at,
        )

    return max(quotations, key=merit)
