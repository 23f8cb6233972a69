"""The index terms that stand for an article's names, speakers and regions, and for what it is about.

With these in the full-text index, a filter by name is as quick as a word, and combines with words freely.
No text gives such terms, as a word never starts with an underscore.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection, select

from ringkas.text.document import Document, Sentence
from ringkas.text.profiles import DEFAULT
from ringkas.text.words import vocabulary
from storage.database.bulk import among
from storage.names.mentions import unpack_forms
from storage.search.terms import STEM_MARK, spell
from storage.tables.articles import articles
from storage.tables.names import article_names, names, quotations

NAMED, SPEAKER, REGION = "_.n", "_.s", "_.r"  # each followed by an id or a code
HAS_NAMES = "_."  # the article's names have been looked for
ABOUT = "__"  # before a word, a stem or a name: the article is about it
_GAP = "_"  # keeps two words from being read as a phrase
_LONGEST_LEAD = 1000  # characters
_RECURRING = 3  # a word of the lead that occurs this often is a subject too

_NAMED = (
    select(*article_names.c["article_id", "name_id", "about", "forms"], *names.c["key", "region"])
    .join_from(article_names, names, names.c.id == article_names.c.name_id)
    .where(among(article_names.c.article_id))
    .order_by(*article_names.primary_key)
)
_QUOTED = select(*quotations.c["article_id", "name_id"]).where(
    among(quotations.c.article_id), quotations.c.name_id.is_not(None)
)
_WITH_NAMES = select(articles.c.id).where(among(articles.c.id), articles.c.entities_method_id.is_not(None))


class _Named(NamedTuple):
    name_id: int
    about: bool
    forms: str | None
    key: str
    region: str


def about_spelling(spelling: str) -> str:
    return ABOUT + spelling.replace(" ", f" {ABOUT}")


def name_terms(connection: Connection, documents: Mapping[int, Document]) -> dict[int, str]:
    """By article id, from the stored names and quotations."""
    ids = {"ids": list(documents)}
    named: dict[int, list[_Named]] = {article_id: [] for article_id in connection.scalars(_WITH_NAMES, ids)}
    for article_id, *row in connection.execute(_NAMED, ids).all():
        named[article_id].append(_Named(*row))
    terms: dict[int, list[str]] = defaultdict(list)
    for article_id, its_names in named.items():
        terms[article_id] += [HAS_NAMES, *_codes(its_names), _subjects(documents[article_id], its_names)]
    for article_id, name_id in sorted(set(map(tuple, connection.execute(_QUOTED, ids).all()))):
        terms[article_id].append(f"{SPEAKER}{name_id}")
    return {article_id: " ".join(filter(None, terms[article_id])) for article_id in documents}


def _codes(named: Sequence[_Named]) -> Iterator[str]:
    yield from (f"{NAMED}{one.name_id}" for one in named)
    yield from (f"{ABOUT}{NAMED}{one.name_id}" for one in named if one.about)
    yield from sorted({REGION + code for one in named if one.region for code in (one.region, one.region[:2])})


def _subjects(document: Document, named: Sequence[_Named]) -> str:
    """The names that the article is about, its headline, and the words of its lead that recur.

    A name that is only mentioned, such as a team's sponsor, is left out even there.
    """
    read = vocabulary(DEFAULT).read
    runs, in_passing = [], set()
    for one in named:
        forms = unpack_forms(one.forms, one.key)
        if one.about:
            runs += [" ".join(word.token for word in read(form)) for form in forms]
        else:
            in_passing.update(" ".join(forms).lower().split())
    body = [sentence for sentence in document.sentences if sentence.tokens]
    counts = Counter(chain.from_iterable(sentence.stems for sentence in body))

    def add(sentence: Sentence, fewest: int) -> None:
        run: list[str] = []
        stems = []
        for word in read(sentence.text[:_LONGEST_LEAD]):
            if word.token not in in_passing and max(counts[word.stem], counts[word.token]) >= fewest:
                run.append(word.token)
                stems += (
                    [STEM_MARK + word.stem] if word.stem != word.token and word.stem in sentence.stems else []
                )
            elif run:
                runs.append(" ".join(run))
                run = []
        runs.extend([" ".join(run), " ".join(stems)])

    if heading := document.title or (body[0] if body else None):
        add(heading, 0)
    if document.title and body:
        add(body[0], _RECURRING)
    spelled = dict.fromkeys(filter(None, map(spell, runs)))
    return f" {_GAP} ".join(map(about_spelling, spelled))
