"""Check that a page is an article, and not an index, an error page, a notice or a preview."""

import re
from collections.abc import Sequence

from ringkas.messages import Message
from ringkas.text.frequencies import is_usually_capitalised
from scraper.extraction.overlap import (
    SAME_WORDS,
    content_words,
    headline_share,
    matches_headline,
    word_share,
)
from scraper.extraction.page import HtmlPage, fallback_body
from scraper.extraction.paragraphs import line_of, paragraphs_of
from scraper.extraction.prose import (
    addresses_reader,
    breaks_off,
    is_addressed_to_reader,
    is_short,
    prose_length,
)
from scraper.failures import FetchError, not_an_article
from scraper.urls import redacted

# The least prose, in characters, for a body found by a selector, on a page that declares itself an
# article, and on any other page.
MIN_SELECTED = 40
MIN_DECLARED = 100
MIN_UNDECLARED = 200
# The longest texts that are taken for a notice, for an article's opening, for its lead, and for a call to
# subscribe.
MAX_NOTICE = 3000
MAX_PREVIEW = 1500
MAX_LEAD = 600
MAX_INVITATION = 400
MAX_LEAD_PARAGRAPHS = 3
MIN_HEADLINE_SHARE = 0.3
MIN_TEASER_SHARE = 0.5
# Any two texts may share this many words, which says something only of a headline with several.
CHANCE_SHARE = 0.15
MIN_HEADLINE_WORDS = 5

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
_SUBSCRIBE = re.compile(
    r"langganan|\b(?:khusus|untuk|bagi) (?:pelanggan|member)\b"
    r"|(?:artikel|berita|konten|akses) premium|\blog ?in\b"
    r"|\bmasuk (?:atau|untuk)\b|subscri[bp]\w+|\bsign (?:in|up)",
    re.IGNORECASE,
)
_READ_ON = re.compile(
    r"\b(?:mem)?baca\b|selengkapnya|melanjutkan|(?:artikel|konten|berita) ini|akses penuh|\bread|\bcontinue",
    re.IGNORECASE,
)


def check_not_a_notice(page: HtmlPage, paragraphs: Sequence[str]) -> None:
    """Refuse a block, challenge or error page that was sent with status 200."""
    if page.metadata.claims_article:
        return
    check_not_blocked(page, paragraphs)
    if _ERROR_PAGE.match(title := page.metadata.first(["title"])):
        raise not_an_article(page.url, Message("its title is {title!r}", title=title))


def check_not_blocked(page: HtmlPage, paragraphs: Sequence[str]) -> None:
    title, text = page.metadata.first(["title"]), " ".join(paragraphs)
    if _BLOCK_PAGE.match(title) or (len(text) < 600 and _BLOCK_PAGE.search(f"{title} {text}")):
        site = redacted(page.url) if page.url else Message("The site")
        raise FetchError("refused", "{site} answered with a block or challenge page", site=site)


def missed_body(page: HtmlPage, selected: Sequence[str], title: str) -> list[str] | None:
    """The article, if a changed template has left the selector only its lead or a widget."""
    least = max(MIN_UNDECLARED, 3 * sum(map(len, selected)))
    whole = page.metadata.tree.body
    # Generic extraction is slow, so first check that the page holds much more text.
    if whole is None or prose_length(paragraphs_of(whole, page.selectors.remove)) < least:
        return None
    found = fallback_body(page, title)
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


