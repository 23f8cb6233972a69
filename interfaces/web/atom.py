"""Summaries as an Atom feed (RFC 4287)."""

import re
from collections.abc import Sequence
from uuid import uuid5
from xml.etree.ElementTree import Element, SubElement, tostring

from fastapi import Request, Response

from ringkas.topics.taxonomy import display_name
from storage.database.connection import now
from storage.search.hits import Hit
from workers.actions.searching import store_uuid
from workers.display.hyperlinks import web_link

_NOT_XML = re.compile("[^\t\n\r\x20-\ud7ff\ue000-\ufffd\U00010000-\U0010ffff]")


class AtomResponse(Response):
    media_type = "application/atom+xml"


def atom_feed(request: Request, title: str, page: str, hits: Sequence[Hit], *, folded: bool) -> AtomResponse:
    """`page` is the path of the web page with the same articles.

    Ids are made from the store's UUID and a path, so they stay the same under any host name or port.
    """
    base, store = str(request.base_url).rstrip("/"), store_uuid(request.app.state.live.context)
    feed = Element("feed", {"xmlns": "http://www.w3.org/2005/Atom", "xml:lang": "id"})
    _add(feed, "id", uuid5(store, page).urn)
    _add(feed, "title", title)
    _add(feed, "updated", max((hit.dated_at for hit in hits), default=now()).isoformat())
    _add(feed, "link", rel="self", href=str(request.url))
    _add(feed, "link", rel="alternate", href=base + page)
    for hit in hits:
        own_page = f"{base}/articles/{hit.id}"
        # A folded entry takes its story's id, so a later article of that story is not shown as new.
        path = f"/stories/{hit.story_id}" if folded and hit.story_id else f"/articles/{hit.id}"
        entry = _add(feed, "entry")
        _add(entry, "id", uuid5(store, path).urn)
        _add(entry, "title", (hit.title or hit.summary[:100]) + " [teaser]" * (hit.content == "teaser"))
        _add(entry, "link", rel="alternate", href=web_link(hit.url) or own_page)
        _add(entry, "link", rel="related", href=own_page)
        _add(entry, "updated", hit.dated_at.isoformat())
        if hit.published_at:
            _add(entry, "published", hit.published_at.isoformat())
        _add(_add(entry, "author"), "name", hit.source)
        for topic in filter(None, (hit.shown_topic, hit.second_topic)):
            _add(entry, "category", term=topic, label=display_name(topic, "id"))
        _add(entry, "summary", hit.summary, type="text")
    return AtomResponse(tostring(feed, "utf-8", xml_declaration=True))


def _add(parent: Element, tag: str, text: str = "", **attributes: str) -> Element:
    element = SubElement(parent, tag, {name: _NOT_XML.sub("", value) for name, value in attributes.items()})
    element.text = _NOT_XML.sub("", text)
    return element
