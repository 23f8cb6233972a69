"""Nazief-Adriani, choosing the likeliest of all the roots that the rules allow."""

from ringkas.text.stemming.affixes import ENDINGS, beginnings, endings
from ringkas.text.stemming.lexicon import roots


def best_root(word: str) -> str:
    known = roots()
    if word in known:
        return word
    best, best_score = word, -99.0
    ends = endings(word)
    for prefixes, rest in beginnings(word):
        for end in ends:
            root = rest.removesuffix(end)
            if root in known and len(root) > 2:
                taken = known[root].split()
                derivation = (prefixes or "-").replace("di-", "me-") + ENDINGS[end].suffix
                score = 4 * (derivation in taken) + 0.3 * len(taken) + 0.5 * len(root)
                if score > best_score:
                    best, best_score = root, score
    return best
