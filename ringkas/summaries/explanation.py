"""The MMR table of each round."""

from dataclasses import dataclass

import numpy as np

from ringkas.summaries.options import SummaryOptions
from ringkas.summaries.selection import choose
from ringkas.text.document import Document

# A long article's table is cut to its best rows, and the pick.
MAX_ROWS = 50


@dataclass(frozen=True, slots=True)
class Candidate:
    """A row of the table. `note` says why a higher score was refused or a lower one picked."""

    index: int
    relevance: float
    redundancy: float
    score: float
    picked: bool
    note: str | None


def explain(document: Document, options: SummaryOptions) -> list[list[Candidate]]:
    """For each round, the sentences that were still in the running, in article order."""
    indices, rounds, notes = choose(document, options)
    tables = []
    for pick, relevance, redundancy, scores in rounds:
        best = (-scores).argsort(kind="stable")[:MAX_ROWS].tolist()
        tables.append([
            Candidate(
                indices[row], float(relevance[row]), float(redundancy[row]), float(scores[row]),
                row == pick, notes.get(row),
            )
            for row in sorted({pick, *best})
            if scores[row] > -np.inf
        ])  # fmt: skip
    return tables
