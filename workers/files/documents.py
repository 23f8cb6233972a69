"""Files that hold one article: plain text and saved pages."""

import codecs
import io
import re
from typing import IO

from ringkas.errors import InputError
from ringkas.text.stopwords import STOPWORDS
from workers.files.limits import MAX_CELL, MAX_PAGE, check_analysable, storable_text
from workers.files.records import Record
from workers.files.streams import BYTE_ORDER_MARK, UTF8, check_decoded, decoding
from workers.files.values import as_link, without_markup

PAGE_KINDS = ("html", "htm", "xhtml")

_MARKUP = re.compile(rb"\s*<(?:!doctype html|html|head|body|article|!--|\?xml)[\s>]", re.IGNORECASE)
_HEADLINE_MARK = re.compile(r"(?:#+ |(?:judul|title) ?:)\s*", re.IGNORECASE)
_SENTENCE_END = re.compile(r"""[.!?]["'”’)]?$""")
_HEADLINE_WORDS = 25
_WRAPPED_LINE = 120


def read_document(
    file: str, stream: IO[bytes], encoding: str = UTF8, *, page: bool = False, title: str | None = None
) -> Record:
    """The article in a text or a saved page. With a `title`, a text's first line is not taken for one."""
    data = stream.read(MAX_PAGE + 1)
    if len(data) > MAX_PAGE:
        raise InputError(f"it is larger than {MAX_PAGE:,} bytes")
    page = page or bool(_MARKUP.match(data.removeprefix(codecs.BOM_UTF8)))
    if page and encoding == UTF8:
        return _from_page(file, data, title)  # it declares its own encoding
    with decoding(io.BytesIO(data), encoding) as decoded:
        text = decoded.read().removeprefix(BYTE_ORDER_MARK)
    check_decoded(text, encoding)
    if page:
        return _from_page(file, text, title)
    if len(text) > MAX_CELL:
        raise InputError(f"the text is longer than {MAX_CELL:,} characters")
    text = without_markup(storable_text(text)).replace("\xa0", " ")
    text = "\n".join(line.rstrip() for line in text.splitlines()).strip()
    if not any(map(str.isalnum, text)):
        raise InputError("there is no text in it")
    if all(map(as_link, text.split())):
        raise InputError("it holds only links; to store their articles, use `xargs ringkas import < FILE`")
    headline, body = _split_headline(text)
    record = Record(file, 1, title or headline, text if title and title != headline else body)
    check_analysable(record.text, record.title)
    return record


def _split_headline(text: str) -> tuple[str | None, str]:
    first, _, rest = text.partition("\n")
    if not (body := rest.strip()):
        return None, text
    if mark := _HEADLINE_MARK.match(first):
        return first[mark.end() :] or None, body
    if len(first.split()) > _HEADLINE_WORDS or first.rstrip("\"'”’)").endswith((".", ",", ";", ":")):
        return None, text
    if not rest.startswith("\n"):
        # With no empty line under it, it may be the start of a wrapped paragraph.
        second = body.partition("\n")[0]
        whole = len(second) > _WRAPPED_LINE or _SENTENCE_END.search(second)
        runs_on = second[0].islower() or first.split()[-1] in STOPWORDS
        if runs_on or not whole or ". " in first or _SENTENCE_END.search(first):
            return None, text
    return " ".join(first.split()), body


def _from_page(file: str, html: str | bytes, title: str | None) -> Record:
    from scraper.articles import extract_article
    from scraper.failures import FetchError

    try:
        article = extract_article(html)
    except FetchError as error:
        raise InputError(str(error)) from error

    def safe(text: str | None) -> str | None:
        return storable_text(text) if text else None

    return Record(
        file,
        1,
        title or safe(article.title),
        storable_text(article.text),
        url=as_link(article.url),
        published_at=article.published_at,
        modified_at=article.modified_at,
        section=safe(article.section),
        author=safe(article.author),
        tags=tuple(map(storable_text, article.tags)),
        content="full" if article.whole else "teaser",
        references=(storable_text(article.reference),) if article.reference else (),
    )
