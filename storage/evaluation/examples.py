"""Stored articles as examples to train a topic model on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import or_, select

from storage.database.connection import Database, now
from storage.evaluation.sections import TopicNames, load_sections
from storage.filters import Filters
from storage.search.conditions import matching
from storage.tables.articles import articles, bodies

_CHUNK = 500


@dataclass(frozen=True, slots=True)
class StoredExample:
    title: str | None
    text: str | Sequence[str]  # sentences, where the article was imported already split
    label: str
    corrected: bool  # a person's label, not the publisher's section
    source: str  # this, the region and the story can be held out as groups
    region: str | None
    story_id: int | None
    id: int


def training_examples(
    database: Database, filters: Filters, *, labels_only: bool = False, raw_sections: bool = False
) -> Iterator[StoredExample]:
    """Matching articles with their label, or else the topic that their section names, in the order stored.

    With `raw_sections`, each section is a topic as it stands. No transaction stays open between chunks.
    """
    filters, after = filters.pinned(now()), 0
    known = articles.c.label.is_not(None)
    listing = (
        select(
            *articles.c["id", "title", "label", "section", "source", "region", "story_id"],
            *bodies.c["text", "sentences"],
        )
        .join_from(articles, bodies)
        .where(known if labels_only else or_(known, articles.c.section.is_not(None)))
        .order_by(articles.c.id)
        .limit(_CHUNK)
    )
    with database.read() as connection:
        sections = load_sections(connection)
    names = TopicNames(sections.values(), sections)
    of_section = names.of_label if raw_sections else names.of_section
    while True:
        with database.read() as connection:
            chunk = connection.execute(
                listing.where(articles.c.id > after, *matching(connection, filters))
            ).all()
        if not chunk:
            return
        for row in chunk:
            if label := names.of_label(row.label) or of_section(row.section):
                text = row.sentences or row.text
                yield StoredExample(
                    row.title, text, label, bool(row.label), row.source, row.region, row.story_id, row.id
                )
        after = chunk[-1].id
