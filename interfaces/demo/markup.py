"""An article as Antara or Tribunnews would publish it, boilerplate and all."""

import json
import re
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from html import escape

from ringkas.text.dates import WIB

_DAYS = ("Senin", "Selasa", "Rabu", "Kamis", "Jumat", "Sabtu", "Minggu")
_MONTHS = (
    *("Januari", "Februari", "Maret", "April", "Mei", "Juni"),
    *("Juli", "Agustus", "September", "Oktober", "November", "Desember"),
)
_OTHER_HEADLINE = "Pasar malam Tanjung Lirih dibuka lagi akhir pekan ini"
_CAPTION = "Suasana di lokasi pada pagi hari."


@dataclass(frozen=True, slots=True)
class Post:
    publisher: str  # whose markup: "antara" or "tribun"
    id: int
    title: str
    paragraphs: tuple[str, ...]
    published_at: datetime
    modified_at: datetime | None = None
    section: str = "nasional"
    place: str = "Jakarta"
    author: str = "Tim Contoh"
    tags: tuple[str, ...] = ()
    summary: tuple[str, ...] = ()  # Tribun's "Ringkasan Berita"
    pages: int = 1  # only Tribun splits an article
    video: bool = False

    @property
    def path(self) -> str:
        folder = "video" if self.video else "berita" if self.publisher == "antara" else self.section
        slug = "-".join(re.findall(r"[a-z0-9]+", self.title.lower()))[:150] or "berita"
        return f"/{folder}/{self.id}/{slug}"


def render_page(post: Post, page: int = 1, size: int = 0) -> str:
    """One page of the post, with about `size` bytes of menus, scripts and sidebars around it."""
    head, main = _antara(post) if post.publisher == "antara" else _tribun(post, page)
    scripts, menu, sidebar = _surroundings(size)
    title = escape(post.title)
    return f"""<!DOCTYPE html>
<html lang="id"><head><meta charset="utf-8"><title>{title} - Portal Contoh</title>
<meta property="og:type" content="article"><meta property="og:title" content="{title}">
<link rel="canonical" href="{post.path}">{head}{scripts}</head>
<body><header><nav><ul>{menu}</ul></nav></header>
<div class="breaking-news"><a href="/berita/1/pasar-malam">{_OTHER_HEADLINE}</a></div>
{main}
<div class="sidebar"><ul>{sidebar}</ul></div>
<footer>Portal contoh untuk Ringkas.</footer></body></html>"""


def _antara(post: Post) -> tuple[str, str]:
    lines = [escape(text) for text in post.paragraphs] or [""]
    lines[0] = f"{escape(post.place)} (ANTARA) - {lines[0]}"
    lines.insert(
        2, f'<span class="baca-juga">Baca juga: <a href="/berita/1/pasar">{_OTHER_HEADLINE}</a></span>'
    )
    player = '<iframe src="/pemutar"></iframe>' if post.video else ""
    tags = "".join(f'<li><a href="/tag/{n}">{escape(tag)}</a></li>' for n, tag in enumerate(post.tags))
    head = f'<meta property="article:published_time" content="{_iso(post.published_at)}">'
    if post.modified_at:
        head += f'<meta property="article:modified_time" content="{_iso(post.modified_at)}">'
    main = f"""<ul class="breadcrumbs"><li class="breadcrumbs__item"><a href="/">ANTARA</a></li>
<li class="breadcrumbs__item"><a href="/kanal">{escape(post.section)}</a></li></ul>
<div class="wrap__article-detail">
<div class="wrap__article-detail-title"><h1>{escape(post.title)}</h1></div>
<div class="wrap__article-detail-info"><span>{_visible_time(post.published_at)}</span></div>
<figure><img src="/foto.jpg" alt=""><figcaption>{_CAPTION} (ANTARA/HO-Humas)</figcaption></figure>
<div class="wrap__article-detail-content post-content">{player}
{"<br><br>".join(lines)}
<p class="text-muted mt-2 small">Pewarta: {escape(post.author)}<br>Editor: Meja Redaksi<br>
Copyright © ANTARA {post.published_at.year}</p>
<p class="alert alert-info mt-2 small">Dilarang keras mengambil konten di situs contoh ini.</p></div>
<div class="blog-tags"><ul class="list-inline">{tags}</ul></div></div>"""
    return head, main


