"""A corpus preprocessed into a table, with a column for each step."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from ringkas.errors import InputError
from ringkas.text.profiles import Profile
from ringkas.text.steps import SentenceSteps, trace
from workers.experiments.datasets import Dataset
from workers.files.records import Record

_STEPS = ("folded", "tokens", "filtered", "stems")
ARTICLE_COLUMNS = ("file", "article", "label", "title", "text", "cleaned", *_STEPS, "title_stems")
SENTENCE_COLUMNS = ("file", "article", "label", "title", "sentence", "paragraph", "text", *_STEPS)

Row = Mapping[str, object]


def step_rows(dataset: Dataset, profile: Profile, by_sentence: bool) -> Iterator[Row]:
    """Words are joined by spaces. Sentences count from 0, as they do in a column `extractive`."""

    def rows(record: Record) -> list[Row]:
        steps = trace(record.sentences or record.text, record.title, profile)
        label = record.label or record.section
        about = {"file": record.file, "article": record.row, "label": label, "title": record.title}
        if by_sentence:
            return [
                about | {"sentence": index, "paragraph": one.paragraph, "text": one.text} | _cells([one])
                for index, one in enumerate(steps.sentences)
            ]
        title_stems = steps.title and " ".join(steps.title.stems)
        whole = {"text": record.text, "cleaned": steps.cleaned, "title_stems": title_stems}
        return [about | whole | _cells(steps.sentences)]

    yield from chain.from_iterable(dataset.map(rows))
    if not dataset.used:
        raise InputError(f"{dataset.name}: there is no article to preprocess")


def _cells(sentences: Sequence[SentenceSteps]) -> dict[str, object]:
    words = {step: " ".join(word for one in sentences for word in getattr(one, step)) for step in _STEPS[1:]}
    return {"folded": " ".join(one.folded for one in sentences), **words}
