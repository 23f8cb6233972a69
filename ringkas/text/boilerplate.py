"""What portals put in and around an article, as a table of rules."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal


@dataclass(frozen=True)
class Rule:
    """Removes any of `cues`, together with what the pattern `rest` matches directly after it.

    `at` says what the cue must start. With `headline`, a linked headline follows and is removed as well.
    Cues start with a capital or a bracket, which makes them quick to find. Every `rest` is bounded.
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


_ALONE = r" {0,80}+$"
_LINE = r"[^\n]{0,400}+$"
_LAST = r"(?=\s{0,200}+\Z)"
_SENTENCE = r"(?:[^\n.!?]|\.(?=[a-z]|CO|ID)){0,250}+(?:[.!?]|$)"
_NAME = r"[A-Z][\w.'’-]{0,30}+(?:[ ,/&|]{1,3}+(?:dan )?[A-Z\d][\w.'’-]{0,30}+){0,9}"
_CREDIT = r"(?:Pewarta|Penerjemah|Penulis|Reporter|Editor|Penyunting|Redaktur|Uploader|COPYRIGHT|Copyright)"
_CREDITED = rf" ?: ?(?:[^\n:]{{2,80}}?(?={_CREDIT} ?[:©])|{_NAME} ?\.?{_ALONE})"
_INITIALS = r"[\w*.-]{1,24}+(?: [\w.-]{1,20}+){0,3}"
_SIGNATURE = rf" ?{_INITIALS}(?: ?/ ?{_INITIALS}){{1,4}} ?"
_TAGS = r"(?: [^\nA-Z.!?]{1,600}+$)?(?:\n\n?[^\n.!?]{1,100}+$){0,16}"
_WATCH = ("Simak", "Lihat", "Tonton", "Saksikan")

# fmt: off
LINKS = (
    Rule(_spellings("Baca juga", "Baca pula", "Lihat juga", "Simak juga", "Tonton juga", "Berita terkait"),
         r" ?:", at="anywhere", headline=True),
    Rule(("Baca", "BACA"), r" ?:", headline=True),
    Rule(("BACA JUGA",), r"(?! [A-Z]+\b[ ,.]+[A-Z]*\b(?![a-z]))", headline=True),
    Rule(("Baca Juga", "Baca juga"), _ALONE),
    Rule(("Baca juga",), r" [A-Z][^\n.]{15,150}+$", at="line"),
    Rule(("Baca Juga",), r"(?=[A-Z\d\"“”])", at="anywhere"),
    # In lower case, `(baca: korupsi)` is the writer's own aside.
    Rule(("(", "["), r" ?(?:Baca|BACA|(?i:(?:baca|lihat|simak) juga))(?i: juga)? ?:"
                     r"(?:[^\n()\[\]]|\([^\n()]{0,40}\)){15,250}+[)\]]", at="anywhere"),
    Rule(_spellings("Baca selengkapnya", "Baca selanjutnya", "Selengkapnya baca", "Halaman selengkapnya",
                    "Halaman selanjutnya", "Halaman berikutnya"),
         r"(?i: ?di ?sini)?(?:[ .:>]{0,9}$| ?>{1,9}| ?:[^\n]{0,200}$)"),
    Rule(("Baca", "Simak", "Lanjut", "Selengkapnya", "Klik", "Bersambung"),
         r"[\w ]{0,40}(?i:halaman (?:selanjutnya|berikutnya))[ .>]{0,9}$"),
    Rule(("Selengkapnya", "Lihat Artikel Selengkapnya", "Daftar Isi", "Perbesar"), r"[ .>]{0,9}$"),
    Rule(("Halaman",), r" ?:[\d\s]{1,300}selanjutnya$", at="line"),
    Rule(("#",), r" [^\n#]{1,80}#[^\n]{0,500}+" + _LAST, at="line"),
)

MEDIA = (
    Rule(("[",), r" ?Gambas ?:[^\n\]]{0,40}\]", at="anywhere"),
    Rule(_WATCH, r"(?: [jJ]uga)? [Vv]ideo ?(?::|(?=['‘\"“]))", headline=True),
    Rule(_WATCH, r"(?: [jJ]uga)? (?:Video|Live|['\"“])[^\n.]{0,200}(?::$|(?=\s{0,4}\[Gambas))"),
    Rule((*_WATCH, "Yuk, Simak", "Jangan Lewatkan"),
         r"(?i:(?: juga)? video(?:nya| pilihan| menarik| terbaru){0,2}(?: di atas| di bawah| berikut)?"
         r"(?: ini)?) ?(?:[.!:]|$)"),
    Rule(("Video:", "Video Terpopuler Hari ini:"), r"[^\n]{0,150}+(?<![.\"”])$", at="line"),
    Rule(("Video",), r"( [^\n]{10,150}+)\n\n?Video\1$", at="line"),
    Rule(("View this post on Instagram", "Lihat postingan ini di Instagram")),
    Rule(("A post shared by", "Sebuah kiriman dibagikan oleh"), r"[^\n]{0,80}\(@[\w.]{1,40}\)",
         at="anywhere"),
    Rule(("(",), r" ?(?:ANTARA(?: FOTO)? ?/|(?:Foto|FOTO|Photo|Dok) ?[:/])[^\n()]{0,120}\)", at="anywhere"),
    Rule(("ANTARA FOTO/", "ANTARA/"), r"[^\n]{0,80}+$"),
    Rule(("Foto", "FOTO"), r" ?[:/][^\n]{0,60}+$"),
)

