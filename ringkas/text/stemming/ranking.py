"""Chooses the likeliest of all the roots that the affix rules allow."""

from collections.abc import Mapping

from ringkas.text.stemming.affixes import ENDINGS, Reading, readings

# A reading earns points for its root's length (short roots turn up inside words by chance) and use in news.
_LENGTH_POINTS = (0, 0, 0.25, 2.6, 4.25, 5, 5.75, 6.5, 7.25)
_USE_POINTS = {str(level): level / 2 for level in range(10)}

# The derivations that Indonesian has, by what each costs on a root that is not known to take it.
_DERIVATION_COSTS = {
    3: "me- me-kan pe-an ke-an ber- ter- per-an",
    4: "-an me-i pe- se- ber-an ber-kan ter-kan ter-i me-per- me-per-kan me-per-i Ce-an",
    5: """ke- se-an me-ber-kan me-ke-kan me-ke-i me-se-kan pe-ber-an pe-ke-an pe-per- pe-per-an ber-ke-an
        ber-pe- ber-pe-an ber-per-an ber-se- ber-se-an ke-ber-an ke-ter-an ke-pe-an ke-se- ke-se-an se-pe-
        se-per- se-pe-an per-se-an ter-per- menge- menge-kan penge- penge-an""",
    6: """ke-i me-se-i me-ter-kan me-ber- me-ber-i me-ke- me-me- pe-se-an pe-ber- ber-ke- ber-per- ber-i
        ke-me-an ke-per-an se-ke- se-me- se-ber- se-ter- se-per-an ter-ke- ter-per-i ter-per-kan
        ter-ber-kan""",
}
_CLITIC_COSTS = {"": 0, "nya": 0.5, "ku": 2, "mu": 2, "lah": 1, "kah": 1.5, "pun": 1, "tah": 5}
_MISSPELLING_COST = 3
_OTHER_SUFFIX = {"an": "kan", "kan": "an"}


def _derivations() -> dict[str, tuple[str, float, float]]:
    """For prefixes and a suffix: how an entry attests them, their cost if it does, and if it does not."""
    table: dict[str, tuple[str, float, float]] = {"": ("", 0, 0)}
    for cost, group in _DERIVATION_COSTS.items():
        for derivation in group.split():
            mark = f" {derivation} "
            table[derivation.removeprefix("-")] = (mark, 0, cost)
            if derivation.startswith("me-"):  # a verb also has passives and an imperative
                verb = derivation.removeprefix("me-")
                table[f"di-{verb}"] = (mark, 0, cost)
                table[f"ku-{verb}"] = table[f"kau-{verb}"] = (mark, 2, cost + 4)
                table.setdefault(verb, (mark, 1, cost + 1.5))
    table["i"] = (" me-i ", 1, 99)  # names and loans end in -i: Bali, politisi
    return table


_DERIVATIONS = _derivations()
_ENDINGS = {
    ending: (suffix, _CLITIC_COSTS[possessive] + _CLITIC_COSTS[particle])
    for ending, (suffix, possessive, particle) in ENDINGS.items()
}


def score(reading: Reading, roots: Mapping[str, str]) -> float:
    """How likely a reading is. At zero or below, the word more likely has none of these roots."""
    prefixes, root, ending = reading
    suffix, cost = _ENDINGS[ending]
    derivation = _DERIVATIONS.get(prefixes + suffix)
    if not derivation and root[-1] == "k" and suffix in _OTHER_SUFFIX:
        # After a k writers confuse the two: menaikan for menaikkan, penegakkan for penegakan.
        derivation = _DERIVATIONS.get(prefixes + _OTHER_SUFFIX[suffix])
        cost += _MISSPELLING_COST
    if not derivation:
        return 0
    if ending == "nya" and not prefixes:  # peluangnya goes where peluang does
        cost -= 2.5
    length = len(root)
    if "nge-" in prefixes:
        if length > 4:  # menge- is for roots of one syllable
            return 0
        length += 3  # to outweigh its longer rival: menge-cek, not meng-(k)ecek
    entry = roots[root]
    mark, attested, unattested = derivation
    cost += attested if mark in f"{entry} " else unattested
    return _LENGTH_POINTS[min(length, 8)] + _USE_POINTS[entry[0]] - cost


def likeliest_root(word: str, roots: Mapping[str, str]) -> str | None:
    """The root of the word's best reading, or None if no reading is likely."""
    best, best_score = None, 0.0
    for reading in readings(word, roots):
        if (points := score(reading, roots)) > best_score:
            best, best_score = reading[1], points
    return best
