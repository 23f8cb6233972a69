"""What `train --task tone` and `evaluate tone` share: reading labelled tones, and printing scores."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from interfaces.cli.datasets import open_store
from interfaces.cli.file_notes import print_bad_rows
from interfaces.cli.inputs import parse_mapping
from interfaces.cli.output import print_table
from ringkas.errors import InputError
from ringkas.tone.examples import LabelledText
from ringkas.tone.labels import TONES, tone_named
from storage.filters import Filters

if TYPE_CHECKING:
    from ringkas.evaluation.tone import ToneScores


def read_tones(
    file: Path | None, filters: Filters, mapping: Sequence[str] | None, encoding: str
) -> Iterator[LabelledText]:
    """A file's labels or, with no file, the corrections of stored articles. Raises InputError for none."""
    texts = _from_file(file, mapping, encoding) if file else _from_store(filters)
    if first := next(texts, None):
        yield first
        yield from texts
    elif file:
        raise InputError(f"{file} has no tones; name their column with --map tone=HEADER")
    else:
        raise InputError(
            "no matching article has a corrected tone; correct some on the page, or import a Sentimen column"
        )


def print_scores(scores: Mapping[str, "ToneScores"], title: str) -> None:
    rows = (
        (name, s.examples, s.accuracy, s.macro_f1, s.opposite_share, s.calibration_error)
        for name, s in scores.items()
    )
    print_table(("", "labels", "accuracy", "macro-F1", "opposite tone", "calibration error"), rows, title)


def print_by_tone(scores: "ToneScores", title: str) -> None:
    rows = (
        (tone, s.precision, s.recall, s.f1, *(scores.confusion[tone].get(guess, 0) for guess in TONES))
        for tone in TONES
        if (s := scores.tones.get(tone))
    )
    print_table(
        ("true tone", "precision", "recall", "F1", *(f"called {tone}" for tone in TONES)), rows, title
    )


def _from_store(filters: Filters) -> Iterator[LabelledText]:
    from storage.tone.examples import corrected_texts

    context, filters = open_store(filters)
    return corrected_texts(context.database, filters)


def _from_file(file: Path, mapping: Sequence[str] | None, encoding: str) -> Iterator[LabelledText]:
    from ringkas.tone.subjects import subject_key
    from workers.files.reading import read_corpus
    from workers.files.records import BadRow

    skipped = []
    for row in read_corpus(file, parse_mapping(mapping), encoding):
        if isinstance(row, BadRow):
            skipped.append(row)
            continue
        try:
            if not row.tone:
                raise InputError("the row has no tone")
            if row.subject:
                subject_key(row.subject)
            yield LabelledText(row.sentences or row.text, row.title, tone_named(row.tone), row.subject)
        except InputError as error:
            skipped.append(BadRow(row.file, row.row, str(error)))
    print_bad_rows(skipped, "Skipped")
