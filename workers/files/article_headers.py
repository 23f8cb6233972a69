"""The headers under which people keep articles."""

from collections.abc import Mapping, Sequence

from workers.files.cells import is_export
from workers.files.headers import Schema, header_key

# These headers may stand over a headline or a category too, so any other header for the text comes first.
_VAGUE = ("berita", "news")

_HEADERS = {
    "text": (
        *("isi", "isi berita", "artikel", "konten", "teks", "content", "body", "article", "isi artikel"),
        *("teks berita", "teks artikel", "konten berita", "konten artikel", "naskah", "naskah berita"),
        *("full text", "article text", "article body", "article content", "body text", "news text"),
        *("news content", "main text", "paragraphs", "contents", "paragraf", "body content"),
        *("content text", "text content", "full content", "isi konten", "isi lengkap", *_VAGUE),
    ),
    "sentences": (),
    "title": ("judul", "judul berita", "judul artikel", "headline", "article title", "news title"),
    "teaser": ("description", "deskripsi", "cuplikan", "excerpt", "snippet", "lead"),
    "content": (),
    "url": (
        *("link", "tautan", "pranala", "link berita", "url berita", "link artikel", "url artikel"),
        *("tautan berita", "article url", "source url", "permalink", "links", "urls", "href", "uri"),
        *("article link", "news url", "news link", "source link", "url link", "alamat url", "url sumber"),
    ),
    "source": ("sumber", "portal", "media", "nama media", "sumber berita", "publisher", "penerbit", "situs"),
    "published_at": (
        *("published", "pub date", "date published", "published date", "publish date", "publication date"),
        *("tanggal terbit", "tanggal publikasi", "tanggal tayang", "tanggal berita", "tgl terbit", "terbit"),
        *("waktu terbit", "waktu publikasi", "tanggal", "tgl", "hari tanggal", "tanggal waktu", "date"),
        *("datetime", "timestamp", "publish time", "published time", "post date", "waktu tayang"),
    ),
    "time": ("waktu", "jam", "pukul"),
    "modified_at": ("modified", "date modified", "updated", "updated at", "diperbarui"),
    "section": ("kategori", "category", "kategori berita", "rubrik", "kanal"),
    "region": ("wilayah", "daerah"),
    "author": ("authors", "penulis", "pewarta", "wartawan", "reporter", "byline"),
    "tags": ("tag", "keywords", "kata kunci"),
    "label": ("topic", "topik", "kelas", "class"),
    "tone": (
        *("sentimen", "sentiment", "tone label", "tonalitas", "tonality", "nada", "sentimen berita"),
        *("tone berita", "nada berita", "label sentimen", "sentiment label", "tone pemberitaan"),
    ),
    "subject": ("subjek", "subyek"),
    "references": ("reference", "reference summary", "ringkasan acuan", "ringkasan referensi"),
    "summary": ("ringkasan", "rangkuman", "ringkasan berita"),
    "extractive": (),
}
# In an export these are Ringkas's own results, and must not come back as the truth to judge it by.
_RESULTS = ("summary", "topic", "tone")


class ArticleSchema(Schema):
    def __init__(self, mapping: Mapping[str, str] | None = None, reserved: Sequence[str] = ()) -> None:
        super().__init__(
            _HEADERS,
            ("text", "sentences"),
            mapping,
            stand_ins=("title", "teaser"),
            merged=("published_at", "url", "tone"),
            reserved=reserved,
        )

    def eligible(self, candidates: list[str], headers: Sequence[str]) -> list[str]:
        return [header for header in candidates if not (header in _RESULTS and is_export(headers))]

    def choose(self, field: str, candidates: list[str], headers: Sequence[str]) -> list[str]:
        if field in self.mapping:
            return super().choose(field, candidates, headers)
        # Beside `text`, `content` says "full" or "teaser". Alone, it is the text.
        has_text = "text" in map(header_key, headers)
        if field == "content":
            return candidates if has_text and "text" not in self.mapping else []
        if field == "subject" and "tone" not in map(self.field_of, headers):
            return []
        if field == "text":
            lesser = (*_VAGUE, "content") if has_text else _VAGUE
            return [header for header in candidates if header_key(header) not in lesser] or candidates
        return super().choose(field, candidates, headers)
