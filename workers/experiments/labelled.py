"""Reading labelled articles, to train on or to score."""

from collections.abc import Sequence
from dataclasses import dataclass

from ringkas.errors import InputError
from ringkas.topics.examples import Example, make_example
from workers.experiments.datasets import Dataset, system_cell
from workers.files.records import Record
from workers.files.values import as_text


@dataclass(frozen=True, slots=True)
class LabelledArticle:
    file: str
    row: int
    title: str | None
    example: Example
    own_labels: dict[str, str]  # what the user's own systems said, by column


def read_labelled(
    dataset: Dataset, by_section: bool, group_by: Sequence[str] = (), systems: Sequence[str] = ()
) -> list[LabelledArticle]:
    """Articles with the same values in the `group_by` columns form a group, which is held out as a whole."""
    readers = [dataset.column(name) for name in group_by]
    groups: set[tuple[str, ...]] = set()

    def read(record: Record) -> LabelledArticle:
        own = {column: as_text(system_cell(record, column)) or "" for column in systems}
        groups.add(cells := tuple(str(reader(record)) for reader in readers))
        label = record.section if by_section else record.label
        text = record.sentences or record.text
        example = make_example(label or "", text, record.title, "\t".join(cells) or None)
        return LabelledArticle(record.file, record.row, record.title, example, own)

    articles = list(dataset.map(read))
    for place, name in enumerate(group_by):
        if articles and len({group[place] for group in groups}) == 1:
            raise InputError(
                f"--group-by {name}: no such column, or it is the same in every row. Give source, region, "
                "author, section, file, story_id, or the header of a column of your own."
            )
    return articles
