"""Rebuilds the shipped topic model: `python -m training.topics [OUTPUT]`."""

import csv
import re
import sys
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from ringkas.errors import InputError
from ringkas.evaluation.topics import score_held_out
from ringkas.topics.classifier import SHIPPED
from ringkas.topics.examples import Example, make_example
from ringkas.topics.model_file import save_model
from ringkas.topics.training import Seeds, Training, train_model
from training.corpora import rows

HERE = Path(__file__).parent
FILES = ("topics_train", "topics_train_damaged", "articles_unlabelled", "feed_items")
REPRINT = re.compile(r"\bANTARA\b|(?i:antaranews|[(/]antara[/)]|sumber ?: ?antara\b)")

# Feed items are the only recent news, and their links name the publisher's section.
SECTION_LINKS = {
    "ekonomi": r"//(finance|ekonomi|money)\.|\.com/(ekonomi|market|bisnis)/",
    "hukum": r"cnnindonesia\.com/nasional/\d+-12-",  # the number is the subsection's
    "politik": r"cnnindonesia\.com/nasional/\d+-32-",
    "hiburan": r"//hot\.detik|\.com/(seleb|musik)/",
    "internasional": r"\.com/internasional/",
    "olahraga": r"//bola\.|\.com/(superskor|sport)/",
    "edukasi": r"\.com/(pendidikan|edu)/",
    "kesehatan": r"\.com/kesehatan/",
    "otomotif": r"//otomotif\.|\.com/otomotif/",
    "teknologi": r"//tekno\.|\.com/techno/",
}


def model_labels() -> dict[tuple[str, int], str]:
    """Topics for rows from general news sections, by file and row from 0.

    Model-labelled, from the headline alone. Rows that could go either way are not listed.
    """
    return _read_labels("topic_labels.tsv")


def corrections() -> dict[tuple[str, int], str]:
    """Topics for rows whose section misleads, such as a diet under Lifestyle or a race under Otomotif.

    Model-labelled in the same way, among the rows that a model got wrong when their crawl was left out.
    """
    return _read_labels("topic_corrections.tsv")


def _read_labels(name: str) -> dict[tuple[str, int], str]:
    with (HERE / name).open(encoding="utf-8") as file:
        lines = csv.DictReader(file, delimiter="\t")
        return {(line["file"], int(row)): line["topic"] for line in lines for row in line["rows"].split()}


def seed_words() -> Seeds:
    lists = tomllib.loads((HERE / "topic_seeds.toml").read_text(encoding="utf-8"))
    return {topic: words.split() for topic, words in lists.items()}


def _section_topic(row: dict[str, Any]) -> str | None:
    by_link = (topic for topic, link in SECTION_LINKS.items() if re.search(link, row.get("link", "")))
    return row.get("topic") or next(by_link, None)


def is_antara(portal: str, text: str) -> bool:
    """Antara's terms forbid crawling it for AI, so other portals' credited reprints are left out too."""
    return "antara" in portal.lower() or bool(REPRINT.search(text))


def examples() -> Iterator[Example]:
    """Every labelled article but Antara's, grouped by crawl."""
    labels, corrected = model_labels(), corrections()
    for name in FILES:
        for index, row in enumerate(rows(name)):
            label = _section_topic(row) or labels.get((name, index))
            text = row.get("text") or row.get("teaser") or ""
            if label and not is_antara(row["portal"], text):
                crawl = f"{row.get('origin', name)} {row['portal']}"
                with suppress(InputError):  # nothing is left of a few after cleaning
                    example = make_example(label, text, row["title"], crawl)
                    yield replace(example, correction=corrected.get((name, index)))


def train() -> Training:
    return train_model(list(examples()), seeds=seed_words())


def main() -> None:
    output = Path(sys.argv[1]) if len(sys.argv) > 1 else SHIPPED
    training = train()
    save_model(training.model, output)
    print(f"{output}: {len(training.examples)} articles, {len(training.model.columns)} terms")
    for name, teasers in (("whole", False), ("as teasers", True)):
        scores = score_held_out(training, teasers=teasers)
        print(
            f"Crawls left out, {name}: accuracy {scores.accuracy:.3f}, macro-F1 {scores.macro_f1:.3f}, "
            f"calibration error {scores.calibration_error:.3f}, lainnya {scores.lainnya_share:.3f}, "
            f"accuracy of the rest {scores.accuracy_of_rest:.3f}, lainnya recall {scores.lainnya_recall:.3f}"
        )


if __name__ == "__main__":
    main()
