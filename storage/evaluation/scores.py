"""Keeps the scores of stored summaries up to date when a summary, a reference or the text changes.

Callers lock the articles, so if a summary and a reference arrive together, the later one scores both.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, bindparam, delete, insert, select, text, update

from ringkas.evaluation.summaries import MEASURES, score_summary
from storage.archive import articles
from storage.evaluation.picks import Picked, follow, locate, sentences_of
from storage.tables.articles import reference_summaries
from storage.tables.base import Json
from storage.tables.evaluation import picked_sentences, study_answers, summary_scores
from storage.tables.results import chosen_sentences, summaries

# Most articles have no references, and cost only this one statement. ON CONFLICT skips their older
# summaries, so RETURNING lists those just saved, each with whether its article has references.
_ADD_TRAITS = text("""
    INSERT INTO summary_traits (article_id, method_id, redundancy)
    SELECT summaries.article_id, summaries.method_id, CAST(CAST(given.value AS TEXT) AS FLOAT)
    FROM json_each(:redundancies) AS given CROSS JOIN summaries
    WHERE summaries.article_id = CAST(given.key AS BIGINT)
    ON CONFLICT DO NOTHING
    RETURNING article_id, method_id, EXISTS (
        SELECT 1 FROM reference_summaries WHERE reference_summaries.article_id = summary_traits.article_id
    )
""").bindparams(bindparam("redundancies", type_=Json))
_REFERENCES = (
    select(reference_summaries, picked_sentences.c.sentences)
    .outerjoin_from(reference_summaries, picked_sentences)
    .where(reference_summaries.c.article_id.in_(bindparam("ids")))
)
_MOVE_PICKS = update(reference_summaries).where(
    *(column == bindparam(f"its_{column.name}") for column in reference_summaries.primary_key)
)
_SUMMARIES = select(*summaries.c["article_id", "method_id", "text"]).where(
    summaries.c.article_id.in_(bindparam("ids"))
)
_SENTENCES = select(*chosen_sentences.c["article_id", "method_id", "position", "text"]).where(
    chosen_sentences.c.article_id.in_(bindparam("ids"))
)
_FORGET = delete(summary_scores).where(summary_scores.c.article_id.in_(bindparam("ids")))

Splits = Mapping[int, Sequence[str]]  # article -> its sentences


@dataclass(slots=True)
class _References:
    texts: list[str] = field(default_factory=list)
    picks: list[list[int]] = field(default_factory=list)


def add_traits(connection: Connection, redundancies: Mapping[int, float]) -> dict[int, int]:
    """Store the redundancy of each article's new summary.

    Returns that summary's method id by article id, for the articles that have references to score it against.
    """
    rows = connection.execute(_ADD_TRAITS, {"redundancies": redundancies})
    return {article_id: method_id for article_id, method_id, referenced in rows if referenced}


def score_new(connection: Connection, methods: Mapping[int, int], splits: Splits) -> None:
    """Score each article's new summary. If a pick has moved or become outdated, rescore its others too."""
    _mark_outdated_answers(connection, splits)
    references, moved = _current_references(connection, methods, splits)
    if moved:
        connection.execute(_FORGET, {"ids": list(moved)})
    only = {article_id: method for article_id, method in methods.items() if article_id not in moved}
    _score(connection, references, splits, only)


def rescore(connection: Connection, ids: Collection[int]) -> None:
    """Score every summary of these analysed articles afresh."""
    picked = select(picked_sentences.c.article_id).where(picked_sentences.c.article_id.in_(ids))
    with_picks = articles.load(connection, set(connection.scalars(picked)))
    splits = {article_id: sentences_of(article) for article_id, article in with_picks.items()}
    _mark_outdated_answers(connection, splits)
    connection.execute(_FORGET, {"ids": list(ids)})
    _score(connection, _current_references(connection, ids, splits)[0], splits, {})


def _mark_outdated_answers(connection: Connection, splits: Splits) -> None:
    """Record which answers in studies have picked a sentence that the article no longer has."""
    for row in connection.execute(select(study_answers).where(study_answers.c.article_id.in_(splits))).all():
        if (outdated := follow(row.sentences, splits[row.article_id]) is None) != row.outdated:
            answer = update(study_answers).filter_by(
                respondent_id=row.respondent_id, article_id=row.article_id
            )
            connection.execute(answer.values(outdated=outdated))


def _current_references(
    connection: Connection, ids: Collection[int], splits: Splits
) -> tuple[dict[int, dict[str, _References]], set[int]]:
    """Update the positions of picks to the present text.

    Returns the references by article and origin, and the ids of the articles in which a pick changed.
    """
    found: dict[int, dict[str, _References]] = defaultdict(lambda: defaultdict(_References))
    moves: list[dict[str, Any]] = []
    for row in connection.execute(_REFERENCES, {"ids": list(ids)}).all():
        picks = None if row.sentences is None else follow(row.sentences, splits[row.article_id])
        if picks != row.picks:
            key = {"its_article_id": row.article_id, "its_origin": row.origin, "its_author": row.author}
            moves.append(key | {"picks": picks})
        if row.text:
            found[row.article_id][row.origin].texts.append(row.text)
        if picks is not None:
            found[row.article_id][row.origin].picks.append(picks)
    if moves:
        connection.execute(_MOVE_PICKS, moves)
    return found, {move["its_article_id"] for move in moves}


def _score(
    connection: Connection,
    references: Mapping[int, Mapping[str, _References]],
    splits: Splits,
    only: Mapping[int, int],
) -> None:
    """Store scores for all of an article's summaries, or for the one method that `only` gives for it."""
    chosen: dict[tuple[int, int], list[Picked]] = defaultdict(list)
    if ids := [key for key, kinds in references.items() if any(kind.picks for kind in kinds.values())]:
        for article_id, method_id, position, sentence in connection.execute(_SENTENCES, {"ids": ids}):
            chosen[article_id, method_id].append((position, sentence))
    rows = []
    for article_id, method_id, summary in connection.execute(_SUMMARIES, {"ids": list(references)}):
        if only.get(article_id, method_id) != method_id:
            continue
        sentences = splits.get(article_id, ())
        positions = _positions(chosen[article_id, method_id], sentences)
        for origin, given in references[article_id].items():
            scores = score_summary(summary, positions, given.texts, given.picks, sentences)
            key = {"article_id": article_id, "method_id": method_id, "origin": origin}
            rows.append(key | {measure: scores.get(measure) for measure in MEASURES})
    if rows:
        connection.execute(insert(summary_scores), rows)


def _positions(chosen: Sequence[Picked], sentences: Sequence[str]) -> list[int]:
    """The current positions of a summary's sentences. A missing one is negative, so it matches no pick."""
    found = locate(chosen, sentences)
    return [*sorted({place for places in found for place in places}), *range(-found.count([]), 0)]
