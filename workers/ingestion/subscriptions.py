"""Add built-in publishers or an OPML file's feeds to the settings file, keeping its comments and layout."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from pathlib import Path

import tomlkit
from tomlkit.items import AoT

from ringkas.atomic import replacing
from ringkas.errors import InputError
from scraper.listings.opml import read_opml
from scraper.publishers import built_in
from scraper.sources import Source
from workers.ingestion.sources import build_sources
from workers.settings.base import settings_file
from workers.settings.loading import parse_settings, read_settings_text
from workers.settings.sources import DEFAULT_SOURCES


def add_subscriptions(opml: Path) -> int:
    """Each feed that is not followed yet becomes a source. Returns how many did."""
    text = _settings_text()
    followed = build_sources(parse_settings(text))
    urls = {url for source in followed.values() for url in source.feeds + source.sitemaps}
    taken = {name.lower() for name in chain(followed, built_in())}  # a publisher's name would bring its rules
    new: list[dict[str, object]] = []
    for subscription in read_opml(opml):
        if subscription.url not in urls:
            names = (subscription.name[:90] + (f" {number}" if number > 1 else "") for number in count(1))
            name = next(name for name in names if name.lower() not in taken)
            taken.add(name.lower())
            new.append({"name": name, "feeds": [subscription.url]})
    _append_sources(text, new)
    return len(new)


def add_publishers(names: Iterable[str]) -> list[str]:
    """Follow built-in publishers, named as in "kompas" or "CNN Indonesia". Returns those that were off."""
    wanted = dict.fromkeys(name.lower().replace(" ", "") for name in names)
    if unknown := [name for name in wanted if name not in built_in()]:
        raise InputError(f"Unknown publisher {unknown[0]!r}. Use {', '.join(built_in())}.")
    text = _settings_text()
    off = unfollowed_publishers(build_sources(parse_settings(text)))
    new = [name for name in wanted if name in off]
    _append_sources(text, [{"name": name} for name in new])
    return new


def unfollowed_publishers(sources: Mapping[str, Source]) -> list[str]:
    used = {name.lower() for name in sources} | {
        one.publisher.name for one in sources.values() if one.publisher
    }
    return [name for name in built_in() if name not in used]


def _settings_text() -> str:
    return read_settings_text() if settings_file().exists() else ""


def _append_sources(text: str, new: Sequence[Mapping[str, object]]) -> None:
    if not new:
        return
    document = tomlkit.parse(text)
    entries = document.get("sources")
    if not isinstance(entries, AoT):
        # Any list replaces the default sources, so those have to be written out to stay.
        present = DEFAULT_SOURCES if entries is None else document.pop("sources").unwrap()
        document["sources"] = tomlkit.aot()
        entries = document["sources"]
        entries.extend(map(dict, present))
    entries.extend(map(dict, new))
    text = tomlkit.dumps(document)
    build_sources(parse_settings(text))  # never leave the operator with settings that do not load
    with replacing(settings_file()) as partial:
        partial.write_text(text, encoding="utf-8")
