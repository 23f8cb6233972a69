"""Rebuilds the stemmer's root list from Debian's hunspell-id: `python -m training.roots [id_ID.dic]`."""

import re
import sys
from collections import defaultdict
from pathlib import Path

from ringkas.text.stemming.lexicon import ROOTS_FILE

DICTIONARY = Path("/usr/share/hunspell/id_ID.dic")

# Each derivation in the stemmer's notation, and the dictionary's flags that attest it. Active, passive and
# imperative forms of a verb imply each other, so they are all written with me-.
_FLAGS = {
    "-an": "a0",
    "ber-": "B0 BE",
    "ber-an": "Ba Bf",
    "ber-kan": "Bk Bg",
    "ber-ke-an": "Bl",
    "ber-pe-": "BP",
    "ber-pe-an": "Bq",
    "ber-se-": "BS",
    "ke-": "K0",
    "ke-an": "Ka",
    "ke-ber-an": "Kc",
    "ke-pe-an": "Kq",
    "ke-se-an": "Kt",
    "ke-ter-an": "Ku",
    "me-": "M0 MM MG D0 O0",
    "me-i": "Mi Mm Di Oi i0",
    "me-kan": "Mk Mo Mh Dk Ok k0",
    "me-ber-kan": "Me",
    "me-ke-i": "Mg Dm",
    "me-per-": "MR DR",
    "me-per-i": "Mt Mp Dt Ri",
    "me-per-kan": "Mu Mq Du Rk",
    "me-se-kan": "Mx Dv",
    "pe-": "P0 PE PG PK PN",
    "pe-an": "Pa Pg Pl Po",
    "pe-ber-an": "Pc",
    "per-": "R0",
    "per-an": "Ra Pf",
    "per-se-an": "Rt",
    "se-": "S0 Sn",
    "se-an": "Sa",
    "se-pe-": "SP",
    "se-per-": "SR",
    "ter-": "T0 TE",
    "ter-i": "Ti",
    "ter-kan": "Tk Th",
}
_DERIVATIONS = {flag: derivation for derivation, flags in _FLAGS.items() for flag in flags.split()}


def root_list(dictionary: Path = DICTIONARY) -> str:
    """The text of the root file: on each line a root, a tab and the derivations that it is known to take."""
    roots: dict[str, set[str]] = defaultdict(set)
    for entry in dictionary.read_text(encoding="latin-1").splitlines()[1:]:
        word, _, flags = entry.strip().partition("/")
        if re.fullmatch(r"[a-z]+(-[a-z]+)*", word := word.lower()):
            roots[word].update(_DERIVATIONS[flag] for flag in re.findall("..", flags) if flag in _DERIVATIONS)
    return "".join(f"{root}\t{' '.join(sorted(taken))}\n" for root, taken in sorted(roots.items()))


if __name__ == "__main__":
    ROOTS_FILE.write_text(root_list(*map(Path, sys.argv[1:])), encoding="utf-8")
