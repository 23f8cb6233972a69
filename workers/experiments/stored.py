"""Stored articles as datasets. An article's row number is its id."""

from collections.abc import Iterator, Mapping
from typing import Any

from ringkas.errors import InputError
from storage.archive import exports
from storage.database.connection import now
from storage.evaluation.examples import training_examples
from storage.evaluation.referenced import referenced_articles
from storage.filters import Filters
from storage.studies.answers import answered_articles
from workers.actions.studies import load_study
from workers.context import Context
from workers.experiments.datasets import Dataset
from workers.files.records import BadRow, Record

_NAME = "stored articles"
_FIELDS = ("url", "source", "published_at", "section", "region", "author", "content", "label")
_RESULTS = ("id", "summary", "topic", "confidence", "story_id")


def analysed(context: Context, filters: Filters) -> Dataset:
    """The articles as `ringkas export` has them."""
    pinned = filters.pinned(now())
    return Dataset(_NAME, lambda: map(_from_export, exports.rows(context.database, pinned)))


def _from_export(row: Mapping[str, Any]) -> Record:
    return Record(
        _NAME,
        row["id"],
        row["title"],
        row["text"],
        **{name: row[name] for name in _FIELDS},
        tags=tuple(row["tags"]),
        references=tuple(row["references"]),
        sentences=tuple(row["sentences"] or ()) or None,
        picks=tuple(map(tuple, row["extractive"] or ())),
        extra={name: row[name] for name in _RESULTS},
    )


def with_references(context: Context, filters: Filters, origin: str) -> Dataset:
    def rows() -> Iterator[Record | BadRow]:
        one = None
        for one in referenced_articles(context.database, filters, origin):
            if one.texts or one.picks:
                yield Record(
                    _NAME, one.id, one.title, one.text,
                    sentences=one.sentences, references=one.texts, picks=one.picks,
                )  # fmt: skip
            else:
                yield BadRow(_NAME, one.id, "the picked sentences are no longer in the article")
        if one is None:
            raise InputError(
                f"no stored article that matches has {origin} references; import a file with a `summary` "
                "column, or score against respondents with --study NAME"
            )

    return Dataset(f"{_NAME} with {origin} references", rows)


def of_study(context: Context, name: str) -> Dataset:
    """The articles in which the study's respondents picked sentences."""
    picked = list(answered_articles(context.database, load_study(context, name).id))
    if not picked:
        raise InputError(f"nobody has picked sentences in the study {name!r} yet")

    def rows() -> Iterator[Record | BadRow]:
        for one in picked:
            article, picks = one.article, tuple(map(tuple, one.picks.values()))
            if picks:
                sentences = tuple(article.sentences or ()) or None
                yield Record(_NAME, article.id, article.title, article.text, sentences=sentences, picks=picks)
            else:
                yield BadRow(_NAME, article.id, "the picked sentences are no longer in the article")

    return Dataset(f"study {name}", rows)


def labelled(context: Context, filters: Filters, *, labels_only: bool, raw_sections: bool) -> Dataset:
    def rows() -> Iterator[Record]:
        found = training_examples(
            context.database, filters, labels_only=labels_only, raw_sections=raw_sections
        )
        for one in found:
            sentences = None if isinstance(one.text, str) else tuple(one.text)
            yield Record(
                _NAME, one.id, one.title, " ".join(sentences) if sentences else str(one.text),
                sentences=sentences, source=one.source, region=one.region, label=one.label,
                extra={"story_id": one.story_id or f"article {one.id}"},
            )  # fmt: skip

    return Dataset(_NAME, rows)
