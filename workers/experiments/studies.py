"""One study's scores. The methods run on its articles here, so no batch or setting changes the table."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from ringkas.errors import InputError
from ringkas.evaluation.raters import Kappa, fleiss_kappa, score_each_other
from ringkas.evaluation.summaries import MEASURES
from ringkas.evaluation.summary_grid import SummaryGrid
from ringkas.messages import Message, counted
from ringkas.summaries.options import METHODS, SummaryOptions
from storage.filters import fold_name
from storage.studies.answers import AnsweredArticle
from storage.studies.picks import PICKS
from storage.studies.sets import Study


@dataclass(frozen=True, slots=True)
class MeanScores:
    articles: int
    scores: dict[str, float | None]  # by the keys of MEASURES


@dataclass(frozen=True, slots=True)
class TopicAnswers:
    """One respondent's topics."""

    respondent: str
    answers: int
    same_as_model: int
    labelled: int  # answers on articles that have a label
    same_as_label: int


@dataclass(frozen=True, slots=True)
class StudyScores:
    study: str
    sentences: int  # in each method's summary
    mmr_lambda: float
    methods: dict[str, MeanScores]  # all on the same articles; empty until somebody has picked
    people: MeanScores | None  # respondents against each other, in articles that two or more have done
    sentence_agreement: Kappa  # each sentence is an item, picked or not
    topic_agreement: Kappa
    topics: tuple[TopicAnswers, ...]
    left_out: tuple[str, ...]  # what the scores do not cover, and why


def score_study(study: Study, answered: Sequence[AnsweredArticle], without: Collection[str]) -> StudyScores:
    """Score every method but those in `without` against the study's picks."""
    grid = SummaryGrid(_methods(without), sentences=[PICKS])
    by_method, people = defaultdict(list), []
    for one in answered:
        if picks := list(one.picks.values()):
            text = one.article.sentences or one.article.text
            for name, summary in grid.score(text, one.article.title, (), picks, {}).items():
                by_method[name].append(summary.scores)
        if len(picks) > 1:
            people.append(score_each_other(picks))
    return StudyScores(
        study.name,
        PICKS,
        SummaryOptions.lambda_,
        {name: _mean(scores) for name, scores in by_method.items()},
        _mean(people) if people else None,
        fleiss_kappa(
            [position in picks for picks in one.picks.values()]
            for one in answered
            for position in range(len(one.sentences))
        ),
        fleiss_kappa([answer.topic for answer in one.answers if answer.topic] for one in answered),
        _topic_answers(answered),
        _left_out(study, answered),
    )


def _methods(without: Collection[str]) -> list[str]:
    for name in without:
        SummaryOptions(name)  # refuses an unknown method
    if not (methods := [name for name in METHODS if name not in without]):
        raise InputError(Message("every method is left out; keep at least one"))
    return methods


def _mean(scores: Sequence[Mapping[str, float]]) -> MeanScores:
    means = {measure: fmean(one[measure] for one in scores) for measure in scores[0]}
    return MeanScores(len(scores), {measure: means.get(measure) for measure in MEASURES})


def _topic_answers(answered: Iterable[AnsweredArticle]) -> tuple[TopicAnswers, ...]:
    tallies: dict[str, Counter[str]] = defaultdict(Counter)
    for one in answered:
        label = fold_name(one.article.label or "")
        for answer in one.answers:
            if answer.topic:
                tallies[answer.respondent].update(
                    answers=1,
                    same_as_model=int(answer.topic == one.topic),
                    labelled=int(bool(label)),
                    same_as_label=int(fold_name(answer.topic) == label),
                )
    return tuple(TopicAnswers(name, **tally) for name, tally in sorted(tallies.items()))


def _left_out(study: Study, answered: Sequence[AnsweredArticle]) -> tuple[str, ...]:
    reasons = []
    if unpicked := study.articles - sum(bool(one.picks) for one in answered):
        reasons.append(
            Message("Left out: {articles} with no picks to score against.", articles=counted(unpicked))
        )
    if outdated := sum(len(one.answers) - len(one.picks) for one in answered):
        answers = counted(outdated, "answer", "answers")
        reasons.append(Message("Left out: {answers} whose sentences were corrected later.", answers=answers))
    if single := sum(len(one.picks) == 1 for one in answered):
        reasons.append(
            Message(
                "Left out of the agreement between respondents: {articles} that only one of them has done.",
                articles=counted(single),
            )
        )
    return tuple(reasons)
