"""How often real articles in a portal's template are wrongly refused, cut short, or replaced by a notice."""

import gzip
import json
import os
from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from interfaces.demo.markup import Post, render_page
from scraper.articles import ExtractedArticle, extract_article
from scraper.failures import FetchError
from storage.archive.articles import Article
from workers.ingestion.corrections import check_replacement

# Fictional, and not among those that the tests use.
NOTICES = (
    "Konten eksklusif. Jadilah anggota Kabar Plus dan dapatkan akses penuh mulai Rp1.000 per hari.",
    "Jatah artikel gratis bulan ini sudah habis. Daftar atau masuk untuk terus membaca.",
    "Situs ini memakai kuki untuk analitik dan personalisasi iklan. Klik Setuju untuk melanjutkan.",
    "Ups! Ada yang salah. Tim teknis kami sedang menanganinya.\nKembali ke beranda atau coba lagi nanti.",
    "Artikel yang dicari sudah tidak tersedia atau alamatnya keliru.",
    "Pemblokir iklan terdeteksi. Mohon nonaktifkan agar kami bisa terus menyajikan berita secara gratis.",
    "Layanan sedang dalam pemeliharaan terjadwal hingga pukul 04.00 WIB. Terima kasih atas pengertiannya.",
    "Error establishing a database connection. Please contact the administrator of this site.",
)


def extracted(html: str) -> ExtractedArticle | None:
    try:
        return extract_article(html, "https://www.tribunnews.com/nasional/7/a")
    except FetchError:
        return None


def replaces(stored: Article, page: ExtractedArticle) -> bool:
    try:
        check_replacement(stored, page)
    except FetchError:
        return False
    return True


def main() -> None:
    path = Path(os.environ.get("RINGKAS_TEST_DATA", "../shared")) / "data/fortnight.jsonl.gz"
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        rows = [row for row in map(json.loads, lines) if row["text"].count("\n") >= 5]
    counts = Counter({"articles": 0, "wrongly refused": 0})
    for number, row in enumerate(rows):
        post = Post(
            "tribun", 7, row["title"], tuple(filter(None, row["text"].split("\n"))), datetime.now(UTC)
        )
        html = render_page(post)
        counts["articles"] += 1
        if not (whole := extracted(html)):
            counts["wrongly refused"] += 1
            continue
        head, start, body = html.partition("txt-article")
        pieces = body.split("</p>")
        pieces[len(post.paragraphs) * 3 // 10 + 2] += "</p></div><p>"
        mended = extracted(head + start + "</p>".join(pieces))
        counts["cut short by a stray end tag"] += bool(mended and len(mended.text) < 0.95 * len(whole.text))
        notice = tuple(NOTICES[number % len(NOTICES)].split("\n"))
        if page := extracted(render_page(replace(post, paragraphs=notice))):
            stored = Article(
                source="", origin="feed", url=None, title=post.title, text=whole.text, content="full"
            )
            counts["notice accepted at the first fetch"] += 1
            counts["notice replaced a stored text"] += replaces(stored, page)
    for name, count in counts.items():
        print(f"{count:6,} {name}")


if __name__ == "__main__":
    main()
