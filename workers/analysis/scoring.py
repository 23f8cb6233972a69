"""Measures summaries as they are stored, and scores those whose articles have references."""

from collections.abc import Sequence

from sqlalchemy import Connection

from ringkas.analysis import Analysis
from storage.archive.results import Analysed
from storage.evaluation.scores import add_traits, score_new


def score_results(connection: Connection, results: Sequence[Analysed]) -> None:
    """Store the scores of summaries that were just saved."""
    if not results:
        return
    analyses = {result.article.id: result.analysis for result in results}
    methods = add_traits(connection, {key: redundancy(analysis) for key, analysis in analyses.items()})
    if methods:
        splits = {key: [sentence.text for sentence in analyses[key].document.sentences] for key in methods}
        score_new(connection, methods, splits)


def redundancy(analysis: Analysis) -> float:
    """The share of a summary's stems that an earlier sentence of it has used already."""
    bags = [set(analysis.document.sentences[sentence.index].stems) for sentence in analysis.summary.sentences]
    total = sum(map(len, bags))
    return 1 - len(set().union(*bags)) / total if total else 0.0
