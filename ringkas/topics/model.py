"""A trained topic model, and how it turns scores into an answer."""

from dataclasses import dataclass
from typing import NamedTuple

from ringkas.topics.calibration import Calibration
from ringkas.topics.features import Features, Floats
from ringkas.topics.options import OTHER
from ringkas.topics.scorers import Scorer

MIN_PROBABILITY = 0.35
FOREIGN_TRUST = 0.1


class Verdict(NamedTuple):
    topic: str
    confidence: float
    probabilities: dict[str, float]


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class TopicModel:
    method: str
    topics: tuple[str, ...]
    features: Features
    columns: dict[str, int]
    idf: Floats
    scorer: Scorer
    """Scores each topic, and after them `lainnya` if there were examples of it."""
    calibration: Calibration
    indonesian: bool
    """Whether it was trained on Indonesian, and so has nothing to say of other languages."""
    version: str = "unsaved"

    def __repr__(self) -> str:
        return f"<TopicModel {self.method} {self.version}: {', '.join(self.topics)}>"

    def judge(self, scores: Floats, length: float, indonesian: bool) -> Verdict:
        """The chance that no topic fits is spread evenly over the topics: it flattens, and never reorders."""
        shares = self.calibration.probabilities(scores, length)[: len(self.topics)]
        if self.indonesian and not indonesian:
            shares = [share * FOREIGN_TRUST for share in shares]
        best, rest = max(shares), max(1 - sum(shares), 0)
        even = rest / len(shares)
        fits = length > 0 and best >= max(rest, MIN_PROBABILITY)
        return Verdict(
            self.topics[shares.index(best)] if fits else OTHER,
            best + even,
            {topic: share + even for topic, share in zip(self.topics, shares, strict=True)},
        )
