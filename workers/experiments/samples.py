"""Drawing a sample of articles, and splitting it into train and test sets."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from ringkas.entities.finder import find_document_entities
from ringkas.errors import InputError
from ringkas.evaluation.sampling import draw, merge_groups, split_off
from ringkas.stories.centroids import centroid_of
from ringkas.stories.grouping import Arrival, Grouping
from ringkas.stories.reprints import find_originals, fingerprint
from ringkas.text.document import Document, preprocess
from ringkas.topics.examples import fold_label
from workers.experiments.datasets import Dataset
from workers.files.headers import header_key
from workers.files.records import Record
from workers.files.values import as_text
from workers.files.writing import save_rows

_UNDATED = datetime(2000, 1, 1, tzinfo=UTC)  # assume that undated articles are of one day


@dataclass(frozen=True, slots=True)
class SampleDesign:
    size: int | None = None
    seed: int = 0
    balance: str | None = None  # a column: each of its values gets equally many articles
    only: Sequence[str] = ()  # values of that column
    min_words: int | None = None
    max_words: int | None = None
    test_share: float | None = None


@dataclass(frozen=True, slots=True)
class Sampled:
    record: Record
    class_name: str  # its value in the balanced column, or else its label
    story: str | None = None
    test: bool = False


@dataclass
class _Stories:
    """The story of every article read: the one in its `story_id` column, or else as Ringkas groups it."""

    given: dict[int, str] = field(default_factory=dict)
    arrivals: list[Arrival] = field(default_factory=list)
    fingerprints: dict[int, list[int]] = field(default_factory=dict)  # kept to save preprocessing again

    def add(self, place: int, record: Record) -> None:
        if story := as_text(record.extra.get("story_id")):
            self.given[place] = story
        elif (document := _document(record)).sentences:
            moment = record.published_at
            when, entities = (moment or _UNDATED, moment is not None), find_document_entities(document)
            centroid = centroid_of(document, record.source or "", *when, entities)
            self.arrivals.append(Arrival(place, centroid))
            self.fingerprints[place] = fingerprint(document)

    def of(self, places: Sequence[int]) -> list[str]:
        grouping = Grouping()
        ordered = sorted(self.arrivals, key=lambda arrival: (arrival.centroid.first, arrival.id))
        placed = {arrival.id: grouping.place(arrival) for arrival in ordered}
        placed |= grouping.gather(list(grouping.strays))
        return [self.given.get(place) or f"s{placed.get(place, place)}" for place in places]


def draw_sample(dataset: Dataset, design: SampleDesign) -> list[Sampled]:
    """The same articles in the same order, with the same design, give the same sample."""
    class_of = dataset.column(design.balance or "label")
    wanted = set(map(fold_label, design.only))
    stories = _Stories()

    def classify(record: Record) -> tuple[str, Record]:
        name = fold_label(class_of(record) or "")
        if design.balance and not name:
            raise InputError(f"it has no {design.balance}")
        return name, record

    def candidates() -> Iterator[tuple[str, tuple[int, str, Record]]]:
        for place, (name, record) in enumerate(dataset.map(classify)):
            if design.test_share:
                stories.add(place, record)
            if (not wanted or name in wanted) and _has_length(record, design):
                yield name if design.balance else "", (place, name, record)

    drawn = draw(candidates(), design.size, design.seed)
    if not drawn:
        raise InputError(f"{dataset.name}: no article fits, so there is nothing to draw from")
    places, names, records = zip(*drawn, strict=True)
    if absent := sorted(wanted - set(names)):
        raise InputError(f"--only: no article that fits has the {design.balance} {absent[0]!r}")
    if not design.test_share:
        return list(map(Sampled, records, names))
    # A reprint may come weeks later, and so be in a story of its own.
    prints = [stories.fingerprints.get(place) or fingerprint(_document(record)) for place, _, record in drawn]
    groups = merge_groups(stories.of(places), find_originals(prints))
    in_test = split_off(groups, names, design.test_share, design.seed)
    return list(map(Sampled, records, names, map(str, groups), in_test))


def _has_length(record: Record, design: SampleDesign) -> bool:
    if not (design.min_words or design.max_words):
        return True
    words = len(record.text.split())
    return (design.min_words or 0) <= words <= (design.max_words or words)


def _document(record: Record) -> Document:
    return preprocess(record.sentences or record.text, record.title)


def save_sample(sample: Sequence[Sampled], path: Path, test_path: Path | None) -> None:
    """Write files that `ringkas import`, `train` and `evaluate` read. Empty columns are left out."""
    rows = list(map(_row, sample))
    filled = {column for row in rows for column, cell in row.items() if cell not in (None, "", ())}
    columns = [column for column in dict.fromkeys(key for row in rows for key in row) if column in filled]
    for target, side in ((path, False), (test_path, True)):
        if target:
            its_rows = (row for row, one in zip(rows, sample, strict=True) if one.test is side)
            save_rows(its_rows, columns, target)


def _row(sampled: Sampled) -> Mapping[str, object]:
    record = sampled.record
    fields = ("url", "source", "region", "title", "published_at", "modified_at", "author", "section", "tags")
    row = {name: getattr(record, name) for name in (*fields, "text", "sentences", "label", "references")}
    row |= {"content": "teaser" if record.content == "teaser" else None, "extractive": record.picks}
    # After --map, a column of the user's may have the name that a field is written under.
    taken = set(map(header_key, row))
    for header, cell in record.extra.items():
        row[f"original_{header}" if header_key(header) in taken else header or "unnamed"] = cell
    return row | ({"story_id": sampled.story} if sampled.story else {})
