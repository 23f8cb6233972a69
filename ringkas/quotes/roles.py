"""A person's office or occupation, from the words around their name."""

import re
from collections.abc import Sequence

from ringkas.entities.entity import Entity
from ringkas.quotes.cues import TAGS, word_set
from ringkas.text.stopwords import STOPWORDS

OFFICES = word_set("""
    presiden wapres wakil menteri wamen perdana pm gubernur wagub bupati wabup wali walikota wawali camat
    lurah kades ketua ketum waketum kepala direktur dirut dirjen deputi sekretaris sekjen sekda sekdaprov
    bendahara komisaris komisioner koordinator panglima pangdam komandan dandim danrem kabid kabag kasi
    kasie kanit karo kalapas kajari kajati kakanwil kalaksa jaksa hakim jubir juru anggota rektor dekan
    dosen guru pelatih manajer manager ceo coo cfo cto chief director president presdir head founder
    co-founder pendiri pemilik pengamat pakar peneliti analis analyst ekonom duta dubes penjabat pj pjs plt
    plh pelaksana capres cawapres calon asisten staf humas mantan eks kuasa pengacara penasihat politikus
    politisi legislator senator pimpinan pemimpin general vice senior managing corporate executive country
    marketing vp gm ahli dokter psikolog sosiolog kriminolog epidemiolog aktivis tokoh pengurus pengelola
    petugas pejabat utusan perwakilan kapten pemain gelandang penyerang striker bek kiper pembalap pebalap
    atlet petenis pebulu aktor aktris artis penyanyi musisi sutradara produser presenter komedian vokalis
    selebgram penulis seniman budayawan pengusaha pedagang petani nelayan warga saksi mahasiswa terdakwa
    tersangka raja paus kanselir inspektur pengasuh praktisi prakirawan menko menpora menhub menkeu menkes
    menlu menhan mendagri mendag mentan menag mensos menaker mensesneg menperin menkum menkumham menkominfo
    menkomdigi menpar menparekraf menbud menhut menkop seskab ksad ksal ksau
""")
_CONTRACTED_OFFICE = re.compile(
    r"(?:Wa)?[Kk]a(?:pol|sat|dis|div|pus|pen|sub|bares|korlantas)|Wamen|Mendik|Menpan|Dir(?:res|tipid|lantas)"
)
_TITLES = (
    "Pak|Bapak|Bu|Ibu|Prof|Profesor|Dr|dr|drg|Ir|Drs|Dra|H|Hj|KH|Pdt|Ustaz|Jenderal|Letjen|Mayjen"
    "|Brigjen"
    "|Kolonel|Letkol|Mayor|Kapten|Laksamana|Marsekal|Komjen|Irjen|Kombes|Kombespol|AKBP|Kompol|AKP|Iptu"
    "|IPTU|Ipda"
    "|Aiptu|Aipda|Bripka|Komisaris Besar|Ajun Komisaris Besar|Ajun Komisaris|Inspektur Jenderal"
    "|Brigadir Jenderal"
    "|Mayor Jenderal|Letnan Jenderal|Komisaris Jenderal"
)
# Ranks and titles stand between the office and the name: `Kapolres Bogor AKBP Rio`.
TITLES_BEFORE = re.compile(
    rf"(?:(?<!Direktur )(?<!Sekretaris )\b(?:{_TITLES})\.? "
    r"(?:(?:TNI|Pol|Polisi|Inf|\(Purn\.?\)|\(Pol\))\.? )*)+$"
)
_JOINERS = frozenset(
    {"dan", "&", "of", "for", "and", "untuk", "sekaligus", "bidang", "pada", "dari", "asal", "di"}
)
_APPOSITION = re.compile(
    r"(?: \([^()]{1,20}\))?"
    r"(?: ?, (?:selaku |sebagai |seorang |salah satu )?| selaku | yang (?:juga |merupakan )+)"
)
_MAX_WORDS = 24


def is_office(word: str) -> bool:
    return word.lower() in OFFICES or bool(_CONTRACTED_OFFICE.match(word))


def find_role(person: Entity, texts: Sequence[str]) -> str | None:
    """The first office that the body gives the person, or else the headline."""
    mentions = sorted(person.occurrences[:5], key=lambda mention: mention.sentence < 0)
    for sentence, start, end, _ in mentions:
        text = texts[sentence]
        if role := role_before(text[max(start - 300, 0) : start]) or _role_after(text, end):
            return role
    return None


def role_before(before: str) -> str | None:
    """The office that ends these words, from the first office in their last run of capitalised words."""
    before = before.rstrip(" ,") + " "
    if titles := TITLES_BEFORE.search(before, len(before) - 50):
        before = before[: titles.start()]
    words = before.rstrip(" ,").split()[-_MAX_WORDS:]
    first = None
    for n in reversed(range(len(words))):
        word = words[n]
        if word[-1] in '"”:' or (word[-1] == "," and (first == n + 1 or word.islower())):
            break
        if is_office(word):
            first = n
        elif word.islower() and not word.startswith(("ke-", "(")):
            # `kuasa hukum Nadiem` goes on, but in `Menteri dan Budi` or `kepada Budi` the office has ended.
            follows_office = n and is_office(words[n - 1]) and word not in STOPWORDS and word not in TAGS
            joins = word in _JOINERS and n + 1 < len(words) and (first != n + 1 or word == "sekaligus")
            if not (joins or (follows_office and first is None and not word.startswith(("me", "di", "ber")))):
                break
    return None if first is None else " ".join(words[first:])


def _role_after(text: str, end: int) -> str | None:
    """`Setiyo Pramono, General Manager Bandara, ...`"""
    if not (comma := _APPOSITION.match(text, end)):
        return None
    words = text[comma.end() : comma.end() + 200].split()
    if not words or not is_office(words[0].rstrip(",.")):
        return None
    role = []
    for word, following in zip(words, [*words[1:], ""], strict=True):
        joins = word in _JOINERS and following[:1].isupper() and word not in ("di", "pada")
        if (
            word.islower()
            and role
            and not joins
            and (word in STOPWORDS or word.startswith(("me", "di", "ber")))
        ):
            break
        role.append(word)
        if word[-1] in ",." and len(word) > 3:
            break
    return " ".join(role).rstrip(",.")
