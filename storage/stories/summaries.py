"""A story's summary, made when it is read, so that it never lags behind the story."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from storage.stories.reading import Report, Story
from storage.tables.articles import articles
from storage.tables.results import summary_sentences

_MOST_READ = 40


@dataclass(frozen=True, slots=True)
class StorySentence:
    """A sentence of a story's summary, with the article that it comes from."""

    text: str
    article_id: int
    source: str
    url: str | None


def summarize_stories(
    connection: Connection, stories: Sequence[Story], sentences: int = 3
) -> dict[int, tuple[StorySentence, ...]]:
    """Each story's summary, by its id. It is shorter than asked where more would repeat. Loads NumPy."""
    from ringkas.stories.summary import summarize_reports

    read = {story.id: _worth_reading(story) for story in stories}
    reports = {report.id: report for chosen in read.values() for report in chosen}
    current = (summary_sentences.c.article_id == articles.c.id) & (
        summary_sentences.c.method_id == articles.c.summary_method_id
    )
    statement = (
        select(summary_sentences.c["article_id", "text"])
        .join_from(articles, summary_sentences, current)
        .where(articles.c.id.in_(reports))
        .order_by(summary_sentences.c.position)
    )
    texts = defaultdict(list)
    for row in connection.execute(statement):
        texts[row.article_id].append(row.text)
    return {
        story_id: tuple(
            StorySentence(
                one.text, one.article_id, reports[one.article_id].source, reports[one.article_id].url
            )
            for one in summarize_reports({report.id: texts[report.id] for report in chosen}, sentences)
        )
        for story_id, chosen in read.items()
    }


def _worth_reading(story: Story) -> list[Report]:
    """The report that gave the headline, then the latest others. Reprints add nothing."""
    others = [report for report in story.timeline if report != story.lead and not report.reprint_of]
    return [story.lead, *others[-_MOST_READ:]]
