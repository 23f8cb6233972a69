"""A source: the listings to follow, and how to ask for and read what they link to."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, tzinfo
from functools import cached_property
from urllib.parse import SplitResult, urlsplit

from ringkas.errors import InputError
from scraper.parsing.selectors import Selectors, read_selectors
from scraper.parsing.times import ZONES, read_zone
from scraper.parsing.url_templates import check_template, fill_template
from scraper.publishers import Publisher, built_in, load_publisher, publisher_at
from scraper.urls import bare_host, redacted, web_url

_REGION = re.compile(r"[a-z0-9]+(?:-[a-z0-9]+)*")
_HEADER_NAME = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)


@dataclass(frozen=True)
class Source:
    name: str
    feeds: tuple[str, ...] = ()
    sitemaps: tuple[str, ...] = ()
    publisher: Publisher | None = None
    selectors: Selectors = field(default_factory=Selectors)
    user_agent: str | None = None
    headers: tuple[tuple[str, str], ...] = field(default=(), repr=False)  # they may hold a secret
    delay_seconds: float = 2.0
    zone: tzinfo | None = None
    indexes: tuple[str, ...] = ()  # templates, as in parsing/url_templates.py

    @property
    def polled(self) -> tuple[str, ...]:
        """The listings that are read for new articles. Indexes only stand in for missing feeds."""
        return self.feeds + self.sitemaps + (() if self.feeds or self.sitemaps else self.indexes)

    @cached_property
    def addresses(self) -> tuple[SplitResult, ...]:
        """The addresses that the operator named."""
        return tuple(map(urlsplit, self.feeds + self.sitemaps + self.indexes))

    @cached_property
    def trusted_hosts(self) -> frozenset[str]:
        """The hosts that may be reached even at a private address."""
        return frozenset(address.hostname or "" for address in self.addresses)

    @cached_property
    def bare_hosts(self) -> frozenset[str]:
        return frozenset(map(bare_host, self.addresses))

    def publisher_of(self, host: str) -> Publisher | None:
        """The publisher whose rules apply on this bare host."""
        return self.publisher or publisher_at(host)

    def zone_of(self, host: str) -> tzinfo:
        """The time zone to assume on this bare host for a time that names none."""
        if self.zone:
            return self.zone
        publisher = self.publisher_of(host)
        zone = publisher and dict(publisher.zones).get(publisher.region(host) or "")
        return zone or ZONES["WIB"]

    def headers_for(self, target: SplitResult) -> tuple[tuple[str, str], ...]:
        """The operator's headers, sent only to the source's own hosts, over http only if its feeds are."""
        if not self.headers:
            return ()
        host = bare_host(target)
        publisher = self.publisher_of(host)
        related = publisher and publisher.owns(host) and any(map(publisher.owns, self.bare_hosts))
        exposed = target.scheme == "http" and all(address.scheme == "https" for address in self.addresses)
        return self.headers if (host in self.bare_hosts or related) and not exposed else ()


def build_source(
    name: str,
    *,
    feeds: Sequence[str] | None = None,
    sitemaps: Sequence[str] | None = None,
    indexes: Sequence[str] | None = None,
    regions: Sequence[str] = (),
    publisher: str | None = None,
    selectors: Mapping[str, str | Sequence[str]] | None = None,
    user_agent: str | None = None,
    headers: Mapping[str, str] | None = None,
    delay_seconds: float = 2.0,
    zone: str | tzinfo | None = None,
) -> Source:
    """A checked source from its settings. `publisher` is a built-in one's name or a TOML file's path."""
    try:
        rules = load_publisher(publisher) if publisher else built_in().get(name.lower())
        feeds, sitemaps, indexes = _listings(rules, feeds, sitemaps, indexes, regions)
        own_selectors = read_selectors(selectors or {})
        for index in indexes:
            known = rules or publisher_at(bare_host(urlsplit(index)))
            if not own_selectors.links and not (known and known.id_paths):
                raise InputError("indexes need a `links` selector, or a publisher with id_paths")
        if not 0 <= delay_seconds < math.inf:
            raise InputError("delay_seconds must be zero or more")
        for header, value in [*(headers or {}).items(), ("User-Agent", user_agent or "")]:
            if not (_HEADER_NAME.fullmatch(header) and value.isascii() and value.isprintable()):
                raise InputError(f"the header {header!r} must be one line of ASCII")
        return Source(
            name=name,
            feeds=feeds,
            sitemaps=sitemaps,
            indexes=indexes,
            publisher=rules,
            selectors=own_selectors,
            user_agent=user_agent or None,
            headers=tuple(sorted((headers or {}).items())),
            delay_seconds=delay_seconds,
            zone=read_zone(zone) if isinstance(zone, str) else zone,
        )
    except InputError as error:
        raise InputError(f"Source {name!r}: {error}") from error


def _listings(
    publisher: Publisher | None,
    feeds: Sequence[str] | None,
    sitemaps: Sequence[str] | None,
    indexes: Sequence[str] | None,
    regions: Sequence[str],
) -> tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]:
    """Giving any of the three lists replaces all of the publisher's."""
    if publisher and feeds is None and sitemaps is None and indexes is None:
        feeds, sitemaps, indexes = publisher.feeds, publisher.sitemaps, publisher.indexes
    feeds, sitemaps, indexes = list(feeds or ()), list(sitemaps or ()), list(indexes or ())
    for region in map(str.lower, regions):
        if not publisher or not publisher.has_regions:
            names = ", ".join(name for name, known in built_in().items() if known.has_regions)
            raise InputError(f"regions need a publisher that has them: {names}")
        if not _REGION.fullmatch(region):
            raise InputError(f"a region is the first word of its host, such as 'jatim', not {region!r}")
        feeds += [url.replace("{region}", region) for url in publisher.regional_feeds]
        sitemaps += [url.replace("{region}", region) for url in publisher.regional_sitemaps]
        indexes += [url.replace("{region}", region) for url in publisher.regional_indexes]
    if not feeds and not sitemaps and not indexes:
        raise InputError(f"give it feeds or sitemaps or indexes, or a built-in name: {', '.join(built_in())}")
    return (
        tuple(dict.fromkeys(map(_checked, feeds))),
        tuple(dict.fromkeys(map(_checked, sitemaps))),
        tuple(dict.fromkeys(map(_checked_index, indexes))),
    )


def _checked_index(template: str) -> str:
    check_template(template)
    _checked(fill_template(template, date.max))
    return template.strip()


def _checked(link: str) -> str:
    if re.match(r"[^/]*//[^/?#]*@", link):
        raise InputError("a URL cannot hold a user name or password; set an Authorization header instead")
    url = web_url(link)
    if url is None:
        raise InputError(f"{redacted(link)!r} is not an http or https URL")
    return url
