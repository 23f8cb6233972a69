"""`ringkas train --task tone`."""

import json
from collections.abc import Iterable
from pathlib import Path

from interfaces.cli.output import Format, print_json, say, warn
from interfaces.cli.tone_labels import print_scores
from ringkas.tone.examples import LabelledText
from ringkas.tone.model_file import check_destination, load_tone_model, save_tone_model
from ringkas.tone.training import FOLDS, MIN_EXAMPLES, train_tone


def train_and_report(labelled: Iterable[LabelledText], output: Path, format: Format) -> None:
    """Always starts from the shipped model, so that training again never counts a label twice."""
    check_destination(output)
    training = train_tone(labelled, load_tone_model())
    save_tone_model(training.model, output)
    version, place = load_tone_model(output).version, str(output.absolute())
    if training.unused:
        warn(
            f"{training.unused:,} label(s) were not used: the text has no words or never names the subject, "
            f"or fewer than {MIN_EXAMPLES} articles have that kind of label."
        )
    scores = {
        f"{kind}, {model}": its_scores
        for kind, gain in (("articles", training.articles), ("subjects", training.subjects))
        if gain
        for model, its_scores in (("shipped", gain.before), ("trained", gain.after))
    }
    if format is Format.JSON:
        gains = {"articles": training.articles, "subjects": training.subjects}
        print_json({"model": place, "version": version, "unused": training.unused, **gains})
        return
    print_scores(scores, f"Held out, in {FOLDS} folds")
    say(f"Saved {output}, version {version}. Try it with `ringkas tone --model`.")
    say("To have the workers use it, put this in the settings file and restart them:\n")
    say(f"[analysis]\ntone_model = {json.dumps(place, ensure_ascii=False)}\n")
    say("`ringkas batch --outdated --only tone` then judges the stored articles again.")
