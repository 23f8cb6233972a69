"""An article's summary."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from datetime import tzinfo
from typing import TYPE_CHECKING, Any

from sqlalchemy import ColumnElement, Connection, Select, and_, func, select

from ringkas.text.document import PROFILES, preprocess
from storage.database.bulk import insert_many
from storage.database.connection import now
from storage.evaluation.scores import add_traits, score_new
from storage.filters import Filters
from storage.results.base import Analysed, Analyser, AnalysisOptions, ResultKind, StoredResult
from storage.tables.articles import articles
from storage.tables.results import chosen_sentences, methods, summaries, summary_sentences

if TYPE_CHECKING:
    from ringkas.summaries.summarizer import Summary


@dataclass(frozen=True, slots=True)
class ChosenSentence:
    position: int
    rank: int
    relevance: float
    redundancy: float
    score: float
    text: str


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredSummary(StoredResult):
    text: str
    words: int
    article_words: int
    sentences: tuple[ChosenSentence, ...]  # in the article's order


class SummaryKind(ResultKind["Summary"]):
    name = "summary"
    tables = (summaries,)
    export_fields = ("summary", "method", "model_version")

    def analyser(self, settings: AnalysisOptions) -> Analyser["Summary"]:
        from ringkas.summaries.summarizer import model_version, summarize_document

        options = settings.options

        def compute(one: Analysed) -> "Summary":
            if options.profile == "default":
                return summarize_document(one.document, options)
            return summarize_document(preprocess(one.text, one.title, PROFILES[options.profile]), options)

        parameters = {name.rstrip("_"): value for name, value in asdict(options).items() if name != "method"}
        return Analyser(options.method, model_version(options.method), compute, parameters)

    def save(self, connection: Connection, batch: Sequence[Analysed], method_id: int) -> None:
        moment = now()
        summary_rows, sentence_rows = [], []
        for one in batch:
            key, summary = {"article_id": one.article.id, "method_id": method_id}, one[self]
            lengths = [len(sentence.tokens) for sentence in one.document.sentences]
            words = sum(
                len(pick.text.split()) - 1 if pick.text.endswith(" …") else lengths[pick.index]  # cut short
                for pick in summary.sentences
            )
            summary_rows.append(
                {
                    **key,
                    "text": summary.text,
                    "words": words,
                    "article_words": sum(lengths),
                    "created_at": moment,
                }
            )
            sentence_rows += [
                {
                    **key,
                    "position": sentence.index,
                    "rank": sentence.rank,
                    "relevance": sentence.relevance,
                    "redundancy": sentence.redundancy,
                    "score": sentence.score,
                    "start": summary.text.index(sentence.text),
                    "length": len(sentence.text),
                }
                for sentence in summary.sentences
            ]
        insert_many(connection, summaries, summary_rows)
        insert_many(connection, summary_sentences, sentence_rows)
        _score(connection, batch)

    def load(self, connection: Connection, article_id: int, zone: tzinfo) -> dict[str, Any]:
        columns = chosen_sentences.c["method_id", *(field.name for field in fields(ChosenSentence))]
        statement = select(*columns).filter_by(article_id=article_id).order_by(chosen_sentences.c.position)
        chosen = defaultdict(list)
        for method_id, *values in connection.execute(statement):
            chosen[method_id].append(ChosenSentence(*values))
        stored = tuple(
            StoredSummary(**row, sentences=tuple(chosen[row["method_id"]]))
            for row in self.stored_rows(connection, article_id, zone)
        )
        return {"summaries": stored, "summary": stored[0].text if stored else None}

    def export(
        self, connection: Connection, ids: Sequence[int], filters: Filters
    ) -> dict[int, dict[str, Any]]:
        statement = select_shown_summary(filters.method).add_columns(articles.c.id, methods.c.model_version)
        return {row.id: row._asdict() for row in connection.execute(statement.where(articles.c.id.in_(ids)))}


SUMMARY = SummaryKind()


def select_shown_summary(method: str | None) -> Select[*tuple[Any, ...]]:
    """Each article's current `summary` and its `method`; given a method, the latest summary by that one."""
    chosen: ColumnElement[Any] = SUMMARY.current_method
    if method:
        other, named = summaries.alias(), methods.alias()
        by_method = (
            select(other.c.method_id)
            .join(named, named.c.id == other.c.method_id)
            .where(other.c.article_id == articles.c.id, named.c.name == method)
            .correlate(articles)
        )
        current = by_method.where(other.c.method_id == chosen)
        latest = by_method.order_by(other.c.created_at.desc()).limit(1)
        chosen = func.coalesce(current.scalar_subquery(), latest.scalar_subquery())
    shown = and_(summaries.c.article_id == articles.c.id, summaries.c.method_id == chosen)
    columns = summaries.c.text.label("summary"), methods.c.name.label("method")
    return select(*columns).select_from(articles.join(summaries, shown).join(methods))


def _score(connection: Connection, batch: Sequence[Analysed]) -> None:
    """Store each new summary's redundancy, and its scores if the article has reference summaries."""
    by_id = {one.article.id: one for one in batch}
    if referenced := add_traits(connection, {key: _redundancy(one) for key, one in by_id.items()}):
        splits = {key: [sentence.text for sentence in by_id[key].document.sentences] for key in referenced}
        score_new(connection, referenced, splits)


def _redundancy(one: Analysed) -> float:
    """The share of a summary's stems that an earlier sentence of it has used already."""
    bags = [set(one.document.sentences[sentence.index].stems) for sentence in one[SUMMARY].sentences]
    total = sum(map(len, bags))
    return 1 - len(set().union(*bags)) / total if total else 0.0
