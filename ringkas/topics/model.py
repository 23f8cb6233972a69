"""A trained topic model, and how it turns scores into a topic."""

from dataclasses import dataclass
from typing import NamedTuple

from ringkas.text.term_index import TermIndex
from ringkas.topics.calibration import Calibration
from ringkas.topics.features import Features, Floats
from ringkas.topics.options import OTHER
from ringkas.topics.scorers import Scorer

MIN_PROBABILITY = 0.35  # an article whose best topic is less likely than this is `lainnya`
SECOND_TOPIC_PROBABILITY = 0.3
FOREIGN_DISCOUNT = 0.1  # scales the probabilities of text in a language that the model never saw


class Verdict(NamedTuple):
    topic: str
    confidence: float
    probabilities: dict[str, float]

    @property
    def second_topic(self) -> str | None:
        """The runner-up, if it is likely too. An article filed as `lainnya` has none."""
        if self.topic == OTHER or self.confidence > 1 - SECOND_TOPIC_PROBABILITY:
            return None
        probability, topic = max((p, topic) for topic, p in self.probabilities.items() if topic != self.topic)
        return topic if probability >= SECOND_TOPIC_PROBABILITY else None


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class TopicModel:
    method: str
    topics: tuple[str, ...]
    features: Features
    columns: TermIndex
    """The vocabulary: each term's position in `idf` and in the scorer."""
    idf: Floats
    scorer: Scorer
    """Scores each topic, followed by `lainnya` if the training data had examples of it."""
    calibration: Calibration
    indonesian: bool
    """Whether it was trained on Indonesian. If so, text in other languages is `lainnya`."""
    version: str = "unsaved"

    def __repr__(self) -> str:
        return f"<TopicModel {self.method} {self.version}: {', '.join(self.topics)}>"

    def decide(self, scores: Floats, length: float, indonesian: bool) -> Verdict:
        """The topic for these scores. `length` is the norm of the article's TF-IDF vector.

        The probability that no topic fits is spread evenly over the topics, so that theirs sum to 1.
        """
        shares = self.calibration.probabilities(scores, length)
        if self.indonesian and not indonesian:
            shares = [share * FOREIGN_DISCOUNT for share in shares]
        shares, lainnya = shares[: len(self.topics)], sum(shares[len(self.topics) :], 0.0)
        best, rest = max(shares), max(1 - sum(shares), 0)
        even = rest / len(shares)
        probabilities = {topic: share + even for topic, share in zip(self.topics, shares, strict=True)}
        if length > 0 and best >= max(rest, MIN_PROBABILITY):
            return Verdict(self.topics[shares.index(best)], best + even, probabilities)
        return Verdict(OTHER, lainnya, probabilities)
