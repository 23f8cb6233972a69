"""Stemming quality and speed, ours beside PySastrawi: `python -m benchmarks.stems`."""

import re
import time
from collections.abc import Callable, Sequence

from ringkas.evaluation.stems import GoldStem, score_stemmer
from ringkas.text.stemming import STEMMERS, is_root, stem
from training.corpora import folder, rows

GOLD_SETS = ("csui", "gsd", "unimorph")
Stemmer = Callable[[str], str]


def gold_stems(name: str) -> list[GoldStem]:
    lines = (folder() / "data" / f"stems_{name}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return [GoldStem(word, root, int(count)) for word, root, count in (line.split("\t") for line in lines)]


def news_words() -> list[str]:
    """Each distinct word of the test articles."""
    text = " ".join(row["text"] for row in rows("topics_test")).lower()
    return list(dict.fromkeys(re.findall(r"[a-z]+(?:-[a-z]+)*", text)))


def words_per_second(stemmer: Stemmer, words: Sequence[str]) -> float:
    started = time.process_time()
    for word in words:
        stemmer(word)
    return len(words) / (time.process_time() - started)


def _print_speed(new_peer: Callable[[], Stemmer]) -> None:
    started = time.process_time()
    is_root("kata")
    print(f"loading the roots: {1000 * (time.process_time() - started):.1f} ms\n")

    news = news_words()
    # No word is timed twice, so no cache helps.
    derived = sorted({row.word for row in gold_stems("unimorph")}.difference(news))
    print(f"{'unseen words':14} {'words':>7} {'ringkas/s':>10} {'PySastrawi/s':>13} {'ratio':>6}")
    for name, words in (("news", news), ("derived only", derived)):
        ours, peer = words_per_second(stem, words), words_per_second(new_peer(), words)
        print(f"{name:14} {len(words):7} {ours:10,.0f} {peer:13,.0f} {ours / peer:6.1f}")


def _print_quality(peer: Stemmer) -> None:
    print(f"\n{'set':9} {'method':15} {'by type':>8} {'by token':>9} {'per class':>10} {'compression':>12}")
    for name in GOLD_SETS:
        gold = gold_stems(name)
        for method, stemmer in {**STEMMERS, "PySastrawi": peer}.items():
            scores = score_stemmer(stemmer, gold)
            print(
                f"{name:9} {method:15} {scores.type_accuracy:8.2%} {scores.token_accuracy:9.2%}"
                f" {scores.words_per_class:10.2f} {scores.index_compression:12.1%}"
            )


def main() -> None:
    from Sastrawi.Stemmer.StemmerFactory import StemmerFactory

    _print_speed(lambda: StemmerFactory().create_stemmer().stem)
    _print_quality(StemmerFactory().create_stemmer().stem)


if __name__ == "__main__":
    main()
