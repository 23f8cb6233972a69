"""Telling from a listing alone which of its items were edited since the last poll."""

import zlib
from collections import Counter
from dataclasses import replace
from datetime import time

from scraper.listings.items import Item
from workers.ingestion.overflow import MIN_ITEMS


def with_real_modification_times(items: tuple[Item, ...]) -> tuple[Item, ...]:
    """Some sites stamp every item with the time of the request. Each poll would then fetch them all."""
    stamp, count = next(iter(Counter(item.modified_at for item in items).most_common(1)), (None, 0))
    if stamp is None or count < max(MIN_ITEMS, len(items) / 2):
        return items
    return tuple(replace(item, modified_at=None) if item.modified_at == stamp else item for item in items)


def version_of(item: Item) -> str:
    """A digest of what an edit would change. A `lastmod` that is only a date says too little."""
    modified = (
        item.modified_at.timestamp() if item.modified_at and item.modified_at.time() != time.min else ""
    )
    stated = f"{item.title}\n{item.day}\n{modified}"
    return f"{zlib.crc32(stated.encode()):x}"
