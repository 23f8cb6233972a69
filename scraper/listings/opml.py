"""Subscription lists, as feed readers export them."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from ringkas.errors import InputError
from scraper.parsing import loose_xml
from scraper.parsing.text import plain_text
from scraper.urls import bare_host, web_url

MAX_OPML_BYTES = 10_000_000


class Subscription(NamedTuple):
    name: str
    url: str


def read_opml(path: Path) -> list[Subscription]:
    """Each http(s) feed in the file once, from folders at any depth. A nameless one is named by its host."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_OPML_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}") from error
    if len(data) > MAX_OPML_BYTES:
        raise InputError(f"{path} is larger than {MAX_OPML_BYTES:,} bytes, the limit for an OPML file")
    text = loose_xml.decode(data)
    if "<opml" not in text:
        raise InputError(f"{path} is not an OPML file. Export one from your feed reader.")
    found: dict[str, Subscription] = {}
    for piece in loose_xml.repair(text, "outline", "outline").split("<outline")[1:]:
        outline = loose_xml.parse(f"<outline{piece}")
        values = {} if outline is None else {name.lower(): value for name, value in outline.items()}
        link = values.get("xmlurl", "").replace("feed://", "http://", 1)
        if url := web_url(link.removeprefix("feed:")):
            name = plain_text(values.get("title") or values.get("text") or "") or bare_host(urlsplit(url))
            found.setdefault(url, Subscription(name, url))
    if not found:
        raise InputError(f"{path} lists no http or https feed")
    return list(found.values())
