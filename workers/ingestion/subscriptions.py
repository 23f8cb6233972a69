"""Adding an OPML file's feeds to the settings file, which keeps its comments and layout."""

from itertools import chain, count
from pathlib import Path

import tomlkit
from tomlkit.items import AoT

from ringkas.atomic import replacing
from scraper.listings.opml import read_opml
from scraper.publishers import built_in
from workers.ingestion.sources import build_sources
from workers.settings.base import settings_file
from workers.settings.loading import parse_settings, read_settings_text
from workers.settings.sources import DEFAULT_SOURCES


def add_subscriptions(opml: Path) -> int:
    """Each feed that is not followed yet becomes a source. Returns how many did."""
    text = read_settings_text() if settings_file().exists() else ""
    followed = build_sources(parse_settings(text))
    urls = {url for source in followed.values() for url in source.feeds + source.sitemaps}
    new = [subscription for subscription in read_opml(opml) if subscription.url not in urls]
    if not new:
        return 0

    document = tomlkit.parse(text)
    entries = document.get("sources")
    if not isinstance(entries, AoT):
        # Any list replaces the default sources, so those have to be written out to stay.
        present = DEFAULT_SOURCES if entries is None else document.pop("sources").unwrap()
        document["sources"] = tomlkit.aot()
        entries = document["sources"]
        entries.extend(map(dict, present))
    taken = {name.lower() for name in chain(followed, built_in())}  # a publisher's name would bring its rules
    for subscription in new:
        names = (subscription.name[:90] + (f" {number}" if number > 1 else "") for number in count(1))
        name = next(name for name in names if name.lower() not in taken)
        taken.add(name.lower())
        entries.append({"name": name, "feeds": [subscription.url]})

    text = tomlkit.dumps(document)
    build_sources(parse_settings(text))  # never leave the operator with settings that do not load
    with replacing(settings_file()) as partial:
        partial.write_text(text, encoding="utf-8")
    return len(new)
