"""Patterns for anaphora and discourse connectives: the ways a sentence depends on earlier ones."""

import re


def _any_of(phrases: str) -> str:
    return "(?:" + "|".join(phrase.strip() for phrase in phrases.split(",")) + ")"


_SPEECH = _any_of("""
    kata, ujar, ucap, tutur, ungkap, jelas, terang, papar, tegas, imbuh, tambah, lanjut, sambung, sebut,
    beber, tandas, pungkas, urai, tukas, menurut, tulis, harap, jawab, kenang, tanya, timpal, tutup, pinta
""")
_WAS_SAID = "di" + _any_of("kata, jelas, terang, tambah, ungkap, tegas, tutur, papar, sampai") + "kan"
_PRONOUN = _any_of("ia, dia, beliau, dirinya, pihaknya, mereka")
_POINTERS = _any_of(r"""
    (?:\S++ )?(?:\S++ )?hal (?:itu|ini|tersebut|senada|serupa|yang sama), (?:semua )?(?:itu|ini), itulah,
    senada, keduanya, ketiganya, yakni, yaitu, atau, serta, melainkan, termasuk, misalnya, misal, contohnya,
    sebut saja, artinya, salah satunya, (?:\S++ )?di ?antaranya, antara lain, rinciannya, sisanya, selebihnya,
    demikian, begitu (?:juga|pula|pun), di (?:sana|situ|dalamnya), dari (?:sana|situ|sini), terutama,
    khususnya, seperti(?! yang | di| kita | biasa| apa), semisal(?:nya)?, mulai dari,
    dari jumlah (?:itu|ini|tersebut), ya, cocok (?:untuk|bagi|buat|banget), terlihat (?:saat|ketika|dari),
    inilah, baik (?:untuk|itu|dari|di), tak terkecuali, sembari, merupakan, dengan alasan, jawabannya,
    jika (?:belum|tidak|sudah|ya|iya), (?:pun )?(?:sama|serupa) (?:seperti|halnya|dengan), bahwa,
    yang (?:jelas|pasti|ada), di mana, hingga akhirnya, (?:\S++ )(?:\S++ )?(?:serupa|senada),
    (?:\S++ )?(?:\S++ )?(?:\S++ )?(?:inilah|itulah|sinilah), ada (?:juga|pula|yang), mengingat,
    (?:angka|jumlah|nilai|nominal|catatan|capaian) (?:itu|ini|tersebut),
    (?:kondisi|situasi|cara|pernyataan|informasi) (?:itu|ini|tersebut)
""")
_CONNECTIVES = _any_of("""
    namun, tetapi, tapi, akan tetapi, hanya saja, sayangnya, sebaliknya, sedangkan, padahal, apalagi,
    terlebih, (?:meski|meskipun|kendati|kendatipun|walau|walaupun|dengan) (?:demikian|begitu), justru,
    oleh (?:karena|sebab), (?:karena|untuk|setelah|saat|ketika|sejak|usai|kala|waktu) itu, karenanya, sebab,
    pasalnya, soalnya, alasannya, akibatnya, alhasil, hasilnya, sehingga, maka, makanya, jadi, tujuannya,
    caranya, dampaknya, penyebabnya, buktinya, nyatanya, setelahnya, karena itulah, (?:tak|tidak) heran,
    akhirnya, untungnya, beruntung, setelah kejadian, (?:mendengar|melihat|menanggapi) itu
""")
_ADDITIONS = _any_of("""
    sementara(?: itu)?, sebelumnya, adapun, di sisi lain, di lain (?:pihak|sisi), (?:secara )?terpisah,
    lebih (?:lanjut|jauh), (?:seperti|untuk) diketahui, sebagai informasi, diketahui, diberitakan sebelumnya,
    (?:selain|di ?samping) itu, (?:tak|tidak|bukan) (?:hanya|cuma) itu, dan, juga, bahkan, kemudian, lalu,
    lantas, selanjutnya, berikutnya, nah, ternyata, tak tanggung-tanggung, ironisnya, menariknya, terbaru,
    pastinya, tentu saja, kali ini, yang(?! jelas | pasti | ada )
""")
_TIMES = _any_of("""
    saat, hari, tahun, kali, pekan, minggu, bulan, musim, pagi, siang, sore, malam, selama, sejauh,
    belakangan, baru, lama, akhir, dewasa, zaman, era, digital
""")
_AFTER_A_NAME = _any_of("di, kepada, saat, dalam, seperti, usai, pada")

