"""Telling a video, photo or infographic from an article before it is fetched."""

import re

_KINDS = "videos?|foto|photos?|readfoto|images|galeri|gallery|infografi[ks]"
# A host's first label or a folder. The slug itself often starts with "video-" in an ordinary article.
_MEDIA_URL = re.compile(rf"/(?:{_KINDS}|foto-[a-z]+)/[^?]|//(?:{_KINDS})\.")
_MEDIA_TITLE = re.compile(rf"(?:{_KINDS}) ?:|\[(?:{_KINDS})\]", re.IGNORECASE)


def is_media(url: str | None, title: str | None) -> bool:
    return bool(_MEDIA_URL.search((url or "").partition("?")[0]) or _MEDIA_TITLE.match(title or ""))
