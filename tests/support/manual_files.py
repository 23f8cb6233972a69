"""The input files that the manual's examples name, all fiction. Add a file when an example needs one."""

import json
import random

from openpyxl import Workbook

from ringkas.tone.labels import TONES
from tests.support import fiction, topics
from tests.support.evaluation import ARTICLE, FOOTBALL, RICE

# No sources and no destinations, so that no example can reach another machine.
SETTINGS = """sources = []

[[watchlists]]
name = "Banjir"
query = "banjir"
"""


def write_files(folder):
    (folder / "berita.txt").write_text(f"{fiction.TITLE}\n\n{fiction.TEXT}\n")
    (folder / "words.csv").write_text("word,root\nmenaikkan,naik\npenyelidikan,selidik\nberlari,lari\n")
    gold = [
        {**ARTICLE, "summary": f"{RICE[0]} {RICE[4]}", "label": "ekonomi", "mine": RICE[0]},
        {
            "title": fiction.TITLE,
            "sentences": fiction.SENTENCES,
            "extractive": [[0, 1, 4], [0, 2]],
            "mine": [0, 3],
        },
    ]
    (folder / "gold.jsonl").write_text("".join(json.dumps(row) + "\n" for row in gold))
    marked = {
        "text": '"Stok beras cukup," kata Ratna Wulandari.',
        "entities": [["Ratna Wulandari", "person"]],
        "quotes": [{"text": "Stok beras cukup", "speaker": "Ratna Wulandari"}],
    }
    (folder / "marked.jsonl").write_text(json.dumps(marked) + "\n")
    # Each opens with villages of its own, or all those of a category would be taken for one story.
    placed = [(label, f"{_villages(n)} ikut serta. {text}") for n, (label, text) in enumerate(topics.rows())]
    topics.write_csv(folder / "labelled.csv", placed)
    titled = [
        (f"Kabar {label} {n}", f"{text} {fiction.SENTENCES[n % 8]}")
        for n, (label, text) in enumerate(topics.rows())
    ]
    topics.write_csv(folder / "articles.csv", titled, ("judul", "isi"))
    toned = [(title, text, TONES[n % 3]) for n, (title, text) in enumerate(titled[:9])]
    topics.write_csv(folder / "sentimen.csv", toned, ("judul", "isi", "sentimen"))
    row = (FOOTBALL["title"], FOOTBALL["text"], "4 Desember 2023")
    _write_workbook(folder / "arsip.xlsx", ("Judul", "Isi", "Tanggal"), row)
    _write_workbook(folder / "kliping.xlsx", ("Kepala Berita", "Narasi", "Tanggal"), row)
    (folder / "feeds.opml").write_text(
        '<opml><body><outline text="Kabar" xmlUrl="https://kabar.example/rss"/></body></opml>'
    )


def _villages(seed):
    chance, syllables = random.Random(seed), ["ka", "li", "wo", "su", "gi", "re", "jo", "mu", "to", "ba"]
    return ", ".join("".join(chance.sample(syllables, 4)).title() for _ in range(12))


def _write_workbook(path, *rows):
    workbook = Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save(path)
