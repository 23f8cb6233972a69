"""Search for the gains and penalties of `learned`: `python -m training.summary_weights`.

Whole summaries are scored: against the model-labelled picks, by headline coverage, and by ROUGE-1 on part of
IndoSum's training articles. Every fourth labelled article is left out, to check the result.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from statistics import fmean

from ringkas.evaluation.rouge import rouge_words
from ringkas.summaries import learned
from ringkas.summaries.length import Budget
from ringkas.summaries.mmr import select
from ringkas.summaries.model import load_model
from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.readability import ReadabilityRules
from ringkas.summaries.similarity import Similarity
from ringkas.summaries.weights import FITTED, Weights
from ringkas.text.document import Document, preprocess
from training.corpora import rows
from training.summary_labels import Labelled, labelled_articles

INDOSUM_ARTICLES = 600
# What each measure, a share from 0 to 1, counts for.
WORTH = {"facts": 1.5, "worthwhile": 1, "repeats": -1, "overlap": -1, "coverage": 3, "rouge": 4}
# A step must gain this much, so that chance moves few weights.
MIN_GAIN = 0.002
OPTIONS = SummaryOptions()


class Article:
    """Holds the model's relevance, which no weight changes."""

    def __init__(self, document: Document) -> None:
        self.title = document.title
        self.sentences = [sentence for sentence in document.sentences if sentence.tokens]
        self.stems = Similarity(sentence.stems for sentence in self.sentences)
        self.relevance = learned.relevance(load_model(), self.sentences, self.title, self.stems, False)

    def picks(self, weights: Weights) -> set[int]:
        sentences, stems = self.sentences, self.stems
        adjusted = learned.AdjustedRelevance(self.relevance, sentences, self.title, stems, weights, False)
        rules = ReadabilityRules(sentences, Budget(sentences, OPTIONS))
        rounds = select(adjusted.at_first(), stems.to_sentence, OPTIONS.lambda_, rules.admit, adjusted.after)
        return {one.pick for one in islice(rounds, OPTIONS.sentences)}


def on_labels(articles: Sequence[tuple[Article, Labelled]], weights: Weights) -> dict[str, float]:
    scores = []
    for article, labels in articles:
        picks, bags = article.picks(weights), article.stems.bags
        said = set().union(*(bags[pick] for pick in picks))
        promised = set(article.title.stems if article.title else ()) & set().union(*bags)
        scores.append({
            "facts": labels.facts_stated(picks),
            "worthwhile": labels.worthwhile(picks),
            "repeats": any(len(picks.intersection(fact)) > 1 for fact in labels.facts),
            "overlap": 1 - len(said) / (sum(len(bags[pick]) for pick in picks) or 1),
            "coverage": len(promised & said) / len(promised) if promised else 1,
        })  # fmt: skip
    return {name: fmean(score[name] for score in scores) for name in scores[0]}


def rouge_1(articles: Sequence[tuple[Article, Counter[str]]], weights: Weights) -> float:
    scores = []
    for article, reference in articles:
        words = Counter(
            rouge_words(" ".join(article.sentences[pick].text for pick in article.picks(weights)))
        )
        scores.append(2 * (words & reference).total() / (words.total() + reference.total()))
    return fmean(scores)


def main() -> None:
    labelled = [(Article(labels.document), labels) for labels in labelled_articles()]
    checking, fitting = labelled[::4], [one for place, one in enumerate(labelled) if place % 4]
    indosum = [
        (Article(preprocess(row["sentences"], row["title"])), Counter(rouge_words(row["summary"])))
        for row in rows("summaries_train")[-INDOSUM_ARTICLES:]
    ]

    def worth(weights: Weights) -> float:
        measures = on_labels(fitting, weights) | {"rouge": rouge_1(indosum, weights)}
        return sum(WORTH[name] * value for name, value in measures.items())

    best, top = FITTED, worth(FITTED)
    print("Left out, before:", on_labels(checking, best))
    for factor in (2, 1.4):
        for name in Weights._fields:
            for step in (factor, 1 / factor):
                tried = best._replace(**{name: round(getattr(best, name) * step, 2)})
                if (score := worth(tried)) > top + MIN_GAIN:
                    best, top = tried, score
                    print(f"{name} = {getattr(best, name)}: {top:.3f}", flush=True)
                    break
    print(best, "Left out, after:", on_labels(checking, best), sep="\n")


if __name__ == "__main__":
    main()