def check_related(page: HtmlPage, text: str, headline: str, teaser: str, page_title: str) -> None:
    """Refuse a notice that stands in an article's place: it has little to do with the headline or teaser.

    Some true articles have little to do with their headline, so that alone is enough only if it is nothing.
    """
    paragraphs = text.split("\n\n")
    # Most articles are settled by their opening, which the teaser repeats.
    if (
        teaser
        and not is_short(paragraphs)
        and word_share(teaser, text[: 2 * len(teaser)]) >= MIN_TEASER_SHARE
    ):
        return
    speaks_to_reader = is_addressed_to_reader(paragraphs) and not addresses_reader(headline)
    if is_short(paragraphs) and (speaks_to_reader or (teaser and word_share(teaser, text) < SAME_WORDS)):
        text = text.replace(headline, "").replace(page_title, "")  # a notice may quote what it withholds
    teaser_share = word_share(teaser, text) if teaser else 0
    if teaser_share >= MIN_TEASER_SHARE or (share := headline_share(headline, text)) >= MIN_HEADLINE_SHARE:
        return
    contradicts_teaser = len(teaser) >= MIN_SELECTED and teaser_share < MIN_TEASER_SHARE / 2
    is_doubtful = len(text) <= MAX_NOTICE and (is_short(paragraphs) or speaks_to_reader or contradicts_teaser)
    shares_nothing = (
        share < CHANCE_SHARE
        and sum(map(str.isalpha, content_words(headline))) >= MIN_HEADLINE_WORDS
        and (len(text) <= MAX_PREVIEW or headline_share(page_title, text) < CHANCE_SHARE)
    )
    if is_doubtful or shares_nothing:
        raise _paywall(page) if any(map(_invites_to_subscribe, paragraphs)) else _unrelated(page)


def check_not_a_preview(page: HtmlPage, paragraphs: Sequence[str], text: str, headline: str) -> None:
    """Refuse the opening of an article whose rest is withheld. `text` is the paragraphs after cleaning."""
    is_brief = sum(map(len, paragraphs)) <= MAX_PREVIEW
    if page.metadata.is_free and not is_brief:
        return
    # An article about subscriptions uses the same words as an invitation.
    invites = not _SUBSCRIBE.search(headline) and any(map(_invites_to_subscribe, paragraphs[-3:]))
    cleaned = text.split("\n\n")
    if page.metadata.is_free:
        is_preview = breaks_off(cleaned) or _is_lead_before_notice(page, cleaned, headline)
    else:  # a metered site declares this too, and yet sends the whole text
        # Some hide the rest behind dummy text.
        is_dummy = len(cleaned) > 4 and not word_share(f"{headline} {cleaned[0]}", " ".join(cleaned[2:]))
        is_preview = is_brief or paragraphs[-1].endswith(("..", "…")) or is_dummy
    if invites or is_preview:
        raise _paywall(page)


def _is_lead_before_notice(page: HtmlPage, paragraphs: Sequence[str], headline: str) -> bool:
    """Whether a few sentences of news are followed by a word to the reader, or by a box for subscribers."""
    lead = list(paragraphs)
    while lead[1:] and (addresses_reader(lead[-1]) or _SUBSCRIBE.search(lead[-1])):
        lead.pop()
    opening, rest = " ".join(lead), " ".join(paragraphs[len(lead) :])
    if (
        len(opening) > MAX_LEAD
        or len(rest) > MAX_INVITATION
        or len(lead) > MAX_LEAD_PARAGRAPHS
        or addresses_reader(f"{headline} {opening}")
        or any(word in rest for word in headline.split() if is_usually_capitalised(word))
    ):
        return False
    if rest:
        return max(word_share(rest, opening), headline_share(headline, rest)) < CHANCE_SHARE
    boxes = page.metadata.tree.css("div[class*=paywall], div[id*=paywall]")
    return any(_invites_to_subscribe(line_of(box)) for box in boxes)


def check_later_page(page: HtmlPage, paragraphs: Sequence[str], headline: str) -> None:
    """A later page may stray far from the headline, so only one that is all notice is refused."""
    text = " ".join(paragraphs)
    if len(text) < MAX_PREVIEW and is_addressed_to_reader(paragraphs):
        if any(map(_invites_to_subscribe, paragraphs)):
            raise _paywall(page)
        if _ERROR_PAGE.search(text) and headline_share(headline, text) < MIN_HEADLINE_SHARE:
            raise _unrelated(page)


def _invites_to_subscribe(paragraph: str) -> bool:
    if len(paragraph) > MAX_INVITATION or paragraph.startswith(('"', "“")):
        return False
    return bool(_SUBSCRIBE.search(paragraph) and _READ_ON.search(paragraph))


def _unrelated(page: HtmlPage) -> FetchError:
    return not_an_article(page.url, Message("its text has nothing to do with its headline"))


def _paywall(page: HtmlPage) -> FetchError:
    name = redacted(page.url) if page.url else Message("The page")
    return FetchError("paywall", "{page} shows its whole text only to subscribers", page=name)
