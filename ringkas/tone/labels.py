"""The three tones, and the ways people write them."""

from ringkas.errors import InputError

TONES = ("positif", "netral", "negatif")
POSITIVE, NEUTRAL, NEGATIVE = TONES

_SPELLINGS = {
    spelling: tone
    for tone, spellings in {
        POSITIVE: "positif positive pos",
        NEUTRAL: "netral neutral net neu",
        NEGATIVE: "negatif negative neg",
    }.items()
    for spelling in spellings.split()
}


def tone_named(name: str) -> str:
    """The tone meant by an Indonesian or English name, in any case.

    Numbers are refused: 1 is positive in a sheet coded -1, 0, 1, and neutral in one coded 0, 1, 2.
    """
    if tone := _SPELLINGS.get(name.strip().casefold()):
        return tone
    raise InputError(
        "there is no tone {tone!r}; choose from {choices}", tone=name[:60], choices=", ".join(TONES)
    )
