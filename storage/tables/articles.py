"""Articles, their text, the identities by which they are recognized, and reference summaries."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Index, Integer, Table, Text

from storage.tables.base import Id, Json, Moment, metadata

articles = Table(
    "articles",
    metadata,
    Column("id", Id, primary_key=True),
    Column("source", Text, nullable=False),
    Column("origin", Text, nullable=False),  # feed or import
    Column("url", Text),
    Column("region", Text),  # null for national news
    Column("title", Text),
    Column("author", Text),
    Column("section", Text),
    Column("tags", Json, nullable=False),
    Column("content", Text, nullable=False),  # full or teaser
    Column("teaser_reason", Text),  # media, refused, robots, gone, ...
    Column("extractor", Text),  # publisher, generic, or fallback (generic, as the selectors missed)
    Column("label", Text),  # a person's topic: imported, or corrected on the page
    Column("published_at", Moment),
    Column("modified_at", Moment),
    Column("dated_at", Moment, nullable=False),  # published_at, or stored_at where that is unknown
    Column("stored_at", Moment, nullable=False),
    Column("fetched_at", Moment),
    Column("revision", Integer, nullable=False),  # counts changes to the title or text
    # The current results. Until this revision has them, analysed_at is null and queries leave it out.
    Column("analysed_at", Moment),
    Column("summary_method_id", Integer),
    Column("topic_method_id", Integer),
    Column("topic", Text),
    Column("confidence", Float),
    Column("story_id", Id),
    Column("listed_title", Text),  # its feed's new headline, until the page is read again
    Column("tone_method_id", Integer),
    Column("tone", Text),
    Column("tone_confidence", Float),
    Column("tone_label", Text),  # a copy of the correction in force, from `tone_corrections`
    Column("second_topic", Text, index=True),
    Column("dateline", Text),  # the place that opened a fetched article, before its text was cleaned
    Column("entities_method_id", Integer),
    Column("quotes_method_id", Integer),
    Index(None, "source", "id"),
    Index(None, "dated_at", "id"),
    sqlite_autoincrement=True,
)

# Separate from `articles`, so that scanning that table does not read the text.
bodies = Table(
    "bodies",
    metadata,
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("text", Text, nullable=False),
    Column("sentences", Json),  # only where an imported file gave the text already split
)

# The title and text that each correction replaced.
article_versions = Table(
    "article_versions",
    metadata,
    Column("id", Id, primary_key=True),
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("title", Text),
    Column("text", Text, nullable=False),
    Column("analysed", Boolean, nullable=False),  # whether results were made from it
    Column("replaced_at", Moment, nullable=False),
)

# A key outlives its article as a tombstone, so that the next poll does not bring a pruned article back.
article_keys = Table(
    "article_keys",
    metadata,
    Column("key", Text, primary_key=True),
    Column("article_id", Id, ForeignKey("articles.id", ondelete="SET NULL"), index=True),
    sqlite_with_rowid=False,
)

reference_summaries = Table(
    "reference_summaries",
    metadata,
    Column("article_id", Id, ForeignKey("articles.id", ondelete="CASCADE"), primary_key=True),
    Column("origin", Text, primary_key=True),  # imported, publisher or respondent
    Column("author", Text, primary_key=True),  # a respondent's name, or the reference's number in its file
    Column("text", Text),
    Column("picks", Json),  # sentence indices
    Column("created_at", Moment, nullable=False),
)
