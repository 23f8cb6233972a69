"""What is known about a publisher, as data. Each TOML file in this folder is a built-in one."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import tzinfo
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ringkas.errors import InputError
from scraper.parsing.selectors import Selectors, read_selectors
from scraper.parsing.times import read_zone


@dataclass(frozen=True)
class Publisher:
    """The keys of a publisher's file; docs/follow/publishers.md describes them."""

    name: str
    domain: str
    feeds: tuple[str, ...] = ()
    sitemaps: tuple[str, ...] = ()
    indexes: tuple[str, ...] = ()
    regional_feeds: tuple[str, ...] = ()
    regional_sitemaps: tuple[str, ...] = ()
    regional_indexes: tuple[str, ...] = ()
    national_hosts: tuple[str, ...] = ()
    id_paths: tuple[re.Pattern[str], ...] = ()
    id_meta: str | None = None
    all_pages: str | None = None
    section_path: re.Pattern[str] | None = None
    selectors: Selectors = field(default_factory=Selectors)
    zones: tuple[tuple[str, tzinfo], ...] = ()

    @property
    def has_regions(self) -> bool:
        return bool(self.regional_feeds or self.regional_sitemaps or self.regional_indexes)

    def owns(self, host: str) -> bool:
        return f".{host}".endswith(f".{self.domain}")

    def region(self, host: str) -> str | None:
        """The region that a bare host stands for. None for the national site and for other people's hosts."""
        label = host.removesuffix(f".{self.domain}")
        return None if label == host or {label, "*"} & set(self.national_hosts) else label

    def section(self, path: str) -> str | None:
        found = self.section_path and self.section_path.fullmatch(path)
        return found[1] if found else None


@cache
def built_in() -> Mapping[str, Publisher]:
    return {path.stem: read_publisher(path) for path in sorted(Path(__file__).parent.glob("*.toml"))}


@lru_cache(maxsize=1024)
def publisher_at(host: str) -> Publisher | None:
    return next((publisher for publisher in built_in().values() if publisher.owns(host)), None)


def load_publisher(name: str) -> Publisher:
    """A built-in publisher by its name, or the operator's own by the path of its file."""
    if name.endswith(".toml"):
        return read_publisher(Path(name).expanduser())
    if name.lower() not in built_in():
        raise InputError(f"Unknown publisher {name!r}. Use {', '.join(built_in())}, or a .toml file's path.")
    return built_in()[name.lower()]


def read_publisher(path: Path) -> Publisher:
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        if "domain" not in table:
            raise InputError("domain is missing")
        return Publisher(path.stem, **{key: _read_value(key, value) for key, value in table.items()})
    except (OSError, ValueError) as error:
        raise InputError(f"Publisher file {path}: {error}") from error


def _read_value(key: str, value: Any) -> Any:
    keys = [known.name for known in fields(Publisher)][1:]
    match key, value:
        case "domain" | "id_meta", str():
            return value.lower()
        case "all_pages", str():
            return value
        case "section_path", str():
            return _pattern(value)
        case "id_paths", _:
            return tuple(map(_pattern, _strings(key, value)))
        case "selectors", dict():
            return read_selectors(value)
        case "zones", dict():
            return tuple((region, read_zone(zone)) for zone in value for region in _strings(key, value[zone]))
        case "domain" | "id_meta" | "all_pages" | "section_path" | "selectors" | "zones", _:
            raise InputError(f"{key} cannot be {value!r}")
    if key not in keys:
        raise InputError(f"unknown key {key!r}; the keys are {', '.join(keys)}")
    return _strings(key, value)


def _strings(key: str, value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(entry, str) for entry in value):
        raise InputError(f"{key} must be a list of strings")
    return tuple(value)


def _pattern(text: str) -> re.Pattern[str]:
    try:
        pattern = re.compile(text)
    except re.error as error:
        raise InputError(f"{text!r} is not a regular expression: {error}") from error
    if not pattern.groups:
        raise InputError(f"{text!r} needs a group in parentheses")
    return pattern
