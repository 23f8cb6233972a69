"""The words by which an Indonesian sentence leans on what came before it."""

import re


def _any_of(phrases: str) -> str:
    return "(?:" + "|".join(phrase.strip() for phrase in phrases.split(",")) + ")"


_SPEECH = _any_of("""
    kata, ujar, ucap, tutur, ungkap, jelas, terang, papar, tegas, imbuh, tambah, lanjut, sambung, sebut, beber,
    tandas, pungkas, urai, tukas, menurut, tulis, harap, jawab, kenang, tanya, timpal, tutup, pinta
""")
_PRONOUN = _any_of("ia, dia, beliau, dirinya, pihaknya, mereka")

# The patterns from here to `NOW` are for a sentence's first tokens, each followed by a space.

# Points at the very words before it.
POINTER = re.compile(_any_of(r"""
    (?:\S+ ){0;2}hal (?:itu|ini|tersebut|senada|serupa|yang sama), (?:semua )?(?:itu|ini), itulah, senada, keduanya,
    ketiganya, yakni, yaitu, atau, serta, melainkan, termasuk, misalnya, misal, contohnya, sebut saja, artinya,
    salah satunya, di ?antaranya, antara lain, rinciannya, sisanya, selebihnya, demikian, begitu (?:juga|pula|pun),
    pertama, kedua nya, di (?:sana|situ), dari (?:sana|situ|sini)
""").replace(";", ",") + " ")  # fmt: skip

# Argues with or from the last thing that the writer said.
CONNECTIVE = re.compile(_any_of("""
    namun, tetapi, tapi, akan tetapi, hanya saja, sayangnya, sebaliknya, sedangkan, padahal, apalagi, terlebih,
    (?:meski|meskipun|kendati|kendatipun|walau|walaupun|dengan) (?:demikian|begitu), oleh (?:karena|sebab),
    (?:karena|untuk|setelah|saat|ketika|sejak|usai|kala|waktu) itu, karenanya, sebab, pasalnya, soalnya, alasannya,
    akibatnya, alhasil, hasilnya, sehingga, maka, makanya, jadi, tujuannya, caranya, dampaknya, penyebabnya,
    buktinya, nyatanya, setelahnya, justru
""") + " ")  # fmt: skip

# Reads well after anything, but cannot open a summary.
ADDITION = re.compile(_any_of("""
    sementara(?: itu)?, sebelumnya, adapun, di sisi lain, di lain pihak, (?:secara )?terpisah, lebih (?:lanjut|jauh),
    seperti diketahui, sebagai informasi, diketahui, diberitakan sebelumnya, (?:selain|di ?samping) itu,
    (?:tak|tidak|bukan) (?:hanya|cuma) itu, dan, juga, bahkan, kemudian, lalu, lantas, selanjutnya, berikutnya, nah
""") + " ")  # fmt: skip

# `Proyek itu`, `Dalam rapat tersebut`: the group holds the words before the demonstrative.
DEMONSTRATIVE = re.compile(r"((?:\S+ ){1,4}?)(tersebut|itu|ini) ")

# With these, `ini` is the time of writing.
NOW = re.compile(r"\b" + _any_of("""
    saat, hari, tahun, kali, pekan, minggu, bulan, musim, pagi, siang, sore, malam, selama, sejauh, belakangan,
    baru, lama, akhir, dewasa
""") + " $")  # fmt: skip

# The rest are for the text.

# A pronoun in the first words, with no name before it that it could stand for.
PRONOUN = re.compile(
    rf"(?:(?:\w+[ ,]+)(?:(?![A-Z])\w+[ ,]+){{0,3}}?)??(?i:{_PRONOUN}(?! yang)|{_SPEECH}nya)\b"
)
UNNAMED_SPEAKER = re.compile(rf"[,\"”] ?(?:{_SPEECH}(?:nya| {_PRONOUN})|{_PRONOUN} men\w+)\b")
NAMED_SPEAKER = re.compile(
    rf"[\"”] ?,? ?{_SPEECH} (.{{1,100}}?)(?: (?:di|kepada|saat|dalam|seperti|usai|pada) |[,(]|$)"
)
SUBJECT = re.compile(r"(?:Menurut |Kata )?((?:[A-Z]\w+ ){0,5}[A-Z]\w+)")
CAPITALISED = re.compile(r"\b[A-Z][a-z]\w*")
