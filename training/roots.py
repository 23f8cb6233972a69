"""Rebuilds the stemmer's data from hunspell-id and the training articles: `python -m training.roots`."""

import math
import re
import sys
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from ringkas.text.stemming.affixes import ENDINGS, readings
from ringkas.text.stemming.lexicon import DATA
from ringkas.text.stemming.ranking import likeliest_root, score
from training.corpora import rows
from training.hunspell import DICTIONARY, read_dictionary
from training.root_corrections import DERIVED, FIXED_DOUBLES, GLUED, MISSING, SHADOWING

Entries = dict[str, set[str]]

_MIN_ARTICLES = 4
_BARE_PER_DERIVED = 20
_WORD = r"[A-Za-z]+(?:-[A-Za-z]+)*"


def count_words() -> tuple[Counter[str], Counter[str]]:
    """In how many articles each word stands in lower case, and in how many capitalised in mid-sentence."""
    lower: Counter[str] = Counter()
    capitalised: Counter[str] = Counter()
    for row in rows("articles_unlabelled") + rows("topics_train"):
        lower.update(filter(str.islower, set(re.findall(_WORD, row["text"]))))
        capitalised.update({word.lower() for word in re.findall(r"(?<=[a-z,] )[A-Z][a-z]+\b", row["text"])})
    return lower, capitalised


def _as_roots(entries: Entries, uses: Mapping[str, int]) -> dict[str, str]:
    """Entries in the form that `lexicon.roots` documents."""
    return {
        root: " ".join([str(min(9, int(math.log2(1 + uses.get(root, 0))))), *sorted(entries[root])])
        for root in sorted(entries)
    }


def _is_reduplication(word: str, entries: Entries, lower: Counter[str]) -> bool:
    """Whether an entry repeats a root that also stands alone: anak-anak, but not kupu-kupu."""
    half, hyphen, _ = word.partition("-")
    return bool(hyphen) and half in entries and (bool(entries[half]) or lower[half] > lower[word])


def _new_roots(roots: Mapping[str, str], lower: Counter[str]) -> set[str]:
    """Words that the dictionary lacks, and from which the news derives others: rinci, validasi, fitur."""
    unknown = {word for word in lower if word not in roots and not likeliest_root(word, roots)}
    common = {
        word: "0" for word in unknown if lower[word] >= _MIN_ARTICLES and len(word) > 3 and word.isalpha()
    }
    forms: Counter[str] = Counter()
    for word in unknown:
        half, _, other = word.partition("-")
        if half == other and half in common and lower[half] > lower[word]:
            forms[half] += lower[word]
        for reading in readings(word, common):
            if reading[0] and score(reading, common) > 0:
                forms[reading[1]] += lower[word]
    # Speech drops the me- of a verb and keeps its nasal: nanya is no root.
    nasal = (root for root in forms if root[0] in "mn")
    clipped = {root for root in nasal if (likeliest_root(f"me{root}", roots) or "").endswith(root[2:])}
    found = {root for root, articles in forms.items() if articles > 2} - clipped
    return {root for root in found if not any(other != root for _, other, _ in readings(root, found))}


def _weighed(entries: Entries, lower: Counter[str]) -> dict[str, str]:
    """The entries with what the news shows of each root, by the words that can be read in no other way."""
    uses = Counter({root: lower[root] // _BARE_PER_DERIVED for root in entries})
    roots = _as_roots(entries, uses)
    for word in lower.keys() - roots.keys():
        likely = [reading for reading in readings(word, roots) if score(reading, roots) > 0]
        if len({root for _, root, _ in likely}) == 1:
            prefixes, root, ending = likely[0]
            if prefixes or ENDINGS[ending].suffix:
                uses[root] += lower[word]
    return _as_roots(entries, uses)


def _names(roots: Mapping[str, str], lower: Counter[str], capitalised: Counter[str]) -> list[str]:
    """Words that would lose an affix, but that the news writes only with a capital."""
    return sorted(
        word
        for word, articles in capitalised.items()
        if articles >= max(3, 10 * lower[word]) and word not in roots and _is_doubtfully_derived(word, roots)
    )


def _is_doubtfully_derived(word: str, roots: Mapping[str, str]) -> bool:
    """Institutions and headlines also capitalise plainly derived words: Perhubungan, Himpunan, Dekati."""
    scored = [(score(reading, roots), reading[2]) for reading in readings(word, roots)]
    points, ending = max(scored, default=(0, ""))
    return points > 0 and ending not in {"kan", "nya"} and (points < 6.5 or not ENDINGS[ending].suffix)


def _corrected(listed: Entries, lower: Counter[str]) -> Entries:
    imperatives = (f"{root}kan" for root in listed if "me-kan" in listed[root] and len(root) > 2)
    derived = {*DERIVED.split(), *imperatives}
    kept = [word for word in listed if word not in derived and not _is_reduplication(word, listed, lower)]
    added = [*MISSING.split(), *(f"{half}-{half}" for half in FIXED_DOUBLES.split())]
    return {word: listed.get(word, set()) - SHADOWING.get(word, set()) for word in kept + added}


def build(dictionary: Path = DICTIONARY) -> dict[str, str]:
    """The text of each data file, by name."""
    lower, capitalised = count_words()
    entries = _corrected(read_dictionary(dictionary), lower)
    entries |= {root: set() for root in _new_roots(_weighed(entries, lower), lower) - GLUED}
    roots = _weighed(entries, lower)
    return {
        "roots.tsv": "".join(f"{root}\t{entry}\n" for root, entry in roots.items()),
        "names.txt": "".join(f"{name}\n" for name in _names(roots, lower, capitalised)),
    }


if __name__ == "__main__":
    for name, text in build(*map(Path, sys.argv[1:])).items():
        (DATA / name).write_text(text, encoding="utf-8")
