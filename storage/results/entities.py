"""The people, organizations and places that an article names."""

from collections import Counter
from collections.abc import Sequence
from datetime import tzinfo
from typing import Any

from sqlalchemy import Connection, select

from ringkas.entities.entity import Entity
from ringkas.entities.regions import region_names
from storage.database.bulk import among, insert_many
from storage.filters import Filters
from storage.names.joining import learn_short_forms
from storage.names.mentions import entities_in, pack_forms
from storage.names.register import Identity, register, respell, short_names
from storage.results.base import Analysed, Analyser, AnalysisOptions, LastStep, ResultKind
from storage.tables.articles import articles
from storage.tables.names import article_names

_FIRST_TIME = select(articles.c.id).where(among(articles.c.id), articles.c.entities_method_id.is_(None))


class EntitiesKind(ResultKind[list[Entity]]):
    name = "entities"
    tables = (article_names,)
    export_fields = ("about", "people", "organizations", "places", "provinces", "dateline")
    comparable = False

    def analyser(self, settings: AnalysisOptions) -> Analyser[list[Entity]]:
        from ringkas.entities.finder import entities_version, find_document_entities

        def compute(one: Analysed) -> list[Entity]:
            dateline = one.document.dateline or one.article.dateline or ""
            return find_document_entities(one.document._replace(dateline=dateline))

        return Analyser("tagger", entities_version(), compute)

    def save(self, connection: Connection, batch: Sequence[Analysed], method_id: int) -> LastStep:
        found = [(one.article.id, Identity.of(entity), entity) for one in batch for entity in one[self]]
        # An article that is analysed again is no new evidence for a short form.
        fresh = set(connection.scalars(_FIRST_TIME, {"ids": [one.article.id for one in batch]}))
        shortened = {
            (article_id, short, full): alias
            for article_id, full, entity in found
            if article_id in fresh
            for short, alias in short_names(entity)
        }
        spelled = [
            (identity, name) for _, identity, entity in found for name in (entity.name, *entity.aliases)
        ]
        ids, better = register(
            connection, [*spelled, *((short, alias) for (_, short, _), alias in shortened.items())]
        )
        rows: dict[tuple[int, int], dict[str, Any]] = {}
        for article_id, identity, entity in sorted(found, key=lambda item: item[2].about):
            rows[article_id, ids[identity]] = {
                "article_id": article_id,
                "name_id": ids[identity],
                "mentions": len(entity.occurrences),
                "confidence": round(entity.confidence * 1000),
                "about": entity.about,
                "forms": pack_forms((entity.name, *entity.aliases), identity.key),
            }
        insert_many(connection, article_names, [rows[key] for key in sorted(rows)])

        def update_names() -> None:
            respell(connection, better)
            learn_short_forms(connection, Counter((ids[short], ids[full]) for _, short, full in shortened))

        return update_names

    def load(self, connection: Connection, article_id: int, zone: tzinfo) -> dict[str, Any]:
        version = self.current_version(connection, article_id)
        entities = entities_in(connection, [article_id])[article_id] if version else ()
        return {"entities": tuple(entities), "entities_version": version}

    def export(
        self, connection: Connection, ids: Sequence[int], filters: Filters
    ) -> dict[int, dict[str, Any]]:
        return {
            article_id: {
                "about": [one.name for one in entities if one.about],
                "people": [one.name for one in entities if one.kind == "person"],
                "organizations": [one.name for one in entities if one.kind == "organization"],
                "places": [one.name for one in entities if one.kind == "place"],
                "provinces": sorted({region_names(one.region).province for one in entities if one.region}),
            }
            for article_id, entities in entities_in(connection, ids).items()
        }


ENTITIES = EntitiesKind()
