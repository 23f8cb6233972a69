"""The offices, ranks, titles and degrees that stand around a person's name and are no part of it."""

import re

from ringkas.text.wordlists import word_set

_OFFICES = word_set("""
    presiden wapres wakil menteri wamen perdana pm gubernur wagub bupati wabup wali walikota wawali camat
    lurah kades ketua ketum waketum kepala direktur dirut dirjen deputi sekretaris sekjen sekda sekdaprov
    bendahara komisaris komisioner koordinator panglima pangdam komandan dandim danrem kabid kabag kasi
    kasie kanit karo kaprodi pemerhati kalapas kajari kajati kakanwil kalaksa jaksa hakim jubir juru anggota
    rektor dekan dosen guru pelatih manajer manager ceo coo cfo cto chief director president presdir head
    founder co-founder pendiri pemilik pengamat pakar peneliti analis analyst ekonom duta dubes penjabat pj
    pjs plt plh pelaksana capres cawapres calon asisten staf humas mantan eks kuasa pengacara penasihat
    politikus politisi legislator senator pimpinan pemimpin general vice senior managing corporate executive
    country marketing vp gm ahli dokter psikolog sosiolog kriminolog epidemiolog aktivis tokoh pengurus
    pengelola petugas pejabat utusan perwakilan kapten pemain gelandang penyerang striker bek kiper pembalap
    pebalap atlet petenis pebulu aktor aktris artis penyanyi musisi sutradara produser presenter komedian
    vokalis selebgram penulis seniman budayawan pengusaha pedagang petani nelayan warga saksi mahasiswa
    terdakwa tersangka raja paus kanselir inspektur pengasuh praktisi prakirawan menko menpora menhub menkeu
    menkes menlu menhan mendagri mendag mentan menag mensos menaker mensesneg menperin menkum menkumham
    menkominfo menkomdigi menpar menparekraf menbud menhut menkop seskab ksad ksal ksau
""")
_CONTRACTED_OFFICE = re.compile(
    r"(?:Wa)?[Kk]a(?:nit[a-z]|pol|sat|di[snv]|pus|pen|sub|bares|korlantas)|Wamen|Mendik|Menpan|Dir(?:res|tipid|lantas)"
)
_TITLES = word_set("""
    Pak Bapak Bu Ibu Prof Profesor Dr dr drg drh Ir Drs Dra H Hj KH Pdt Ustaz Ustadz Jenderal Letjen Mayjen
    Brigjen Kolonel Letkol Mayor Kapten Laksamana Marsekal Komjen Irjen Kombes Kombespol AKBP Kompol AKP
    Iptu IPTU Ipda IPDA Aiptu Aipda Bripka Briptu Bripda Komisaris_Besar Ajun_Komisaris_Besar Ajun_Komisaris
    Inspektur_Jenderal Inspektur_Satu Inspektur_Dua Marsma Marsda Laksda Laksma Brigadir_Jenderal
    Mayor_Jenderal Letnan_Jenderal Komisaris_Jenderal Letnan_Kolonel Laksamana_Muda Laksamana_Madya
    Laksamana_Pertama Marsekal_Muda Marsekal_Madya Marsekal_Pertama Ajun
""")
_TITLE = "|".join(
    sorted((title.replace("_", " ") for title in _TITLES), key=lambda title: (-len(title), title))
)
# One or more titles, each followed by a space, as in `Mayjen TNI (Purn) Dr. `.
TITLES = rf"(?:(?:{_TITLE})\.? (?:(?:TNI|Pol|Polisi|Inf|Czi|Chk|Kav|\(?(?:Purn|Pol)\.?\)?)\.? )*)+"
_DEGREES = r"(?:,? (?:S[HETP]|M[HMT]|SIK|MSi|SPd|SSos|PhD|(?:[SM]|Sp|Ph)\.[A-Z][A-Za-z.]*))+"
_LEADING = re.compile(TITLES)
_TRAILING = re.compile(rf"{_DEGREES}$")


def is_office(word: str) -> bool:
    return word.lower() in _OFFICES or bool(_CONTRACTED_OFFICE.match(word))


def bare_name_span(name: str) -> tuple[int, int]:
    """Where the name itself lies in `Kombes Pol Budi Hermanto SH`. Empty if there is only a title."""
    leading = _LEADING.match(f"{name} ") if len(name) > 1 else None
    start = min(leading.end(), len(name)) if leading else 0
    trailing = _TRAILING.search(f" {name}", start)
    # Alone, two capitals are more often a suspect's initials than a degree.
    if trailing and (trailing.start() or len(name) > 2):
        return start, max(trailing.start() - 1, start)
    return start, len(name)


def without_titles(name: str) -> str:
    return name[slice(*bare_name_span(name))]
