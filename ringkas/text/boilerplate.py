"""What portals put in and around an article, as a table of rules."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal


@dataclass(frozen=True)
class Rule:
    """Removes a cue, one of `cues`, together with what `rest` matches directly after it.

    `at` says where the cue must stand. With `headline`, a headline follows and is removed as well.
    """

    cues: tuple[str, ...]
    rest: str = ""
    at: Literal["line", "sentence", "anywhere"] = "sentence"
    headline: bool = False

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.rest, re.MULTILINE)


def _spellings(*phrases: str) -> tuple[str, ...]:
    forms = (form for phrase in phrases for form in (phrase, phrase.title(), phrase.upper()))
    return tuple(dict.fromkeys(forms))


_ALONE = r" *$"
_LINE = r"[^\n]{0,300}$"
_LAST = r"(?=\s*\Z)"
_TO_THE_END = r"[\s\S]{0,500}\Z"
_IN_SENTENCE = r"(?:[^\n.!?]|\.(?=[a-z]|CO|ID))"
_SENTENCE = rf"{_IN_SENTENCE}{{0,250}}+(?:[.!?]+|$)"
_NAME = r"[A-Z][\w.'’-]{0,30}(?:[ ,/&|]{1,3}(?:dan )?[A-Z\d][\w.'’-]{0,30}){0,9}"
_CREDITS = r"(?:Pewarta|Penerjemah|Penulis|Reporter|Editor|Penyunting|Redaktur|Uploader|COPYRIGHT|Copyright)"
_INITIALS = r"[\w*.-]{1,20}(?: [\w.-]{1,20}){0,3}"
_SIGNATURE = rf" ?{_INITIALS}(?: ?/ ?{_INITIALS}){{1,4}} ?"
_TAGS = r"(?:\s[^\n.!?]{1,80}$){0,16}"
_VIDEO = ("Simak", "Lihat", "Tonton", "Saksikan")

LINKS = (
    Rule(_spellings("Baca juga", "Baca pula", "Lihat juga", "Simak juga", "Tonton juga", "Berita terkait"),
         r" ?:", at="anywhere", headline=True),
    Rule(("Baca", "BACA"), r" ?:", at="anywhere", headline=True),
    Rule(("BACA JUGA",), at="anywhere", headline=True),
    Rule(("Baca Juga", "Baca juga"), r"(?= *$|[A-Z\"“])"),
    Rule(("(", "["), r" ?(?i:baca|lihat juga|simak juga)(?i: juga)? ?:(?:[^\n()\[\]]|\([^\n()]{0,40}\)){0,250}[)\]]",
         at="anywhere"),
    Rule(_spellings("Baca selengkapnya", "Halaman selengkapnya", "Halaman selanjutnya", "Halaman berikutnya"),
         r"(?i: ?di ?sini)?(?:[ .:>]*$| ?>+| ?:[^\n]{0,200}$)"),
    Rule(("Baca", "Simak", "Lanjut", "Selengkapnya", "Klik", "Bersambung"),
         r"[\w ]{0,40}(?i:halaman (?:selanjutnya|berikutnya))[ .>]*$"),
    Rule(("Selengkapnya", "Lihat Artikel Selengkapnya", "Daftar Isi", "Perbesar"), r"[ .>]*$"),
    Rule(("Halaman",), r" ?:[\d\s]{1,300}(?i:selanjutnya)?\s*$", at="line"),
    Rule(("#",), r" [^\n#]{1,80}#[^\n]{0,500}" + _LAST, at="line"),
)  # fmt: skip

MEDIA = (
    Rule(("[",), r" ?Gambas ?:[^\n\]]{0,40}\]", at="anywhere"),
    Rule(_VIDEO, r"(?: [jJ]uga)? [Vv]ideo ?(?::|(?=['‘\"“]))", headline=True),
    Rule(_VIDEO, r"(?: [jJ]uga)? (?:[Vv]ideo|Live|['\"“])[^\n]{0,200}(?::(?= *$| ?\[)|(?=\s*\[Gambas))"),
    Rule((*_VIDEO, "Yuk, Simak", "Jangan Lewatkan"),
         r"(?i:(?: juga)? video(?:nya| pilihan| menarik| terbaru)*(?: di atas| di bawah| berikut)?(?: ini)?)"
         r" ?(?:[.!:]+|$)"),
    Rule(("Video:", "Video Terpopuler Hari ini:"), r"[^\n]{0,150}(?<![.\"”])$", at="line"),
    Rule(("A post shared by", "Sebuah kiriman dibagikan oleh"), r"[^\n]{0,80}\(@[\w.]{1,40}\)", at="anywhere"),
    Rule(("(",), r" ?(?:ANTARA(?: FOTO)? ?/|(?i:foto|photo|dok) ?[:/])[^\n()]{0,120}\)", at="anywhere"),
    Rule(("ANTARA FOTO/", "ANTARA/"), r"[^\n]{0,80}$"),
    Rule(("Foto", "FOTO"), r" ?[:/][^\n]{0,60}$"),
)  # fmt: skip

ADVERTISING = (
    Rule(("ADVERTISEMENT", "SCROLL TO CONTINUE WITH CONTENT", "SCROLL TO RESUME CONTENT"), at="anywhere"),
    Rule(("Advertisement",), r"(?= *$|[A-Z\"“])"),
    Rule(("Iklan", "IKLAN", "Scroll Untuk Melanjutkan"), _ALONE, at="line"),
    Rule(("Cek Berita dan Artikel",), r" yang lain di\s+Google\s+News(?: dan WA Channel)?", at="anywhere"),
    Rule(("Baca", "Ikuti", "Update", "Akses", "Dapatkan", "Simak", "Cek", "- Baca"),
         r"(?i: (?:juga |terus )?(?:berita|artikel|update|informasi|breaking|saluran|tribun))"
         r"[\s\S]{0,150}?(?i:google news|whatsapp channel|(?:saluran|kanal) whatsapp|wa channel)" + _TO_THE_END),
    Rule(("Ikuti kami di", "Segera lengkapi data dirimu", "Artikel ini merupakan bagian dari Lestari"), _LINE),
    Rule(("Hoegeng Awards",), r" \d{4}\s+Baca kisah" + _LINE, at="line"),
    Rule(("DailySocial.id adalah portal", "Kamu bisa menjadi member komunitas startup"), _SENTENCE),
)  # fmt: skip

CREDITS = (
    Rule(("Pewarta", "Penerjemah", "Editor", "Penyunting"),
         rf" ?: ?(?:[^\n:]{{2,80}}?(?={_CREDITS} ?[:©])|{_NAME} ?\.? *$)", at="anywhere"),
    Rule(("Penulis", "Reporter", "Redaktur", "Uploader", "Kontributor", "Oleh"),
         rf" ?: ?(?:[^\n:]{{2,80}}?(?={_CREDITS} ?[:©])|{_NAME} ?\.? *$)"),
    Rule(("Sumber",), rf" ?: ?(?:{_NAME}|\S{{1,200}}) ?\.?" + _LAST),
    Rule(("Tim Redaksi", "Penulis", "Editor"), _ALONE, at="line"),
    Rule(_spellings("Laporan wartawan", "Laporan reporter", "Laporan jurnalis", "Laporan kontributor"),
         rf" ?:? {_NAME}(?<!\.) *$", at="line"),
    Rule(("COPYRIGHT", "Copyright"), r" ?(?:©|\(c\)|\d{4})[^\n]{0,120}?(?:$|(?=Dilarang keras))", at="anywhere"),
    Rule(("Dilarang keras mengambil konten",), _SENTENCE, at="anywhere"),
    Rule(("Artikel ini", "Berita ini"),
         r" (?:telah|sudah|pernah)(?: lebih dulu)? (?:tayang|naik|terbit|dimuat|dipublikasikan)"
         r"(?: sebelumnya)? di" + _LINE),
    Rule(("Disclaimer", "DISCLAIMER"), r" ?:" + _TO_THE_END),
)  # fmt: skip

SIGN_OFFS = (
    Rule(("(",), r" ?\*+ ?\)"),
    Rule(("(",), rf"{_SIGNATURE}\)(?:{_TAGS}{_LAST}|{_ALONE})"),
    Rule(("[",), rf"{_SIGNATURE}\]{_ALONE}"),
    Rule(("(", "["), rf" ?(?!HR|QS|Q\.S)(?:[\w.-]{{1,20}}|{_NAME}) ?[)\]]" + _LAST),
    Rule(("***",), r"\**" + _ALONE),
)

RULES = (*LINKS, *MEDIA, *ADVERTISING, *CREDITS, *SIGN_OFFS)
