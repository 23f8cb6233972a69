"""Fiction: made-up village news in three categories that the shipped model does not have."""

import csv
import random

from ringkas.topics.examples import make_example

WORDS = {
    "pertanian": "petani sawah memanen padi pupuk irigasi gabah lumbung benih mencangkul",
    "kelautan": "nelayan perahu melaut jaring ikan ombak dermaga tambak pelelangan berlayar",
    "kerajinan": "perajin menganyam bambu batik tenunan ukiran rotan gerabah kain pewarna",
}
COMMON = "warga desa camat pagi kabar kampung kegiatan rencana hasil minggu"
FISHING = "Para nelayan itu melaut dengan perahu dan membawa jaringnya dari dermaga."


def article(label, chance, words=WORDS):
    def sentence():
        one, two, three = chance.sample(words[label].split(), 3)
        other, another = chance.sample(COMMON.split(), 2)
        return f"Para {other} dan {one} itu akan {two} di {another} dengan {three} yang ada."

    return " ".join(sentence() for _ in range(3))


def rows(each=12, words=WORDS):
    chance = random.Random(0)
    return [(label, article(label, chance, words)) for label in words for _ in range(each)]


def examples(each=12, words=WORDS):
    return [make_example(label, text) for label, text in rows(each, words)]


def write_csv(path, lines, header=("topik", "isi")):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *lines])
    return path
