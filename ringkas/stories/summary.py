"""One summary of several reports, by Maximum Marginal Relevance."""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from ringkas.stories.cues import DAY_WORDS
from ringkas.stories.progress import denied_stems, is_outdated
from ringkas.summaries import cues
from ringkas.summaries.context import required_context
from ringkas.summaries.eligibility import rejection_reason
from ringkas.summaries.mmr import Vector, select
from ringkas.summaries.similarity import Similarity
from ringkas.text.document import Sentence, preprocess

_LAMBDA = 0.55
_REPEAT = 0.55  # the share of a sentence's stems that makes it a repetition
_HEADLINE_WEIGHT = 3  # in choosing the opening
_SAME_ARTICLE = 0.25  # Two sentences of one article count as at least this alike.
_LEAST_RELEVANCE = 0.2  # of the best sentence's
_OLDEST_WEIGHT = 0.75  # Later reports know more, such as the final toll.
_BODY_WEIGHT = 0.8  # against a report's first sentence, which is written to stand alone
_OWN = 0.8  # A stem counts 1 for each report that has it, less this for the sentence's own report.
_LONGEST = 60  # words
# Teasers that advertise their article or a product, and give no news.
_SELLS = re.compile(r"^(?:nikmati|simak|temukan|cek|saksikan|dapatkan|yuk|berikut|inilah) | begini ")


class Cited(NamedTuple):
    article_id: int
    sentence: Sentence
    weight: float
    sound: bool  # whole, and clear without the sentences before it


def summarize_reports(reports: Mapping[int, Sequence[str]], headline: str, sentences: int = 3) -> list[Cited]:
    """Pick from the key sentences of each article, given by its id and oldest first.

    The summary opens with the sentence that best bears out the headline, and goes on in order of time.
    """
    pool = _pool(reports)
    pool = [one for one in pool if not is_outdated(one.sentence.text, headline)] or pool
    pool = [one for one in pool if one.sound] or pool
    if not pool:
        return []
    bags = [set(one.sentence.stems or one.sentence.tokens) for one in pool]
    similarity = Similarity(bags)
    weights = np.array([one.weight for one in pool])
    relevance = _typicality(pool, bags) * weights
    relevance /= relevance.max()
    stems = preprocess([headline]).sentences[0].stems
    stated = set(stems) - denied_stems(headline)
    agrees = np.array([stated.isdisjoint(denied_stems(one.sentence.text)) for one in pool])
    as_opening = (relevance + _HEADLINE_WEIGHT * weights * similarity.to_query(stems)) * agrees
    relevance[as_opening.argmax()] = 2  # above all others, so that MMR picks it first
    origins = np.array([one.article_id for one in pool])
    picked: list[set[str]] = []

    def likeness(index: int) -> Vector:
        alike: Vector = np.maximum(similarity.to_sentence(index), _SAME_ARTICLE * (origins == origins[index]))
        return alike

    def admit(index: int) -> Sequence[int]:
        if relevance[index] < _LEAST_RELEVANCE or _repeats(bags[index], picked):
            return ()
        picked.append(bags[index])
        return (index,)

    picks = [step.pick for step in islice(select(relevance, likeness, _LAMBDA, admit), sentences)]
    return [pool[pick] for pick in picks[:1] + sorted(picks[1:])]


def _repeats(bag: set[str], picked: Sequence[set[str]]) -> bool:
    """Whether the summary has said most of this sentence, or the sentence says most of one of those again."""
    if len(bag & set().union(*picked)) >= _REPEAT * len(bag):
        return True
    return any(len(bag & other) >= _REPEAT * len(other) for other in picked)


def _pool(reports: Mapping[int, Sequence[str]]) -> list[Cited]:
    pool = []
    for order, (article_id, texts) in enumerate(reports.items()):
        recency = _OLDEST_WEIGHT + (1 - _OLDEST_WEIGHT) * order / len(reports)
        sentences = [sentence for sentence in preprocess(texts).sentences if sentence.tokens]
        for index, sentence in enumerate(sentences):
            weight = recency * (_BODY_WEIGHT if index else 1)
            pool.append(Cited(article_id, sentence, weight, _is_sound(sentences, index)))
    return pool


def _is_sound(sentences: Sequence[Sentence], index: int) -> bool:
    sentence = sentences[index]
    ending = sentence.text.rstrip("\"”'’) ")
    # Feeds cut teasers short, with an ellipsis or without.
    if not ending.endswith((".", "!")) or ending.endswith("..") or len(sentence.tokens) > _LONGEST:
        return False
    # Check it as a second sentence, which is stricter: a teaser may start in the middle of its article.
    if rejection_reason([sentence, sentence], 1) or cues.UNNAMED_SPEAKER.search(sentence.text):
        return False
    if _SELLS.search(" ".join(sentence.tokens)):
        return False
    opening = " ".join(sentence.tokens[:8]) + " "
    leans = cues.POINTER.match(opening) or cues.CONNECTIVE.match(opening)
    return not leans and not required_context(sentences, index, range(index))


def _typicality(pool: Sequence[Cited], bags: Sequence[set[str]]) -> Vector:
    """How much of what the reports have in common each sentence says, for its length."""
    mentions = {(one.article_id, stem) for one, bag in zip(pool, bags, strict=True) for stem in bag}
    reports = Counter(stem for _, stem in mentions)
    for stem in reports.keys() & DAY_WORDS:  # Reports share their date whatever they say.
        reports[stem] = 1
    return np.array([sum(reports[stem] - _OWN for stem in bag) / math.sqrt(len(bag) + 4) for bag in bags])
