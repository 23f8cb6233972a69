"""The quality and speed of names and quotations: `python -m benchmarks.entities [dev]`."""

import sys
import time
from collections import Counter
from collections.abc import Iterable

from ringkas.entities.entity import HEADLINE
from ringkas.entities.finder import find_document_entities, find_entities
from ringkas.evaluation.entities import Marked, NameScores, found_names, score_names
from ringkas.evaluation.quotes import MarkedQuote, QuoteScores, judge_speaker, score_quotes
from ringkas.quotes.finder import find_document_quotes, find_quotes
from ringkas.text.document import preprocess
from training.corpora import rows
from training.entities.samples import Sample, fortnight, labels, model_labelled, public


def score_samples(samples: Iterable[Sample], in_article: bool = False) -> dict[str, NameScores]:
    find = found_in_article if in_article else found_alone
    return score_names((marked(sample), find(sample)) for sample in samples)


def marked(sample: Sample) -> list[Marked]:
    return [(sample.text[start:end], kind) for start, end, kind in sample.names]


def found_alone(sample: Sample) -> list[Marked]:
    return found_names(find_entities("", sample.text) if sample.is_headline else find_entities([sample.text]))


def found_in_article(sample: Sample) -> list[Marked]:
    """The names found in the sample when its whole article is read, as in ordinary use."""
    assert sample.article
    document = preprocess(sample.article["text"], sample.article["title"])
    sentences = [_squeezed(sentence.text) for sentence in document.sentences]
    if not sample.is_headline and _squeezed(sample.text) not in sentences:  # Cleaning cut it differently.
        return found_alone(sample)
    index = HEADLINE if sample.is_headline else sentences.index(_squeezed(sample.text))
    return found_names(find_document_entities(document), index)


def score_test_quotes() -> QuoteScores:
    return score_quotes(
        ([MarkedQuote(**quote) for quote in row["quotes"]], find_quotes(row["text"]))
        for row in rows("quotes_test")
    )


def judge_pronouns() -> Counter[str]:
    """The verdict on the speaker at each labelled `ujarnya`, `kata dia` or `Ia mengatakan`."""
    verdicts = Counter[str]()
    for row in labels("pronoun"):
        article = fortnight()[row["article"]]
        text, start, end = article["text"], int(row["cue_start"]), int(row["cue_end"])
        document = preprocess(text, article["title"])
        quotes = find_document_quotes(document, find_document_entities(document))
        if text[start].isalpha():
            following = _squeezed(text[end : end + 120])
            said = [quote for quote in quotes if _squeezed(quote.text)[:15] in following[:40]]
        else:
            preceding = _squeezed(text[:start])
            said = [
                quote for quote in quotes if quote.direct and preceding.endswith(_squeezed(quote.text)[-25:])
            ]
        if not said:
            verdicts["not found"] += 1
        elif row["speaker_start"]:
            speaker = text[int(row["speaker_start"]) : int(row["speaker_end"])]
            verdicts[judge_speaker(said[0].speaker, speaker)] += 1
        else:
            verdicts["wrong" if said[0].speaker else "unsure"] += 1
    return verdicts


def _squeezed(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _print_names(label: str, scores: dict[str, NameScores]) -> None:
    total = scores["all"]
    by_kind = "  ".join(f"{kind} {row.f1:.3f}" for kind, row in scores.items())
    print(f"{label:28} P {total.precision:.3f}  R {total.recall:.3f}  F1: {by_kind}  ({total.marked} names)")


def _print_speed() -> None:
    """CPU time on articles seen for the first time. The stages take turns, so other work slows them alike."""
    articles = rows("fortnight")
    find_quotes("Hujan turun di Menteng.")
    seconds = Counter[str]()
    for row in articles:
        started = time.process_time()
        document = preprocess(row["text"], row["title"])
        preprocessed = time.process_time()
        entities = find_document_entities(document)
        named = time.process_time()
        find_document_quotes(document, entities)
        seconds.update(
            preprocessing=preprocessed - started,
            names=named - preprocessed,
            quotations=time.process_time() - named,
        )
    print(
        "ms an article:", {stage: round(1000 * total / len(articles), 2) for stage, total in seconds.items()}
    )


def main() -> None:
    part = "dev" if "dev" in sys.argv else "test"
    samples = model_labelled(part)
    _print_names("2025, in their articles", score_samples(samples, in_article=True))
    _print_names(
        "  headlines only", score_samples([one for one in samples if one.is_headline], in_article=True)
    )
    _print_names("2025, each sentence alone", score_samples(samples))
    if part == "test":
        _print_names("idner-news", score_samples(public("entities_news_test")))
        print(score_test_quotes())
        print("Pronouns:", dict(judge_pronouns()))
        _print_speed()


if __name__ == "__main__":
    main()
