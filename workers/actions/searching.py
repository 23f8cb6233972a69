"""Finding and counting articles."""

from storage.archive import articles
from storage.database import identity
from storage.search import counts, facets, hits, resolving
from workers.actions.transactions import reading

search_articles = reading(hits.search)
load_hits = reading(hits.load_hits)
load_articles = reading(articles.load)
count_matches = reading(counts.count)
count_groups = reading(counts.count_by)
store_uuid = reading(identity.store_uuid)
filter_values = reading(facets.filter_values)
unquoted_names = reading(resolving.unquoted_names)
