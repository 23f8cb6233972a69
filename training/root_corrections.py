"""Corrections to hunspell-id, model-read from the commonest words of the training articles."""

# A spelling checker lists some derived words, to hang further affixes on them. They are no roots.
DERIVED = """
    apakah bagaimanapun belajar berlaku besaran biarkan bordiran boyongan curigai dedaunan kehendak
    kepulauan ketahu ketengah ketidur lajar mengerti mengkaji meraga merata meskipun mupus pelajar pelari
    pengapa pengerti perata perhati perinci permalu petinggi segani sepenuh setebal setinggi walaupun
"""

# It leaves out words that it can spell by accident (tap-i), and function words whose affix has fused.
MISSING = """
    adalah berbagai difabel direktori hembus iya kurasi lesat mengapa mulai sebelum selama semakin sereal
    sesudah setelah setiap tapi teka-teki terong
"""

# Scrapers glue these so often that the news seems to derive words from them.
GLUED = {"klikdi"}

# Doubled, these do not mean what they do alone: laba is profit and laba-laba a spider.
FIXED_DOUBLES = """
    abu alang alih alun anai ari biri cita cuma hati kuda laba labi laki langit layang mata oleh onde otak
    pura tiba undang
"""

# Rare derivations that are spelt like a common one of another root: berawan is cloudy (awan), not rawan.
SHADOWING = {
    "etik": {"me-"},
    "kadang": {"me-"},
    "kambang": {"me-"},
    "karung": {"me-i"},
    "kelas": {"me-", "pe-an"},
    "mula": {"me-i"},
    "rapi": {"ber-"},
    "rawan": {"ber-"},
    "risak": {"ter-"},
    "tik": {"menge-", "penge-an"},
}
