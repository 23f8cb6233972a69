"""`ringkas evaluate tone`."""

from collections import defaultdict
from pathlib import Path
from typing import Annotated

import typer

from interfaces.cli.datasets import StoredOption, check_source
from interfaces.cli.filters import with_filters
from interfaces.cli.inputs import EncodingOption, MapOption
from interfaces.cli.output import Format, FormatOption, print_json, progress
from interfaces.cli.tone import ModelOption
from interfaces.cli.tone_labels import print_by_tone, print_scores, read_tones
from storage.filters import Filters


@with_filters
def command(
    filters: Filters,
    file: Annotated[
        Path | None, typer.Argument(help="Articles with a tone, in any format of `import`.")
    ] = None,
    stored: StoredOption = False,
    model: ModelOption = None,
    mapping: MapOption = None,
    encoding: EncodingOption = "utf-8",
    format: FormatOption = Format.TEXT,
) -> None:
    """Score a tone model against a file's labels, or against people's corrections.

    Tones of whole articles and tones towards a subject are scored apart.
    """
    from ringkas.evaluation.tone import score_tones
    from ringkas.text.document import preprocess
    from ringkas.tone.classifier import judge_document
    from ringkas.tone.model_file import load_tone_model
    from workers.settings.loading import load_settings

    check_source(file, stored, filters, mapping)
    loaded = load_tone_model(model or (load_settings().analysis.tone_model if stored else None))
    answers = defaultdict(list)
    with progress("Scoring") as advance:
        for one in read_tones(file, filters, mapping, encoding):
            found = judge_document(preprocess(one.text, one.title), one.subject, loaded)
            answers["articles" if one.subject is None else "subjects"].append((one.tone, found.probabilities))
            advance(1)
    scores = {kind: score_tones(answers[kind]) for kind in sorted(answers)}
    if format is Format.JSON:
        print_json({"model_version": loaded.version, "articles": None, "subjects": None, **scores})
        return
    print_scores(scores, f"Tone model {loaded.version}")
    for kind, its_scores in scores.items():
        print_by_tone(its_scores, f"By tone: {kind}")
