"""A story's summary, made when it is read, so that it never lags behind the story."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from ringkas.stories.headlines import closest_headlines
from ringkas.stories.progress import is_outdated, previews
from storage.stories.reading import Story, StoryArticle
from storage.tables.articles import articles
from storage.tables.results import chosen_sentences

_CLOSEST = 20
_LATEST = 10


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
    """Each story's summary, by story id. It is shorter than asked if further sentences would repeat."""
    from ringkas.stories.summary import summarize_reports  # loads NumPy

    read = {story.id: _worth_reading(story) for story in stories}
    reports = {report.id: report for chosen in read.values() for report in chosen}
    current = (chosen_sentences.c.article_id == articles.c.id) & (
        chosen_sentences.c.method_id == articles.c.summary_method_id
    )
    statement = (
        select(*chosen_sentences.c["article_id", "text"])
        .join_from(articles, chosen_sentences, current)
        .where(articles.c.id.in_(reports))
        .order_by(chosen_sentences.c.position)
    )
    texts = defaultdict(list)
    for row in connection.execute(statement):
        texts[row.article_id].append(row.text)

    def summary(story: Story) -> Iterator[StorySentence]:
        pool = {report.id: texts[report.id] for report in read[story.id]}
        for cited in summarize_reports(pool, story.headline, sentences):
            report = reports[cited.article_id]
            yield StorySentence(cited.sentence.text, report.id, report.source, report.url)

    return {story.id: tuple(summary(story)) for story in stories}


def _worth_reading(story: Story) -> list[StoryArticle]:
    """The lead report, those closest to its headline and the latest, less any that are out of date."""
    titles = [report.title or "" for report in story.timeline]
    early = previews(titles)
    if story.timeline.index(story.lead) in early:  # the outcome has not been reported yet
        early.clear()
    current = [
        report
        for index, (report, title) in enumerate(zip(story.timeline, titles, strict=True))
        if report == story.lead
        or not (report.reprint_of or index in early or is_outdated(title, story.headline))
    ]
    chosen = closest_headlines([report.title or "" for report in current], story.headline, _CLOSEST)
    chosen.update(range(len(current))[-_LATEST:])
    return [report for index, report in enumerate(current) if index in chosen or report == story.lead]
