"""An article's quotations."""

from collections.abc import Sequence
from datetime import tzinfo
from typing import Any

from sqlalchemy import Connection

from ringkas.quotes.quote import Quote
from storage.database.bulk import insert_many
from storage.filters import Filters
from storage.names.mentions import StoredQuote, quotations_in
from storage.names.register import Identity, register
from storage.results.base import Analysed, Analyser, AnalysisOptions, ResultKind
from storage.results.entities import ENTITIES
from storage.tables.names import quotations


class QuotesKind(ResultKind[list[Quote]]):
    name = "quotes"
    tables = (quotations,)
    export_fields = ("speakers", "quotations")
    comparable = False

    def analyser(self, settings: AnalysisOptions) -> Analyser[list[Quote]]:
        from ringkas.quotes.finder import find_document_quotes, quotes_version

        return Analyser(
            "rules", quotes_version(), lambda one: find_document_quotes(one.document, one[ENTITIES])
        )

    def save(self, connection: Connection, batch: Sequence[Analysed], method_id: int) -> None:
        found = [
            (one.article.id, position, quote, None if quote.entity is None else one[ENTITIES][quote.entity])
            for one in batch
            for position, quote in enumerate(one[self])
        ]
        speakers = [(Identity.of(speaker), speaker.name) for *_, speaker in found if speaker]
        ids = register(connection, speakers).ids
        rows = [
            {
                "article_id": article_id,
                "position": position,
                "name_id": ids[Identity.of(speaker)] if speaker else None,
                "direct": quote.direct,
                "role": quote.role,
                "text": quote.text,
            }
            for article_id, position, quote, speaker in found
        ]
        insert_many(connection, quotations, rows)

    def load(self, connection: Connection, article_id: int, zone: tzinfo) -> dict[str, Any]:
        version = self.current_version(connection, article_id)
        quotes = quotations_in(connection, [article_id])[article_id] if version else ()
        return {"quotes": tuple(quotes), "quotes_version": version}

    def export(
        self, connection: Connection, ids: Sequence[int], filters: Filters
    ) -> dict[int, dict[str, Any]]:
        return {
            article_id: {
                "speakers": list(dict.fromkeys(one.speaker for one in quotes if one.speaker)),
                "quotations": list(map(_as_line, quotes)),
            }
            for article_id, quotes in quotations_in(connection, ids).items()
        }


def _as_line(quote: StoredQuote) -> str:
    said = f"“{quote.text}”" if quote.direct else quote.text
    return f"{quote.speaker}: {said}" if quote.speaker else said


QUOTES = QuotesKind()
