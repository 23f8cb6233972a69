"""Finds every link that stands for a number of articles, and counts the articles that it opens."""

import re

from lxml import html

_ARTICLES = re.compile(r"([\d,]+) (?:news )?articles?\b")


def _text(element):
    return " ".join(element.text_content().split())


def _number(digits):
    return int(digits.replace(",", ""))


def claimed(link):
    """The number that a reader takes a link to stand for, or None."""
    text = _text(link)
    if link.get("class") in {"rank", "cite", "name"} or link.get("href").startswith(
        ("#", "http", "/articles/")
    ):
        return None
    if found := re.fullmatch(r"([\d,]+) more in this story", text):
        return _number(found[1]) + 1
    if link.xpath("parent::text"):  # at the end of a report's bar
        return _number(text.split()[0])
    if link.xpath("title"):  # a chart's bar
        return _number(re.search(r": ([\d,]+)", text)[1])
    if figure := link.xpath("self::*[parent::*[@class='bars']][not(@class)]/following-sibling::*[2]"):
        return _number(_text(figure[0]))
    if link.xpath("@lang | parent::h3"):  # a headline or a name, which may hold any digits
        beside = link.xpath("parent::*[not(contains(@class, 'also'))]/following-sibling::p[@class='meta']/b")
        found = beside and _ARTICLES.fullmatch(_text(beside[0]))
    elif link.xpath("ancestor::form[@role='search'] | self::*[@class='removable']"):
        return None
    else:
        found = _ARTICLES.search(text) or re.fullmatch(r"(?:.*[^\d] )?([\d,]+)", text)
    return _number(found[1]) if found else None


def opened(client, address):
    """How many articles a page says it has. A page that only lists them is read to its end."""
    reply = client.get(address, follow_redirects=True)
    assert reply.status_code == 200, address
    page = html.fromstring(reply.text)
    if reply.url.path in ("/", "/report/articles"):
        stated = page.xpath("//section[@id='hits']/header/h2")
        if stated and not _ARTICLES.search(_text(stated[0])):  # the unfiltered front page states no total
            return sum(client.get("/api/counts?by=day").json()["groups"].values())
    elif reply.url.path.startswith(("/stories/", "/affairs/")):
        stated = page.xpath("//h1/preceding-sibling::p[@class='meta']/b")
    elif reply.url.path.startswith("/studies/"):
        stated = page.xpath("//h1/following-sibling::p[1]")
    else:
        further = sum(opened(client, link) for link in page.xpath("//a[@rel='next']/@href"))
        return len(page.find_class("card")) + further
    return _number(_ARTICLES.search(_text(stated[0]))[1]) if stated else 0


def numbered_links(client, path):
    """Each address on the page with the number shown for it."""
    reply = client.get(path, follow_redirects=True)
    assert reply.status_code == 200, path
    links = html.fromstring(reply.text).xpath("//main//a[@href]")
    return {(link.get("href"), number) for link in links if (number := claimed(link)) is not None}
