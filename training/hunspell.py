"""Reads the word list of Debian's hunspell-id."""

import re
from pathlib import Path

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
    "me-": "M0 MM D0 O0",
    "me-i": "Mi Mm Di Oi i0",
    "me-kan": "Mk Mo Dk Ok k0",
    "me-ber-kan": "Me",
    "me-ke-i": "Mg Dm",
    "me-per-": "MR DR R0",
    "me-per-i": "Mt Mp Dt Ri",
    "me-per-kan": "Mu Mq Du Rk",
    "me-se-kan": "Mx Dv",
    "menge-": "MG",
    "menge-kan": "Mh",
    "pe-": "P0 PE PG PK",
    "pe-an": "Pa Pf Pg Pl",
    "pe-ber-an": "Pc",
    "pe-per-": "PR",
    "pe-per-an": "Ps",
    "penge-": "PN",
    "penge-an": "Po",
    "per-an": "Ra",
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


def read_dictionary(path: Path) -> dict[str, set[str]]:
    """Each entry in lower case, with the derivations that its flags attest."""
    entries: dict[str, set[str]] = {}
    for line in path.read_text(encoding="latin-1").splitlines():
        word, _, flags = line.strip().partition("/")
        fragment = "-" in word and "A2" in flags  # as kata-ngata, which stands only after a prefix
        if not fragment and re.fullmatch(r"[A-Za-z]{2,}(-[A-Za-z]+)*", word):
            attested = (_DERIVATIONS[flag] for flag in re.findall("..", flags) if flag in _DERIVATIONS)
            entries.setdefault(word.lower(), set()).update(attested)
    return entries
