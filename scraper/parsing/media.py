"""Telling a video, photo or infographic from an article."""

import re
from collections.abc import Sequence

_KINDS = "videos?|foto|photos?|readfoto|images|galeri|gallery|infografi[ks]"
# A host's first label or a folder. The slug itself often starts with "video-" in an ordinary article.
_MEDIA_URL = re.compile(rf"/(?:{_KINDS}|foto-[a-z]+)/[^?]|//(?:{_KINDS})\.")
_MEDIA_TITLE = re.compile(rf"(?:{_KINDS}) ?:|\[(?:{_KINDS})\]", re.IGNORECASE)
_LONGEST_CAPTION = 300


def is_media_link(url: str | None) -> bool:
    return bool(_MEDIA_URL.search((url or "").partition("?")[0]))


def is_only_a_caption(title: str, paragraphs: Sequence[str]) -> bool:
    """`VIDEO: ...` also heads whole articles, so only the page can tell."""
    return bool(_MEDIA_TITLE.match(title)) and sum(map(len, paragraphs)) < _LONGEST_CAPTION
