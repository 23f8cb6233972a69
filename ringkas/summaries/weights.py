"""What `learned` adds to the model's relevance, which is at most 1, and what it takes away."""

from typing import NamedTuple


class Weights(NamedTuple):
    """`python -m training.summary_weights` searches on from these, and prints what it finds."""

    # The gain for all of the headline's words together. A short headline restates the lead, which the model
    # picks anyway. A long one, or one of two clauses, adds a claim that the article makes further down.
    words: float = 0.21
    long_headline: float = 0.35
    second_clause: float = 1.6
    # A word's part in that grows with its rarity in the article, and with its place in the headline.
    rare_word: float = 0.4
    late_word: float = 0.6
    # Gains for a figure of the headline, for the kind of fact that it promises, and for an item of its list.
    figure: float = 1.1
    answer: float = 0.7
    list_item: float = 0.7
    # One word of the headline, far down in a sentence about something else, is mostly chance. A sentence
    # gains in full with this many of the terms, and half as much at this position.
    enough_terms: float = 2.1
    half_gain_at: float = 29
    # The first pick is mostly the model's, so that the summary keeps the lead that the rest builds on.
    first_round: float = 0.42
    # Penalties. A quotation mostly restates the narration, and an echo is the headline over again.
    quotation: float = 0.2
    echo: float = 0.21
    # For the share of a sentence's stems that the summary already has, squared.
    restated: float = 0.4


FITTED = Weights()
