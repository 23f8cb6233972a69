"""The articles that are held out for judging summaries by reading. No rule or weight may come from them."""

from random import Random
from typing import Any

from training.corpora import rows


def reading_sample() -> list[dict[str, Any]]:
    articles = rows("fortnight")
    return [articles[index] for index in sorted(Random(20270104).sample(range(len(articles)), 100))]
