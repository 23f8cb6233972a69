"""Detects what cannot be a summary sentence: headings, captions, teasers and list items."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise, takewhile

from ringkas.summaries import cues
from ringkas.text.document import Sentence
from ringkas.text.frequencies import is_common_word
from ringkas.text.headline_boundary import is_prose
from ringkas.text.sentences import opens_sentences

_HEADING = "a heading, caption or fragment"
# Longer than this, it is a table or a text that lost its full stops.
MAX_WORDS = 120

_LIST_ITEM = re.compile(r"[-–—•*·▪●✓>#]|\(? ?(?:\d{1,2}|[a-z]|[IVX]{1,4}) ?[.)] ")
_CAPTION = re.compile(r"\( ?(?:ke\w+ (?:dari )?)?(?:kiri|kanan|tengah) ?\)")
_LOWER_CASE_WORD = re.compile(r"(?:^| )[a-z]")
_VERB = re.compile(r" (?:(?:me|di|ber|ter)[a-z]{4,}|adalah) ")
_TEASER_OPENINGS = frozenset(
    """
    berikut inilah yuk simak baca klik saksikan ilustrasi begini segini intip cek nonton tonton ikuti dapatkan
    temukan mari ayo jangan pastikan hubungi kunjungi penasaran keterangan
    """.split()  # noqa: SIM905
)
# Each pattern is tried only on a sentence that has its key word.
_TEASERS = {
    "berikut": r"berikut\b(?! dengan)",
    "inilah": r", inilah",
    "simak": r"simak",
    "selengkapnya": r"selengkapnya",
    "segini": r"segini",
    "bawah": r"di bawah ini",
    "dia": r"^(?:itu|ini) dia",
    "tadi": r"^itu tadi",
    "begini": r", begini",
    "penjelasan": r", ini penjelasan",
    "diulas": r"(?:menarik|akan) (?:untuk )?diulas",
    "membahas": r"(?:kami|kita) akan membahas",
    "mengulas": r"(?:akan|mencoba) mengulas",
    "dibahas": r"menarik untuk dibahas",
    "menghimpun": r"kali ini menghimpun",
    "rangkum": r"rangkum",
    "merangkum": r"\.com? (?:telah |akan )?merangkum",
    "dirangkum": r"dirangkum.*\([\d/]+\)\W*$",
}
_NOTICES = {
    "https": r"https:",
    "http": r"http:",
    "twitter": r"pic\.twitter",
    "klik": r"klik",
    "sini": r"klik ?di sini",
    "disclaimer": r"disclaimer",
    "tautan": r"tautan(?: \w+)? (?:di ?sini|berikut)",
    "link": r"link(?: \w+)? (?:di ?sini|berikut)",
    "artikel": r"artikel (?:kali )?ini",
    "penulis": r"^penulis (?:adalah|merupakan)",
    "mengutip": r"izin .{0,60}mengutip",
    "investasi": r"keputusan investasi ada di tangan",
    "bertanggung": r"tidak bertanggung jawab atas (?:segala|keuntungan|kerugian)",
    "ilustrasi": r"\w/[\w ]+ ilustrasi",
    "dok": r"dok\. ?\w+/",
}
_QUESTION_WORDS = frozenset({"kapan", "apakah", "bagaimana", "siapa", "mengapa"})
# It has the list that it announces.
_WITH_LIST = re.compile(r"(?:yakni|yaitu|:) [^,]+,[^,]+,")
_QUOTE_MARKS = " \"”'’"
# In words, of lines without a full stop.
_LONGEST_HEADING, _LONGEST_FRAGMENT = 12, 20
# What a stray line break cuts off a sentence is most often a linked name.
_LONGEST_NAME = 5


def rejection_reason(sentences: Sequence[Sentence], index: int) -> str | None:
    """Why the sentence cannot be picked, or None if it can."""
    text, tokens = sentences[index].text, sentences[index].tokens
    if len(tokens) > MAX_WORDS:
        return "too long"
    if sentences[index].partial_quote:
        return None if _quotation_goes_on(sentences, index) else "half a quotation"
    mark = text.rstrip(_QUOTE_MARKS)[-1:]
    lost_question_mark = mark.isalnum() and not _QUESTION_WORDS.isdisjoint(tokens)
    if mark == "?" or lost_question_mark or cues.ASKED.search(text):
        return "a question"
    if mark in ";," or _LIST_ITEM.match(text):
        return "a list item"
    # As an article's first sentence, `Berikut jadwal ...` says what the article is.
    if mark == ":" or text.endswith(":.") or ((index or tokens[0] != "berikut") and _is_teaser(text, tokens)):
        return "a teaser"
    if _matches(_NOTICES, text, tokens):
        return "a link or notice"
    if len(tokens) > 12 and _is_table(text, tokens):
        return "a table"
    if _CAPTION.search(text) or not (_LOWER_CASE_WORD.search(text) or text.isupper()):
        return _HEADING
    if len(tokens) < 3 or (mark not in ".!…" and not _lacks_only_full_stop(sentences, index)):
        return _HEADING
    return _HEADING if index and _opens_with_heading(text) else None


def _is_table(text: str, tokens: Sequence[str]) -> bool:
    """Whether it is nearly all names and numbers, with no verb to make a sentence of them."""
    return 8 * sum(map(str.islower, text.split())) < len(tokens) and not (
        text.isupper() or _VERB.search(text)
    )


def _lacks_only_full_stop(sentences: Sequence[Sentence], index: int) -> bool:
    """Whether it is too long for a heading, and either very long or followed by a fresh sentence."""
    length = len(sentences[index].tokens)
    followed = any(
        following.text.lstrip('"“ ')[:1].isupper() and len(following.tokens) > _LONGEST_NAME
        for following in sentences[index + 1 : index + 2]
    )
    return length > (_LONGEST_HEADING if followed else _LONGEST_FRAGMENT)


def _opens_with_heading(text: str) -> bool:
    """Whether a scraper ran a heading into it: `Tarif Naik Pekan Depan Menurut Ratna, harga ...`."""
    capitalised = list(takewhile(lambda word: not is_prose(word), text.split(maxsplit=_LONGEST_FRAGMENT)))
    if len(capitalised) < 5 or text[0] in '"“' or text.isupper():
        return False
    # Unlike a name or a job title, a heading capitalises verbs and function words.
    unlike_names = [
        word
        for before, word in pairwise(capitalised)
        if before[-1].isalnum() and word.istitle() and (opens_sentences(word) or _is_common_verb(word))
    ]
    return len(unlike_names) >= 2


def _is_common_verb(word: str) -> bool:
    return word.startswith(("Me", "Ber", "Di", "Ter")) and is_common_word(word)


def _is_teaser(text: str, tokens: Sequence[str]) -> bool:
    is_imperative = tokens[0] in _TEASER_OPENINGS and not text.startswith(('"', "“", "Cek Fakta"))
    return (is_imperative or _matches(_TEASERS, text, tokens)) and not _WITH_LIST.search(text)


def _matches(patterns: Mapping[str, str], text: str, tokens: Sequence[str]) -> bool:
    return any(re.search(patterns[word], text.lower()) for word in filter(patterns.__contains__, tokens))


def _quotation_goes_on(sentences: Sequence[Sentence], index: int) -> bool:
    """Whether its neighbours hold the rest. They do not where the writer forgot a quotation mark."""
    sentence = sentences[index]
    if sentence.starts_in_quote and not (index and sentences[index - 1].ends_in_quote):
        return False
    return not sentence.ends_in_quote or (index + 1 < len(sentences) and sentences[index + 1].starts_in_quote)