# These are for a sentence's first tokens, each followed by a space.

POINTER = re.compile(f"{_POINTERS} ")  # Refers to the previous sentence.
CONNECTIVE = re.compile(f"{_CONNECTIVES} ")  # Contrasts with or follows from the last narrated sentence.
ADDITION = re.compile(f"{_ADDITIONS} ")  # Reads well after anything, but cannot open a summary.
# `Proyek itu`, `dalam rapat tersebut`, but not `tahun ini` or `selain itu`.
DEMONSTRATIVES = frozenset({"itu", "ini", "tersebut"})
# `Tim Naga pun kalah` adds to something said before.
ADDITIVES = frozenset({"pun", "juga", "pula", "lainnya"})
# With `itu`, these stand for the article's own event or person, so any earlier sentence will do.
MAIN_SUBJECT = re.compile(
    _any_of(
        "kesempatan, insiden, peristiwa, kejadian, kasus, acara, berusia, asal, kelahiran, berjuluk, disapa"
    )
)
TIME_NOUN = re.compile(rf"\S*{_TIMES}")

# These are for the text.

ENUMERATION = re.compile("(?:yang )?(?:pertama|kedua|ketiga|keempat|kelima|terakhir) ?,", re.IGNORECASE)
# A pronoun in the first words, with no name before it that it could stand for.
PRONOUN = re.compile(
    rf"(?:\w++[ ,]++(?:(?![A-Z])\w++[ ,]++){{0,3}}?)??(?i:{_PRONOUN}(?! yang)|(?:{_SPEECH}|{_WAS_SAID})nya)\b"
)
# `Proyek itu, kata dia,` and `Di tengah persaingan, ia`
UNNAMED_ASIDE = re.compile(
    rf"[^,]{{1,150}}+, {_SPEECH}(?:nya| {_PRONOUN}) ?,|.[^,A-Z]{{1,150}}+, (?:ia|dia) "
)
# A sentence with any of these does not open a summary, unless it opens the article.
ANY_REFERENCE = re.compile(
    r" (?:ia|dia|mereka|tersebut|itu|(?<![Hh]ari )(?<![Ss]aat )(?<![Tt]ahun )ini|di sini)\b"
)
UNNAMED_SPEAKER = re.compile(rf"[,\"”] ?(?:{_SPEECH}(?:nya| {_PRONOUN})|{_PRONOUN} men\w+)\b")
NAMED_SPEAKER = re.compile(rf"[\"”] ?,? ?{_SPEECH} (?!{_PRONOUN}\b)(.{{1,100}}?)(?: {_AFTER_A_NAME} |[,(]|$)")
SUBJECT = re.compile(r"(?:Menurut |Kata )?((?:[A-Z]\w+ ){0,5}[A-Z]\w+)")
CAPITALISED = re.compile(r"\b[A-Z][a-z]\w*")
# `Ratna menambahkan`, `kata Ratna`: someone whom the article has introduced in full before.
LONE_NAME = re.compile(r"[A-Z](?<!\w.)[a-z'’]++(?![\w-]| [A-Z(])")
BEFORE_SPEAKER = re.compile(rf"(?i:{_SPEECH}|{_WAS_SAID}|bagi)")
BEFORE_SUBJECT = re.compile(r"|.*,|[Dd]r\.?")
AFTER_SUBJECT = re.compile(
    r",? (?:juga |pun |yang |(?:sendiri |turut |sempat )?(?:me|ber|di[a-z]|tak |yakin))"
)
REST_OF_NAME = re.compile(r" [A-Z]| \(\d")
ASKED = re.compile(r"\?[,\"” ]{1,4}(?:tanya|cecar)")
