"""A study's answers as rows: one for each article, or one for each respondent and picked sentence."""

from collections.abc import Iterable, Iterator
from datetime import tzinfo
from typing import Any

from storage.studies.answers import AnsweredArticle

_DETAILS = ("id", "url", "source", "region", "title", "published_at", "section")
ARTICLE_COLUMNS = (
    *_DETAILS, "topic", "confidence", "label", "sentences", "extractive", "respondents", "outdated_picks",
    "respondent_topics",
)  # fmt: skip
PICK_COLUMNS = (
    "respondent", "article_number", "article_id", "title", "sentence_number", "sentence", "status",
    "respondent_topic",
)  # fmt: skip


def article_rows(answered: Iterable[AnsweredArticle], zone: tzinfo) -> Iterator[dict[str, Any]]:
    """Rows that `ringkas evaluate summaries` and `ringkas import` read.

    `extractive[n]` holds the positions in `sentences`, from 0, that `respondents[n]` picked.
    """
    for one in answered:
        published = one.article.published_at
        yield {name: getattr(one.article, name) for name in _DETAILS} | {
            "published_at": published and published.astimezone(zone),
            "topic": one.topic,
            "confidence": one.confidence,
            "label": one.article.label,
            "sentences": one.sentences,
            "extractive": list(one.picks.values()),
            "respondents": list(one.picks),
            "outdated_picks": {a.respondent: a.picked_text for a in one.answers if not a.picks},
            "respondent_topics": {a.respondent: a.topic for a in one.answers if a.topic},
        }


def pick_rows(answered: Iterable[AnsweredArticle]) -> Iterator[dict[str, Any]]:
    """Articles and sentences are numbered from 1, as on the page. An outdated pick has no number."""
    for one in answered:
        for answer in one.answers:
            picked: list[tuple[int | None, str, str]] = (
                [(position + 1, one.sentences[position], "current") for position in answer.picks]
                if answer.picks
                else [(None, text, "outdated") for text in answer.picked_text]
            )
            for sentence in picked:
                cells = (
                    answer.respondent,
                    one.number,
                    one.article.id,
                    one.article.title,
                    *sentence,
                    answer.topic,
                )
                yield dict(zip(PICK_COLUMNS, cells, strict=True))
