"""One summary's scores against its references. Files and stored results are both scored with this."""

from collections.abc import Collection, Sequence
from statistics import fmean

from ringkas.errors import InputError
from ringkas.evaluation.rouge import Overlap, Rouge, overlap, rouge

MEASURES = {
    "precision": "Precision",
    "recall": "Recall",
    "f": "F",
    "rouge_1": "ROUGE-1",
    "rouge_2": "ROUGE-2",
    "rouge_l": "ROUGE-L",
}


def score_summary(
    text: str,
    indices: Collection[int],
    references: Sequence[str] = (),
    picks: Sequence[Collection[int]] = (),
    sentences: Sequence[str] = (),
) -> dict[str, float]:
    """The `MEASURES` that can be computed from the given references, each from 0 to 1.

    `references` are summaries as text, and give the ROUGE F scores. `picks` are summaries as sentence
    indices, and give precision, recall and F. With the article's `sentences`, picks are checked against
    them, and serve for ROUGE too where there is no written reference.
    """
    scores = {}
    if picks:
        agreement = sentence_overlap(indices, picks)
        scores = {"precision": agreement.precision, "recall": agreement.recall, "f": agreement.f}
    if sentences:
        picked = [_picked_text(reference, sentences) for reference in picks]
        references = references or picked
    if references:
        scores |= zip(Rouge._fields, (score.f for score in rouge(text, references)), strict=True)
    return scores


def sentence_overlap(indices: Collection[int], picks: Sequence[Collection[int]]) -> Overlap:
    """Precision and recall of the picked sentences, each averaged over the references, as in the paper."""
    found = set(indices)
    scores = [overlap(len(found & wanted), len(found), len(wanted)) for wanted in map(set, picks)]
    return Overlap(fmean(score.precision for score in scores), fmean(score.recall for score in scores))


def _picked_text(indices: Collection[int], sentences: Sequence[str]) -> str:
    for index in indices:
        if not 0 <= index < len(sentences):
            raise InputError(
                f"a reference picks sentence {index}, but the article has only 0 to {len(sentences) - 1}"
            )
    return " ".join(sentences[index] for index in sorted(set(indices)))
