"""One article with all that is stored about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, tzinfo

from sqlalchemy import Connection, select

from ringkas.errors import NotFoundError
from ringkas.text.document import MAX_CHARACTERS, preprocess
from storage.archive import versions
from storage.archive.versions import Version
from storage.evaluation.picks import locate
from storage.filters import DEFAULT_ZONE, LARGEST_ID, time_zone
from storage.names.mentions import ArticleEntity, StoredQuote
from storage.results.kinds import KINDS
from storage.results.summary import StoredSummary
from storage.results.tone import StoredTone
from storage.results.topic import StoredClassification
from storage.search.shown import HEADING, Heading
from storage.tables.articles import articles, bodies, reference_summaries
from storage.tables.base import in_zone


@dataclass(frozen=True, slots=True)
class ArticleSentence:
    position: int  # from 0, as summaries and picks count
    paragraph: int
    text: str


@dataclass(frozen=True, slots=True)
class StoredReference:
    origin: str  # imported, publisher or respondent
    author: str
    text: str | None
    picks: Sequence[int] | None
    created_at: datetime


@dataclass(frozen=True, slots=True, kw_only=True)
class Details(Heading):
    origin: str
    tags: Sequence[str]
    modified_at: datetime | None
    stored_at: datetime
    analysed_at: datetime | None  # None until it is analysed, and then there are no results
    revision: int
    text: str
    summary: str | None  # the current one's text
    sentences: tuple[ArticleSentence, ...]
    summaries: tuple[StoredSummary, ...]  # the current one first, then the newest
    classifications: tuple[StoredClassification, ...]  # likewise
    tones: tuple[StoredTone, ...]  # likewise
    entities: tuple[ArticleEntity, ...]  # first what it is about
    entities_version: str | None  # None if they have not been looked for
    quotes: tuple[StoredQuote, ...]
    quotes_version: str | None
    references: tuple[StoredReference, ...]
    versions: tuple[Version, ...]  # what corrections replaced, newest first


_MORE = articles.c["origin", "tags", "modified_at", "stored_at", "analysed_at", "revision"]


def load_details(connection: Connection, article_id: int, zone: str = DEFAULT_ZONE) -> Details:
    """Any stored article, analysed or not. Raises NotFoundError."""
    statement = (
        select(*HEADING, *_MORE, *bodies.c["text", "sentences"])
        .join_from(articles, bodies)
        .where(articles.c.id == article_id)
    )
    found = connection.execute(statement).mappings().first() if 0 < article_id <= LARGEST_ID else None
    if not found:
        raise NotFoundError("there is no article {id}; it may have been pruned", id=article_id)
    local = time_zone(zone)
    row = in_zone(found, local)
    for kind in KINDS:
        row |= kind.load(connection, article_id, local)
    row["sentences"] = _split(row["sentences"] or row["text"], row["title"])
    texts = [sentence.text for sentence in row["sentences"]]
    row["summaries"] = tuple(_repositioned(summary, texts) for summary in row["summaries"])
    row["versions"] = versions.load(connection, article_id, row["title"], row["text"], local)
    return Details(**row, references=_references(connection, article_id, local))


def _repositioned(summary: StoredSummary, sentences: Sequence[str]) -> StoredSummary:
    """An earlier release may have split the text another way, so the positions are found again by wording.

    A sentence that cleaning now removes gets a negative one.
    """
    places = locate([(one.position, one.text) for one in summary.sentences], sentences)
    found = zip(summary.sentences, places, strict=True)
    return replace(
        summary, sentences=tuple(replace(one, position=at[0] if at else -one.rank) for one, at in found)
    )


def _split(text: str | Sequence[str], title: str | None) -> tuple[ArticleSentence, ...]:
    if max(sum(map(len, [text] if isinstance(text, str) else text)), len(title or "")) > MAX_CHARACTERS:
        return ()  # too long to analyse, but it can still be looked at
    # Where a teaser is empty, its headline was analysed in its place.
    sentences = preprocess(text, title).sentences or preprocess([title] if title else []).sentences
    return tuple(
        ArticleSentence(n, sentence.paragraph, sentence.text) for n, sentence in enumerate(sentences)
    )


def _references(connection: Connection, article_id: int, zone: tzinfo) -> tuple[StoredReference, ...]:
    columns = reference_summaries.c["origin", "author", "text", "picks", "created_at"]
    statement = select(*columns).filter_by(article_id=article_id).order_by(*reference_summaries.primary_key)
    return tuple(StoredReference(**in_zone(row, zone)) for row in connection.execute(statement).mappings())