def _tribun(post: Post, page: int) -> tuple[str, str]:
    count = len(post.paragraphs)
    own = post.paragraphs[count * (page - 1) // post.pages : count * page // post.pages]
    lines = [f"<p>{escape(text)}</p>" for text in own] or ["<p></p>"]
    lines.insert(
        2,
        f'<p class="baca"><strong>Baca juga: <a href="/nasional/1/pasar">{_OTHER_HEADLINE}</a></strong></p>',
    )
    lines.insert(1, '<div class="ads-placeholder"><span>Iklan untuk Anda</span></div>')
    if page == 1:
        lines[0] = f"<p><strong>TRIBUNNEWS.COM, {escape(post.place.upper())}</strong> - {lines[0][3:]}"
        lines.insert(0, f"<p><strong>Laporan Wartawan Tribunnews.com, {escape(post.author)}</strong></p>")
        if post.summary:
            points = "".join(f"<li>{escape(point)}</li>" for point in post.summary)
            lines.insert(
                0,
                f'<blockquote class="summary-article"><b>Ringkasan Berita:</b><ul>{points}</ul></blockquote>',
            )
    lines.append(f'<figure><img src="/foto.jpg" alt=""><figcaption>{_CAPTION}</figcaption></figure>')
    if page == post.pages:
        lines.append(f"<p><strong>(Tribunnews.com/{escape(post.author)})</strong></p><p>(*)</p>")
    links = "".join(
        f'<a href="{post.path}?page={number}">{number}</a>' for number in range(1, post.pages + 1)
    )
    paging = f'<div class="paging"><span class="total-page">Halaman {page}/{post.pages}</span>{links}</div>'
    tags = "".join(
        f'<h5 class="tagcloud3"><a href="/tag/{n}">{escape(tag)}</a></h5>' for n, tag in enumerate(post.tags)
    )
    main = f"""<div id="article"><h1 id="arttitle">{escape(post.title)}</h1>
<div><time><span>Tayang: {_visible_time(post.published_at)}</span></time></div>
<div id="penulis">Penulis: <a href="/penulis/contoh">{escape(post.author)}</a></div>
<div class="side-article txt-article multi-fontsize">{"".join(lines)}</div>
{paging if post.pages > 1 else ""}{tags}</div>"""
    return f'<meta property="android:app_id" content="{post.id}">{_linked_data(post)}', main


def _linked_data(post: Post) -> str:
    article = {
        "@type": "NewsArticle",
        "headline": post.title,
        "datePublished": _iso(post.published_at),
        "dateModified": _iso(post.modified_at or post.published_at),
        "author": [{"@type": "Person", "name": post.author}],
        "articleSection": post.section,
        "keywords": post.tags,
    }
    graph = json.dumps({"@context": "https://schema.org", "@graph": [{"@type": "WebPage"}, article]})
    return '<script type="application/ld+json">' + graph.replace("<", "\\u003c") + "</script>"


def _iso(time: datetime) -> str:
    return time.astimezone(WIB).isoformat(timespec="seconds")


def _visible_time(time: datetime) -> str:
    local = time.astimezone(WIB)
    return f"{_DAYS[local.weekday()]}, {local.day} {_MONTHS[local.month - 1]} {local:%Y %H:%M} WIB"


@cache
def _surroundings(size: int) -> tuple[str, str, str]:
    """Scripts, a menu and a sidebar, with about as many elements as a real page of that size."""
    scripts, menu, sidebar = [], [], []
    for n in range(1 + size // 2000):
        slot = f"slots.push({{id:'slot-{n}',sizes:[[300,250],[336,280]],lazy:window.innerWidth<768}});"
        scripts.append(
            f"<script>{slot * 13}</script>" if n % 2 else f"<style>{f'.c{n}{{margin:0 auto}}' * 58}</style>"
        )
        menu += [
            f'<li class="menu-item"><a href="/kanal/k{n}{end}" title="Kanal">Kanal {n}</a></li>'
            for end in "abc"
        ]
        sidebar.append(
            f"""<li class="card ptb15 pos_rel"><div class="fr ml15">
<a href="/berita/{n + 2}/berita-lain-hari-ini">
<img class="lazyload" data-src="/gambar/kecil/berita-lain-{n}.jpg" width="120" height="90" alt=""></a></div>
<div class="mr140"><h3><a href="/berita/{n + 2}/berita-lain-hari-ini" class="f20 ln24 fbo">
Judul berita lain yang sedang ramai dibaca nomor {n}</a></h3>
<div class="grey pt5"><span class="fa fa-clock"></span>
<time class="foot timeago" datetime="2020-01-01T00:00:00+07:00">{n + 1} jam lalu</time></div></div></li>"""
        )
    return "".join(scripts), "".join(menu), "".join(sidebar)
