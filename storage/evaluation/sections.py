"""The topic that a label, or a publisher's section, names."""

from collections.abc import Iterable, Mapping

from sqlalchemy import Connection, select

from storage.filters import fold_name
from storage.tables.evaluation import section_topics


def load_sections(connection: Connection) -> dict[str, str]:
    return {fold_name(section): topic for section, topic in connection.execute(select(section_topics))}


class TopicNames:
    """One model's topics, under any spelling: `Gaya Hidup` is `gaya_hidup`."""

    def __init__(self, topics: Iterable[str], sections: Mapping[str, str]) -> None:
        self._topics = {fold_name(topic): topic for topic in topics}
        mapped = {section: self._topics.get(fold_name(topic)) for section, topic in sections.items()}
        self._sections = mapped | self._topics

    def of_label(self, label: str | None) -> str | None:
        """A label that is none of the topics stays, in lower case."""
        return self._topics.get(fold_name(label), " ".join(label.lower().split())) if label else None

    def of_section(self, section: str | None) -> str | None:
        """None for a section that names none of the topics."""
        return self._sections.get(fold_name(section)) if section else None
