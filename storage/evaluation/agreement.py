"""How far summary methods choose the same sentences."""

from dataclasses import dataclass
from itertools import combinations

from sqlalchemy import Connection, func, select

from ringkas.evaluation.rouge import overlap
from storage.evaluation.lineup import Comparison
from storage.tables.results import summary_sentences


@dataclass(frozen=True, slots=True)
class Agreement:
    method: str
    other: str
    articles: int  # that both have summarized
    agreement: float  # twice the sentences that both chose, over the sentences that each chose


def agreements(connection: Connection, comparison: Comparison) -> tuple[Agreement, ...]:
    """One for each pair of compared methods with an article in common."""
    if len(comparison.compared) < 2:
        return ()
    # One query serves all pairs: it counts sentences by two bitmasks, the methods that have the article
    # and the methods that chose the sentence.
    covered = comparison.covered()
    sentences = (
        select(covered.c.methods, comparison.set_of(summary_sentences.c.method_id).label("choosers"))
        .join_from(covered, summary_sentences, summary_sentences.c.article_id == covered.c.id)
        .group_by(covered.c.id, summary_sentences.c.position, covered.c.methods)
        .subquery()
    )
    choices = connection.execute(select(sentences, func.count()).group_by(*sentences.c)).all()
    coverage = connection.execute(select(covered.c.methods, func.count()).group_by(covered.c.methods)).all()

    found = []
    bits = {1 << place: method.label for place, method in enumerate(comparison.compared.values())}
    for one, other in combinations(bits, 2):
        both = one | other
        if articles := sum(count for methods, count in coverage if methods & both == both):
            common = [(choosers, count) for methods, choosers, count in choices if methods & both == both]
            sizes = (
                sum(count for choosers, count in common if choosers & wanted == wanted)
                for wanted in (both, one, other)
            )
            found.append(Agreement(bits[one], bits[other], articles, overlap(*sizes).f))
    return tuple(found)
