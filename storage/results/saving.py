"""Computing and saving results of any kind."""

import json
from collections.abc import Collection, Sequence
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, select, update

from ringkas.errors import InputError
from ringkas.text.document import preprocess
from storage.archive import versions
from storage.archive.articles import Article
from storage.database.bulk import among
from storage.database.connection import now
from storage.database.upsert import upsert
from storage.results.base import Analysed, Analyser, Analysers, LastStep, ResultKind
from storage.tables.articles import articles
from storage.tables.base import Moment
from storage.tables.results import methods

_STATE = ("id", "revision", "analysed_at", "story_id")
_LOCK = (
    select(*articles.c[_STATE])
    .where(among(articles.c.id))
    .order_by(articles.c.id)
    .with_for_update(key_share=True)
)
_METHOD = select(methods.c.id).where(
    *(one == bindparam(one.name) for one in methods.c if not one.primary_key)
)
_MAKE_CURRENT = (
    update(articles)
    .where(articles.c.id == bindparam("article_id"))
    .values(analysed_at=func.coalesce(articles.c.analysed_at, bindparam("moment", type_=Moment)))
)


Outcome = Analysed | InputError


def analyse(batch: Sequence[Article], analysers: Analysers, only: Collection[str] = ()) -> list[Outcome]:
    """Compute every kind of result, or `only` those named for an article that is analysed already.

    Each kind is computed for all the articles before the next. Its code and model then stay in the
    processor's cache, which saves a quarter of the time.
    """
    outcomes = [_preprocessed(one, one.sentences or one.text, one.title, analysers) for one in batch]
    for kind in analysers:
        outcomes = [_with_result(outcome, kind, only) for outcome in outcomes]
    for n, article in enumerate(batch):
        # A video's teaser may be empty, which leaves only its headline.
        if isinstance(outcomes[n], InputError) and article.title and article.content != "full":
            outcomes[n] = _preprocessed(article, [article.title], None, analysers)
            for kind in analysers:
                outcomes[n] = _with_result(outcomes[n], kind, only)
    return outcomes


def _preprocessed(
    article: Article, text: str | Sequence[str], title: str | None, analysers: Analysers
) -> Outcome:
    # Extraction has just cleaned a new page. A later analysis cleans it again, as the rules may be newer.
    cleaned = bool(article.extractor) and article.content == "full" and not article.analysed_at
    try:
        return Analysed(article, text, title, preprocess(text, title, cleaned=cleaned), analysers)
    except InputError as error:
        return error


def _with_result(outcome: Outcome, kind: ResultKind[Any], only: Collection[str]) -> Outcome:
    if isinstance(outcome, InputError) or not _is_due(kind, outcome, only):
        return outcome
    try:
        outcome[kind]
    except InputError as error:
        return error
    return outcome if outcome.document.sentences else InputError("the article has no sentences")


def unchanged(connection: Connection, batch: Sequence[Analysed]) -> list[Analysed]:
    """Lock the articles, and keep those that have not been changed or pruned since they were read."""
    rows = connection.execute(_LOCK, {"ids": [one.article.id for one in batch]})
    states, state_of = set(map(tuple, rows.all())), attrgetter(*_STATE)
    return [one for one in batch if state_of(one.article) in states]


def save(
    connection: Connection, batch: Sequence[Analysed], only: Collection[str] = (), *, current: bool = True
) -> list[LastStep]:
    """Store what `analyse` computed with one set of analysers. Call the returned steps before the commit.

    Without `current`, an article that has results goes on showing those.
    """
    moment, last_steps = now(), []
    changes: dict[int, dict[str, object]] = {
        one.article.id: {"article_id": one.article.id, "moment": moment}
        for one in batch
        if current or not one.article.analysed_at
    }
    revised = {one.article.id for one in batch if one.article.revision and not one.article.analysed_at}
    new_texts = revised - versions.with_analysed_text(connection, revised)
    for kind, analyser in batch[0].analysers.items() if batch else ():
        due = [one for one in batch if _is_due(kind, one, only)]
        if due := [one for one in due if kind.comparable or one.article.id in changes]:
            method_id = _method_id(connection, kind, analyser)
            _delete_replaced(connection, kind, [one.article for one in due], new_texts, method_id)
            if last_step := kind.save(connection, due, method_id):
                last_steps.append(last_step)
            for one in (one for one in due if one.article.id in changes):
                changes[one.article.id] |= {
                    kind.current_method.name: method_id,
                    **kind.article_columns(one[kind]),
                }
    # The rows of one statement must all set the same columns.
    for columns in set(map(tuple, changes.values())):
        connection.execute(_MAKE_CURRENT, [row for row in changes.values() if tuple(row) == columns])
    return last_steps


def _is_due(kind: ResultKind[Any], one: Analysed, only: Collection[str]) -> bool:
    return not (only and one.article.analysed_at) or kind.name in only


def _delete_replaced(
    connection: Connection,
    kind: ResultKind[Any],
    saved: Sequence[Article],
    new_texts: set[int],
    method_id: int,
) -> None:
    """A changed text loses all its results. Otherwise those of other methods stay, for comparison."""
    revised = [article.id for article in saved if article.id in new_texts]
    repeated = [one.id for one in saved if (one.analysed_at or one.revision) and one.id not in new_texts]
    for table in kind.tables:
        same_method = [table.c.method_id == method_id] if kind.comparable else []
        for ids, conditions in (revised, []), (repeated, same_method):
            if ids:
                connection.execute(delete(table).where(among(table.c.article_id), *conditions), {"ids": ids})


def _method_id(connection: Connection, kind: ResultKind[Any], analyser: Analyser[Any]) -> int:
    row = {
        "task": kind.name,
        "name": analyser.name,
        "parameters": json.dumps(analyser.parameters, sort_keys=True),
        "model_version": analyser.model_version,
    }
    while (found := connection.scalar(_METHOD, row)) is None:
        upsert(connection, methods, [row], key=tuple(row))
    return int(found)
