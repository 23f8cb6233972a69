"""Check that a page is an article, and not an index, an error or a block page."""

import re
from collections.abc import Sequence

from ringkas.messages import Message
from scraper.extraction.generic import prose_length
from scraper.extraction.page import HtmlPage, fallback_body
from scraper.extraction.paragraphs import paragraphs_of
from scraper.failures import FetchError, not_an_article
from scraper.urls import redacted

# The least prose, in characters, for a body found by a selector, on a page that declares itself an
# article, and on any other page.
MIN_SELECTED = 40
MIN_DECLARED = 100
MIN_UNDECLARED = 200
# A selected body shorter than this may be only the lead, or a widget.
MIN_TRUSTED = 300

_BLOCK_PAGE = re.compile(
    r"just a moment|attention required|access (?:is )?denied|security check|403 forbidden|captcha"
    r"|(?:request|been|access) (?:was )?(?:blocked|rejected)|enable javascript and cookies"
    r"|checking your browser|are you a (?:robot|human)|verify (?:that )?you are (?:a )?human"
    r"|akses (?:anda )?(?:ditolak|diblokir|dibatasi)|tunggu sebentar|bukan robot|verifikasi keamanan",
    re.IGNORECASE,
)
_ERROR_PAGE = re.compile(
    r"(?:error )?404\b|(?:page )?not found|(?:halaman|artikel|berita) (?:yang anda cari )?tidak ditemukan"
    r"|(?:indeks|arsip)(?: berita)?\s*(?:$|[-|–:])|(?:situs )?(?:sedang )?dalam (?:perbaikan|pemeliharaan)",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W_]{3,}")


def check_not_a_notice(page: HtmlPage, paragraphs: Sequence[str]) -> None:
    """Refuse a block, challenge or error page that was sent with status 200."""
    if page.metadata.claims_article:
        return
    title, text = page.metadata.first(["title"]), " ".join(paragraphs)
    if _BLOCK_PAGE.match(title) or (len(text) < 600 and _BLOCK_PAGE.search(f"{title} {text}")):
        site = redacted(page.url) if page.url else Message("The site")
        raise FetchError("refused", "{site} answered with a block or challenge page", site=site)
    if _ERROR_PAGE.match(title):
        raise not_an_article(page.url, Message("its title is {title!r}", title=title))


def is_short(paragraphs: Sequence[str]) -> bool:
    return sum(map(len, paragraphs)) < MIN_TRUSTED


def missed_body(page: HtmlPage, selected: Sequence[str], title: str) -> list[str] | None:
    """The article, if a changed template has left the selector only its lead or a widget."""
    least = max(MIN_UNDECLARED, 3 * sum(map(len, selected)))
    whole = page.metadata.tree.body
    # Generic extraction is slow, so first see whether the page has that much more to give.
    if whole is None or prose_length(paragraphs_of(whole, page.selectors.remove)) < least:
        return None
    found = fallback_body(page)
    if prose_length(found) < least or not matches_headline(title, " ".join(found), 0.5):
        return None
    is_lead = (
        prose_length(selected)
        and selected[-1] not in found
        and matches_headline(title, " ".join(selected), 0.5)
    )
    return [*selected, *found] if is_lead else found


def check_body(page: HtmlPage, text: str, selected: bool) -> None:
    paragraphs = text.split("\n\n")
    if selected:
        # Match results and schedules have no sentences, so length alone is enough.
        enough = len(text) >= MIN_UNDECLARED or prose_length(paragraphs) >= MIN_SELECTED
    else:
        least = MIN_DECLARED if page.metadata.claims_article else MIN_UNDECLARED
        enough = prose_length(paragraphs) >= max(least, len(text) / 4)
    if not enough:
        raise not_an_article(page.url, Message("it has no running text, as on an index page"))


def matches_headline(headline: str, text: str, share: float) -> bool:
    """Whether at least that share of the headline's words are in the text."""
    words = set(_WORD.findall(headline.lower()))
    return len(words.intersection(_WORD.findall(text.lower()))) >= share * len(words)
