"""What `learned` adds to the model's relevance, which is at most 1, and what it takes away."""

from typing import NamedTuple


class Weights(NamedTuple):
    quotation: float  # It mostly restates the narration.
    place: float  # The log of its place in the article.
    restated: float  # The share of its stems that the summary already has, squared.
    # For all of the headline's words together. A short headline restates the lead, which the model picks
    # anyway. A long one, or one of two clauses, adds a claim that the article makes further down.
    words: float
    long_headline: float
    second_clause: float
    # For a figure of the headline, for the kind of fact that it promises, and for an item of its list.
    figure: float
    answer: float
    list_item: float


# From `python -m training.summary_weights`. The headline counts for less in the first round, so that the
# summary keeps the lead that the rest builds on.
FIRST_ROUND = Weights(
    quotation=-0.1,
    place=0.01,
    restated=0.0,
    words=0.42,
    long_headline=4.39,
    second_clause=0.84,
    figure=0.37,
    answer=0.15,
    list_item=0.27,
)
LATER_ROUNDS = Weights(
    quotation=-0.13,
    place=-0.08,
    restated=-0.12,
    words=0.37,
    long_headline=8.23,
    second_clause=2.35,
    figure=1.05,
    answer=0.41,
    list_item=0.43,
)
