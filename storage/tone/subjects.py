"""The tone of stored articles towards a subject."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Literal

from sqlalchemy import Connection, Row, and_, select

from ringkas.text.document import preprocess
from ringkas.tone.classifier import Tone, ToneModel, judge_document, tone_towards
from ringkas.tone.features import MAX_MENTIONS
from ringkas.tone.subjects import subject_named
from storage.database.bulk import among
from storage.tables.articles import articles, bodies
from storage.tables.tone import tone_corrections, tones

_CHUNK = 100
# A full stop that ends a line, or that follows a lower-case word too long to be an abbreviation.
_SURE_BREAK = re.compile(r"(?<=\.)(?:\n|(?<=[a-z]{5}\.) (?=[A-Z]))")
_ITS_TONE = and_(tones.c.article_id == articles.c.id, tones.c.method_id == articles.c.tone_method_id)
_ARTICLES = (
    select(*articles.c["id", "title", "tone_label"], bodies.c.text, *tones.c["probabilities", "evidence"])
    .select_from(articles.join(bodies).outerjoin(tones, _ITS_TONE))
    .where(among(articles.c.id), articles.c.analysed_at.is_not(None))
)


@dataclass(frozen=True, slots=True)
class SubjectTone:
    tone: str
    confidence: float
    """1 for a correction."""
    evidence: str
    """The sentence about the subject that weighed most. Empty if the article never names the subject."""
    decided_by: Literal["model", "article_correction", "subject_correction"] = "model"


def tones_towards(
    connection: Connection, ids: Collection[int], subject: str | Sequence[str], model: ToneModel
) -> dict[int, SubjectTone]:
    """Each analysed article's tone towards a subject, which is a name or several names of one subject.

    A correction for this subject decides first, then a correction of the whole article, then the model.
    """
    names = (subject,) if isinstance(subject, str) else tuple(subject)
    corrected = _corrections(connection, ids, names)
    found = {}
    for row, tone in _predictions(connection, list(ids), names, model):
        result = SubjectTone(tone.tone, tone.confidence, tone.evidence)
        if row.id in corrected:
            result = replace(result, tone=corrected[row.id], confidence=1.0, decided_by="subject_correction")
        elif row.tone_label:
            result = replace(result, tone=row.tone_label, confidence=1.0, decided_by="article_correction")
        found[row.id] = result
    return found


def _corrections(connection: Connection, ids: Collection[int], names: Sequence[str]) -> dict[int, str]:
    statement = (
        select(*tone_corrections.c["article_id", "tone"])
        .where(among(tone_corrections.c.article_id), tone_corrections.c.undone_at.is_(None))
        .where(tone_corrections.c.subject_key.in_(subject_named(names).keys))
        .order_by(tone_corrections.c.id)
    )
    return dict(connection.execute(statement, {"ids": list(ids)}).all())


def _predictions(
    connection: Connection, ids: list[int], names: Sequence[str], model: ToneModel
) -> Iterator[tuple[Row[*tuple[Any, ...]], Tone]]:
    """Step by step over a chunk of articles, which keeps each step's data in the processor's cache."""
    for start in range(0, len(ids), _CHUNK):
        rows = connection.execute(_ARTICLES, {"ids": ids[start : start + _CHUNK]}).all()
        texts = [_naming_passages(row.text, names) if row.evidence else row.text for row in rows]
        documents = [preprocess(text, row.title) for row, text in zip(rows, texts, strict=True)]
        for row, document in zip(rows, documents, strict=True):
            if row.evidence:
                yield row, tone_towards(document._replace(indonesian=True), names, row.probabilities, model)
            else:
                yield row, judge_document(document, names, model)


def _naming_passages(text: str, names: Sequence[str]) -> str:
    """Given the article's stored tone, only the first passages that name the subject need preprocessing."""
    naming = filter(subject_named(names).possible.search, _SURE_BREAK.split(text))
    return "\n\n".join(islice(naming, MAX_MENTIONS + 1))
