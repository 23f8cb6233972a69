"""A respondent's choice of an article's best sentences, which is stored as a reference."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select

from ringkas.errors import InputError, NotFoundError
from ringkas.messages import Message
from storage.archive import articles, references
from storage.archive.articles import Article
from storage.archive.references import Reference
from storage.evaluation.picks import follow, sentences_of
from storage.filters import LARGEST_ID
from storage.studies.names import RESPONDENT, respondent_name
from storage.tables.evaluation import picked_sentences

PICKS = 3


class TextChangedError(InputError):
    """The article was corrected while the respondent was reading it."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The article as a respondent sees it, without any method's or other respondent's choices."""

    article_id: int
    respondent: str
    title: str | None
    source: str
    revision: int  # to be given back with the picks
    sentences: tuple[str, ...]  # a pick is an index into these
    wanted: int  # how many to pick
    picks: tuple[int, ...]  # what this respondent has chosen so far
    outdated: tuple[str, ...]  # their earlier choice, if a correction has changed one of those sentences


def load_sheet(connection: Connection, article_id: int, respondent: str) -> Sheet:
    """For any whole article, in a study or not."""
    article, respondent = load_article(connection, article_id), respondent_name(connection, respondent)
    if article.content != "full":
        raise InputError(
            "only a teaser of article {id} is stored; sentences are picked in whole ones", id=article_id
        )
    sentences = sentences_of(article)
    own = select(picked_sentences.c.sentences).filter_by(
        article_id=article_id, origin=RESPONDENT, author=respondent
    )
    picked = connection.scalar(own) or []
    picks = follow(picked, sentences)
    return Sheet(
        article_id,
        respondent,
        article.title,
        article.source,
        article.revision,
        tuple(sentences),
        min(PICKS, len(sentences)),
        tuple(picks or ()),
        tuple(text for _, text in picked) if picks is None else (),
    )


def save_picks(
    connection: Connection, article_id: int, respondent: str, picks: Sequence[int], revision: int
) -> None:
    """Store or change a choice made on the sheet of that `revision`, and score the summaries against it."""
    load_article(connection, article_id, lock=True)
    sheet = load_sheet(connection, article_id, respondent)
    if revision != sheet.revision:
        raise TextChangedError(
            Message("the article was corrected while you read it; pick again from its new text")
        )
    last = len(sheet.sentences) - 1
    if strays := [pick for pick in picks if not 0 <= pick <= last]:
        raise InputError(
            "there is no sentence {strays}; this article's are numbered 0 to {last}",
            strays=strays[0],
            last=last,
        )
    if not picks or not len(picks) == len(set(picks)) == sheet.wanted:
        raise InputError("pick exactly {wanted} of the sentences, each once", wanted=sheet.wanted)
    references.save(connection, [Reference(article_id, RESPONDENT, sheet.respondent, picks=picks)])


def withdraw_picks(connection: Connection, article_id: int, respondent: str) -> None:
    load_article(connection, article_id)
    respondent = respondent_name(connection, respondent)
    if not references.remove(connection, article_id, RESPONDENT, respondent):
        raise NotFoundError(
            "{respondent} has picked nothing in article {id}", respondent=respondent, id=article_id
        )


def load_article(connection: Connection, article_id: int, *, lock: bool = False) -> Article:
    ids = [article_id] if 0 < article_id <= LARGEST_ID else []
    if lock:
        references.lock(connection, ids)
    if not (found := articles.load(connection, ids)):
        raise NotFoundError("there is no article {id}; it may have been pruned", id=article_id)
    return found[article_id]
