"""What a file's row changes in an article that is already stored."""

from dataclasses import replace

from storage.archive.articles import Article
from storage.evaluation.picks import sentences_of
from workers.imports.conversion import UNKNOWN_SOURCE

_DETAILS = ("url", "title", "region", "author", "section", "tags", "published_at", "modified_at")


def has_same_text(stored: Article, incoming: Article) -> bool:
    """A study's export gives the article's cleaned sentences in place of its text."""
    if incoming.text == stored.text or incoming.text.split() == stored.text.split():
        return True
    return bool(incoming.sentences) and list(incoming.sentences or ()) == sentences_of(stored)


def contradicts(stored: Article, incoming: Article) -> bool:
    """A fetched article may be worded a little differently from a file's copy; two files' rows may not."""
    if _is_from_portal(stored) or incoming.content != stored.content:
        return False
    return not has_same_text(stored, incoming)


def mend(stored: Article, incoming: Article, *, source_stated: bool) -> Article:
    """An imported article takes whatever the row states. A fetched one only gains what it lacks."""
    changes = {name: value for name in _DETAILS if (value := getattr(incoming, name))}
    from_portal, completes = _is_from_portal(stored), (stored.content, incoming.content) == ("teaser", "full")
    if from_portal:
        changes = {name: value for name, value in changes.items() if not getattr(stored, name)}
    elif source_stated or stored.source == UNKNOWN_SOURCE:
        changes["source"] = incoming.source
    if completes or contradicts(stored, incoming):
        changes |= {
            name: getattr(incoming, name) for name in ("text", "sentences", "content", "teaser_reason")
        }
        changes |= {"title": incoming.title or stored.title, "extractor": None}
    return replace(stored, **changes)


def _is_from_portal(article: Article) -> bool:
    return article.origin != "import" or article.fetched_at is not None
