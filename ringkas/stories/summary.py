"""One summary of several reports, by Maximum Marginal Relevance."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from ringkas.summaries.mmr import select
from ringkas.summaries.similarity import Similarity
from ringkas.text.document import preprocess


@dataclass(frozen=True, slots=True)
class CitedSentence:
    text: str
    article_id: int


def summarize_reports(reports: Mapping[int, Sequence[str]], sentences: int = 3) -> list[CitedSentence]:
    """Pick from the key sentences of each article, given by its id."""
    pool = [(key, one) for key, texts in reports.items() for one in preprocess(texts).sentences if one.stems]
    if not pool:
        return []
    shared = Counter(stem for _, one in pool for stem in set(one.stems))
    relevance = np.array([sum(shared[stem] for stem in set(one.stems)) for _, one in pool], dtype=float)
    similarity = Similarity([one.stems for _, one in pool])
    rounds = select(relevance / relevance.max(), similarity.to_sentence, 0.5)
    picks = [step.pick for step, _ in zip(rounds, range(sentences), strict=False)]
    return [CitedSentence(pool[pick][1].text, pool[pick][0]) for pick in picks]
