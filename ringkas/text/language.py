"""Whether a text is in Indonesian."""

from collections.abc import Sequence
from itertools import chain, islice

from ringkas.text.stemming import is_root, stem
from ringkas.text.stopwords import STOPWORDS
from ringkas.text.tokens import fold, word_spans

# Function words of the languages most likely to turn up. The root dictionary holds some of them as loans.
_ENGLISH = """
    the of and to in is are was were be been that this these for with on at by from it its he she they we you
    his her their our has have had will would not but or an as who which what when there said after over
"""
_JAVANESE = """
    ing lan sing kang iku iki kuwi kanggo karo saka ora ana wis uga dadi yaiku kanthi marang menyang
    arep wong akeh nalika amarga utawa nanging banjur dheweke kabeh durung isih kudu luwih padha
    ingkang punika menika wonten kaliyan saking dhateng sampun boten mboten badhe kula panjenengan inggih nang
"""
_SUNDANESE = """
    jeung anu nu teh téh ka ti dina kana ieu éta eta teu henteu aya geus keur pikeun sareng kalawan mah
    nyaéta nyaeta abdi urang anjeun ogé oge ngeunaan saterusna lamun parantos janten
"""
_OTHERS = """
    el los las del que y por con una le les des et est une dans pour der die das und ist nicht mit
    het een van op voor niet il che ang ng mga sa ay
"""
_FOREIGN = frozenset(f"{_ENGLISH} {_JAVANESE} {_SUNDANESE} {_OTHERS}".split())
_INFORMAL = frozenset({"gitu", "gini", "banget", "tau", "emang", "bgt", "tdk", "dgn", "utk", "udh", "aja"})

_SAMPLE = 600  # Characters.
_SAMPLE_TOKENS = 100
_LAST_LATIN = "\u024f"
# A foreign name or phrase alone is not enough.
_FOREIGN_SCORE = -3


def is_indonesian(text: str, tokens: Sequence[Sequence[str]] = ()) -> bool:
    """False only on evidence: text that is too short to tell, or all names and numbers, passes.

    Passing the sentences' `tokens` allows a quick answer from their stop words.
    """
    middle = list(islice(chain.from_iterable(tokens[len(tokens) // 3 :]), _SAMPLE_TOKENS))
    # About a quarter of the words in Indonesian news are stop words. Half of that share settles it.
    if sum(map(STOPWORDS.__contains__, middle)) > max(len(middle) // 8, 3):
        return True
    step = max(len(text) // 4, _SAMPLE)
    sample = " ".join(text[start : start + _SAMPLE] for start in range(0, len(text), step))
    letters = set(filter(str.isalpha, sample))
    if letters and min(letters) > _LAST_LATIN:
        return False
    return sum(_word_score(sample[start:end]) for start, end in word_spans(sample)) > _FOREIGN_SCORE


def _word_score(written: str) -> float:
    """Positive for a word that looks Indonesian, negative for one that looks foreign."""
    token = fold(written)
    if not token.replace("-", "").isalpha() and token.isascii():
        return 0
    if token[0] > _LAST_LATIN:
        return -1 - len(token) // 12  # Some scripts put no spaces between words.
    in_lower_case = written.islower()
    if token in _FOREIGN:
        return -2 if in_lower_case and token not in ("of", "the") else -1  # Man of the Match
    if token in STOPWORDS or token in _INFORMAL:
        return 2
    if len(token) > 3 and is_root(stem(token)):
        return 1 if in_lower_case else 0.5
    return -1 if in_lower_case and len(token) > 2 else 0
