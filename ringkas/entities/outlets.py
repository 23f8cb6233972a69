"""News outlets, which articles name as their own source far more often than as a subject."""

import re

from ringkas.entities.keys import fold_words

_OUTLETS = (
    "afp|al jazeera|antara|ap|associated press|bbc|bisnis indonesia|bloomberg|bola com|bolasport|cnbc|cnn"
    "|fimela|guardian|jawa pos|kompas|kumparan|liputan6|media indonesia|new york times|okezone|republika"
    "|reuters|sindonews|tempo|xinhua"
)
_WEB_ADDRESS = "(?:com|co|id|co id|net)"
_OUTLET = re.compile(
    rf"(?:the |cek fakta )?(?:{_OUTLETS})(?: indonesia| news| sport| tv)?(?: {_WEB_ADDRESS})?"
    r"|(?:tribun(?!al)|detik).*"  # with an edition or a section, as in TribunJatim and detikOto
    rf"|(?:bisnis|merdeka|suara|surya\w*|.*(?:news|pos|liputan6)) {_WEB_ADDRESS}"
)


def is_outlet(name: str) -> bool:
    """A web address alone does not make one: Tiket.com is a company."""
    return _OUTLET.fullmatch(" ".join(fold_words(name))) is not None
