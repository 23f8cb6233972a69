"""Indexes of only some rows. Declaring one imports both SQL dialects, so only `whole_schema` loads these."""

from sqlalchemy import Index

from storage.tables.articles import articles
from storage.tables.work import jobs

_HELD, _LABELLED = jobs.c.holder.is_not(None), articles.c.label.is_not(None)
Index("ix_jobs_holder", jobs.c.holder, sqlite_where=_HELD, postgresql_where=_HELD)
Index("ix_articles_labelled", articles.c.id, sqlite_where=_LABELLED, postgresql_where=_LABELLED)
