"""The names of studies and of respondents."""

import unicodedata
from collections.abc import Iterable

from sqlalchemy import Connection, select, union

from ringkas.errors import InputError
from ringkas.messages import Message
from storage.tables.evaluation import label_corrections, picked_sentences, study_respondents

RESPONDENT = "respondent"  # the `origin` of references that come from a study
MAX_NAME = 80


def respondent_name(connection: Connection, name: str) -> str:
    """The name as that respondent first wrote it, so that `ani ` and `Ani` are one person."""
    known = union(
        select(picked_sentences.c.author).filter_by(origin=RESPONDENT),
        select(label_corrections.c.respondent),
        select(study_respondents.c.name),
    )
    return as_first_written(name, Message("a respondent"), connection.scalars(known))


def as_first_written(name: str, whose: str, known: Iterable[str]) -> str:
    """Tidy and check a name. If one of `known` differs from it only in case, return that spelling."""
    name = " ".join(unicodedata.normalize("NFKC", name).split())
    if not (len(name) <= MAX_NAME and name.isprintable() and any(map(str.isalnum, name))):
        raise InputError(
            "{whose} needs a name of 1 to {limit} printable characters, with a letter or digit",
            whose=whose,
            limit=MAX_NAME,
        )
    return min((other for other in known if other.casefold() == name.casefold()), default=name)
