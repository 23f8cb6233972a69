"""A respondent's sheet for one article, and saving or withdrawing their answer.

An answer belongs to one study. Each person's latest picks in an article are also saved as a reference
summary, which the SQL views and `ringkas evaluate stored` read across all studies.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, delete, select

from ringkas.errors import InputError, NotFoundError
from ringkas.messages import Message
from storage.archive import references
from storage.archive.references import Reference
from storage.database.connection import now
from storage.database.upsert import upsert
from storage.evaluation.picks import follow, quote, sentences_of
from storage.studies.articles import load_article
from storage.studies.corrections import chosen_topic, topic_choices
from storage.studies.names import RESPONDENT, respondent_name
from storage.studies.respondents import Respondent
from storage.studies.sets import id_of
from storage.tables.evaluation import studies, study_answers, study_articles, study_respondents

PICKS = 3


class TextChangedError(InputError):
    """The article was corrected while the respondent was reading it."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """The article as a respondent sees it, without any method's or other respondent's choices."""

    article_id: int
    title: str | None
    revision: int  # pass it to `save_picks`, which refuses picks made on an older text
    sentences: tuple[str, ...]  # a pick is an index into these
    wanted: int  # how many to pick
    topics: tuple[str, ...]  # to choose from
    picks: tuple[int, ...]  # the respondent's saved picks
    topic: str | None  # the respondent's saved topic
    outdated: tuple[str, ...]  # the sentences that they had picked, if a correction has changed one


def load_sheet(connection: Connection, respondent: Respondent, article_id: int) -> Sheet:
    """Raises NotFoundError for an article outside the respondent's study, whether or not it exists."""
    member = select(study_articles).filter_by(study_id=respondent.study_id, article_id=article_id)
    if not connection.execute(member).first():
        raise NotFoundError("article {article} is not in this study", article=article_id)
    article = load_article(connection, article_id)
    sentences = sentences_of(article)
    own = select(*study_answers.c["sentences", "topic"]).filter_by(
        respondent_id=respondent.id, article_id=article_id
    )
    picked, topic = connection.execute(own).first() or ([], None)
    picks = follow(picked, sentences)
    return Sheet(
        article_id,
        article.title,
        article.revision,
        tuple(sentences),
        min(PICKS, len(sentences)),
        tuple(topic_choices(connection, article_id)),
        tuple(picks or ()),
        topic,
        tuple(text for _, text in picked) if picks is None else (),
    )


def save_picks(
    connection: Connection,
    respondent: Respondent,
    article_id: int,
    picks: Sequence[int],
    revision: int,
    topic: str | None = None,
) -> None:
    """Save or replace an answer. The topic is the respondent's own, and never changes the article's label."""
    references.lock(connection, [article_id])
    sheet = load_sheet(connection, respondent, article_id)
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
    answer = {
        "sentences": quote(picks, sheet.sentences),
        "outdated": False,
        "topic": chosen_topic(topic, sheet.topics) if topic else None,
        "created_at": now(),
    }
    key = {"respondent_id": respondent.id, "article_id": article_id}
    upsert(connection, study_answers, [key | answer], update=tuple(answer))
    references.save(connection, [Reference(article_id, RESPONDENT, respondent.name, picks=picks)])


def withdraw_picks(connection: Connection, article_id: int, name: str, study: str | None = None) -> None:
    """Delete a person's answer in an article. `study` is needed if they answered it in several studies."""
    load_article(connection, article_id, lock=True)
    name, study_id = respondent_name(connection, name), study and id_of(connection, study)
    answers = connection.execute(
        select(study_answers, study_respondents.c.study_id, studies.c.name.label("study"))
        .select_from(study_answers.join(study_respondents).join(studies))
        .where(study_answers.c.article_id == article_id, study_respondents.c.name == name)
        .order_by(study_answers.c.created_at)
    ).all()
    withdrawn = [one for one in answers if not study or one.study_id == study_id]
    # Answers with the same time are copies of one pick, made before picks belonged to a study.
    if len({one.created_at for one in withdrawn}) > 1:
        names = ", ".join(one.study for one in withdrawn)
        raise InputError(f"{name} answered this article in several studies ({names}); name one with --study")
    connection.execute(
        delete(study_answers)
        .filter_by(article_id=article_id)
        .where(study_answers.c.respondent_id.in_([one.respondent_id for one in withdrawn]))
    )
    # The picks of a deleted study remain only as a reference, so there may be one with no answer.
    if (study and not withdrawn) or not references.remove(connection, article_id, RESPONDENT, name):
        raise NotFoundError("{respondent} has picked nothing in article {id}", respondent=name, id=article_id)
    if kept := [one for one in answers if one not in withdrawn]:
        references.save(connection, [Reference(article_id, RESPONDENT, name, quoted=kept[-1].sentences)])
