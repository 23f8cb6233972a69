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
    quotation=-0.09,
    place=0.02,
    restated=0.0,
    words=0.39,
    long_headline=4.51,
    second_clause=0.84,
    figure=0.36,
    answer=0.1,
    list_item=0.26,
)
LATER_ROUNDS = Weights(
    quotation=-0.1,
    place=-0.09,
    restated=-0.09,
    words=0.34,
    long_headline=8.72,
    second_clause=2.45,
    figure=1.14,
    answer=0.43,
    list_item=0.41,
)