ADVERTISING = (
    Rule(("ADVERTISEMENT", "SCROLL TO CONTINUE WITH CONTENT", "SCROLL TO RESUME CONTENT"), at="anywhere"),
    Rule(("Advertisement",), r"(?=$|[A-Z\"“])"),
    Rule(("Iklan", "IKLAN", "Scroll Untuk Melanjutkan"), _ALONE, at="line"),
    Rule(("Cek Berita dan Artikel",), r" yang lain di\s{1,80}Google\s{1,80}News(?: dan WA Channel)?",
         at="anywhere"),
    Rule(("Baca", "BACA", "Ikuti", "Update", "Akses", "Dapatkan", "Simak", "Cek"),
         r"(?i: (?:juga |terus )?(?:tribun|breaking news|update berita|saluran whatsapp tribun"
         r"|(?:berita|artikel|informasi) (?:\S{1,30} ){0,2}(?:lainnya|terbaru|terkini|pilihan|viral))"
         r"[^\n]{0,150}?(?:google news|(?:whatsapp|wa) channel|(?:saluran|kanal) whatsapp))"
         r"(?: ?:\s{1,4}(?=https://))?" + _LINE),
    Rule(("Caranya klik link https://whatsapp.com/channel", "Ikuti kami di", "Segera unduh aplikasi Vidio",
          "Segera lengkapi data dirimu untuk", "Artikel ini merupakan bagian dari Lestari"), _LINE),
    Rule(("Ikuti saluran", "Baca berita"), r" \S{1,30}\.(?i:com|id)(?: lainnya)? di (?i:whatsapp)" + _LINE),
    Rule(("[Cek Berita", "[Cek berita"), r"[^\n\]]{0,120}\]", at="anywhere"),
    Rule(("Melawan hoaks sama saja melawan pembodohan.",),
         r"\s{1,4}Itu yang mendasari kami(?s:.{0,900}?)Chatbot WhatsApp" + _LINE),
    Rule(("Geser untuk melihat tabel lengkap", "Berikan Rating Untuk Resep Ini",
          "Terima kasih sudah membantu banyak orang dengan ratingmu"), _ALONE, at="line"),
    Rule(("Hoegeng Awards",), r" \d{4}\s\s?Baca kisah" + _LINE, at="line"),
    Rule(("DailySocial.id adalah portal", "Kamu bisa menjadi member komunitas startup"), _SENTENCE),
)

CREDITS = (
    Rule(("Pewarta", "Penerjemah", "Editor", "Penyunting"), _CREDITED, at="anywhere"),
    Rule(("Penulis", "Reporter", "Redaktur", "Uploader", "Kontributor", "Oleh"), _CREDITED),
    Rule(("(",), rf" ?{_CREDIT} ?:[^\n()]{{2,100}}\)"),
    Rule(("Sumber",), rf" ?: ?(?:{_NAME}|\S{{1,200}}+) ?\.?" + _LAST),
    Rule(("Tim Redaksi", "Penulis", "Editor"), _ALONE, at="line"),
    Rule(_spellings("Laporan wartawan", "Laporan reporter", "Laporan jurnalis", "Laporan kontributor"),
         rf"(?: ?:)? {_NAME}(?<!\.){_ALONE}", at="line"),
    Rule(("COPYRIGHT ©", "Copyright ©", "COPYRIGHT (c)"), r"[^\n]{0,120}?(?:$|(?=Dilarang keras))",
         at="anywhere"),
    Rule(("Copyright",), r" \d{4}[^\n]{0,120}(?i:all rights reserved)\.?"),
    Rule(("Dilarang keras mengambil konten",), _SENTENCE, at="anywhere"),
    Rule(("Artikel ini", "Berita ini"),
         r" (?:telah|sudah|pernah)(?: lebih dulu)? (?:tayang|naik|terbit|dimuat|dipublikasikan)"
         r"(?: sebelumnya)? di(?=[^\n]{0,40}(?i:\.com?\b|\.id\b|judul|detik|tribun|kompas|kontan|antara))"
         + _LINE),
    Rule(("Disclaimer", "DISCLAIMER"), r" ?:" + _LINE),
)

SIGN_OFFS = (
    Rule(("(",), r" ?\*{1,5} ?\)"),
    Rule(("(",), r"\*\)" + _LAST, at="anywhere"),
    Rule(("(",), rf"{_SIGNATURE}\)(?:{_TAGS}{_LAST}|\.?{_ALONE})"),
    Rule(("[",), rf"{_SIGNATURE}\]{_ALONE}"),
    # Not the source of a quoted verse or hadith.
    Rule(("(", "["), rf" ?(?!HR|QS|Q\.S)(?:[\w.-]{{1,20}}|{_NAME}) ?[)\]]" + _LAST),
    Rule(("***",), _LAST),
)
# fmt: on

RULES = (*LINKS, *MEDIA, *ADVERTISING, *CREDITS, *SIGN_OFFS)
