"""Sentence boundary F1 and CPU time, ours beside sentencex: `python -m benchmarks.sentences`."""

import time
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from ringkas.text.sentences import split_sentences
from training.corpora import rows

Splitter = Callable[[str], Iterable[str]]


def gold_halves() -> tuple[list[list[str]], list[list[str]]]:
    """Runs of gold sentences: the half that the rules were tuned on, and the half held out."""
    runs = [row["sentences"] for row in rows("sentences")]
    return runs[: len(runs) // 2], runs[len(runs) // 2 :]


def boundary_scores(split: Splitter, runs: Sequence[Sequence[str]]) -> tuple[float, float, float]:
    """Precision, recall and F1 in percent. The end of a run is given away, so it does not count."""
    right = found = wanted = 0
    for run in runs:
        ours, gold = _boundaries(split(" ".join(run))), _boundaries(run)
        right, found, wanted = right + len(ours & gold), found + len(ours), wanted + len(gold)
    return 100 * right / found, 100 * right / wanted, 200 * right / (found + wanted)


def _boundaries(sentences: Iterable[str]) -> set[int]:
    lengths = [len("".join(sentence.split())) for sentence in sentences if sentence.strip()]
    return set(accumulate(lengths[:-1]))


def main() -> None:
    from sentencex import segment  # type: ignore[import-untyped]

    splitters: dict[str, Splitter] = {
        "ringkas": split_sentences,
        "sentencex": lambda text: segment("id", text),
    }
    print(f"{'':10} {'half':9} {'precision':>9} {'recall':>7} {'F1':>7} {'CPU ms':>7}")
    for name, split in splitters.items():
        for half, runs in zip(("tuning", "held out"), gold_halves(), strict=True):
            precision, recall, f1 = boundary_scores(split, runs)
            started = time.process_time()
            boundary_scores(split, runs)
            spent = 1000 * (time.process_time() - started)
            print(f"{name:10} {half:9} {precision:9.2f} {recall:7.2f} {f1:7.2f} {spent:7.1f}")


if __name__ == "__main__":
    main()
