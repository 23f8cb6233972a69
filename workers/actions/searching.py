"""Finding and counting articles."""

from storage.archive import articles
from storage.database import identity
from storage.search import counts, facets
from storage.search.hits import search
from workers.actions.transactions import reading

search_articles = reading(search)
load_articles = reading(articles.load)
count_matches = reading(counts.count)
count_groups = reading(counts.count_by)
store_uuid = reading(identity.store_uuid)
filter_values = reading(facets.filter_values)
