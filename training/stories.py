"""Counts how common each stem is in news, and scores grouping on the labelled pairs.

python -m training.stories frequencies     rewrites ringkas/stories/data/frequencies.json
python -m training.stories tuning          scores the half that the weights were fitted on
python -m training.stories hard            scores the further pairs that they were fitted on
python -m training.stories test            scores the held-out half
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from tempfile import TemporaryDirectory

from ringkas.stories.signatures import FORMAT, FREQUENCIES, opening_stems
from ringkas.text.document import preprocess
from storage.archive import articles
from storage.archive.articles import Article
from storage.queue import jobs
from storage.queue.claims import Scope
from storage.tables.articles import articles as article_rows
from training.corpora import rows
from training.story_pairs import Item, Pair, Row, corpus, labelled, title_overlap
from workers.context import Context
from workers.engine.tasks import run_task
from workers.engine.tick import tick
from workers.settings.root import Settings

_RAREST = 4


def count_frequencies() -> None:
    """In how many articles' openings each stem stands, apart from those that grouping is scored on."""
    scored = {item.row for item in corpus("full texts")}
    counts: Counter[str] = Counter()
    total = 0
    for file in "topics_train", "articles_unlabelled":
        for number, row in enumerate(rows(file)):
            if (file, number) not in scored:
                counts.update(opening_stems(preprocess(row["text"], row["title"])).keys())
                total += 1
    by_count = defaultdict(list)
    for stem, count in sorted(counts.items()):
        if count >= _RAREST:
            by_count[count].append(stem)
    stems = {count: " ".join(by_count[count]) for count in sorted(by_count, reverse=True)}
    data = {"format": FORMAT, "articles": total, "stems": stems}
    FREQUENCIES.write_text(json.dumps(data, ensure_ascii=False, indent=0) + "\n", encoding="utf-8")


def store(context: Context, items: Sequence[Item]) -> list[int]:
    """Store articles and queue their analysis, as an import does. Returns their ids."""
    new = {
        str(item.row): Article(
            source=item.source,
            origin="import",
            url=item.url,
            title=item.title,
            text=item.text,
            content="teaser" if item.row[0] == "feed_items" else "full",
            published_at=item.published_at,
        )
        for item in items
    }
    with context.database.write() as connection:
        ids = list(articles.add(connection, new).values())
        jobs.enqueue(connection, jobs.Kind.ANALYSE, ids)
    return ids


def analyse(context: Context) -> None:
    scope = Scope(kinds=(jobs.Kind.ANALYSE,))
    while tasks := tick(context, scope):
        run_task(context, scope, tasks[0])


def group(items: Sequence[Item]) -> dict[Row, int]:
    """Each article's story, from the real analysis stage over a new database."""
    with TemporaryDirectory() as folder:
        context = Context.open(Settings(database_url=f"sqlite:///{folder}/stories.db", sources=()))
        ids = store(context, items)
        analyse(context)
        with context.database.read() as connection:
            stories = {row.id: row.story_id for row in connection.execute(article_rows.select())}
        context.database.close()
    return {item.row: stories[key] for item, key in zip(items, ids, strict=True)}


def score(pairs: Sequence[Pair], together: Callable[[Pair], bool]) -> tuple[float, float]:
    """Pairwise precision and recall."""
    joined = [pair.same for pair in pairs if together(pair)]
    return sum(joined) / max(len(joined), 1), sum(joined) / sum(pair.same for pair in pairs)


def title_baseline(titles: Mapping[Row, str]) -> Callable[[Pair], bool]:
    """Headline overlap, at the threshold with the best F1 on the tuning half."""

    def at(threshold: float) -> Callable[[Pair], bool]:
        return lambda pair: title_overlap(titles[pair.one], titles[pair.other]) >= threshold

    def f1(threshold: float) -> float:
        precision, recall = score(tuning, at(threshold))
        return 2 * precision * recall / (precision + recall)

    tuning = labelled("tuning")
    return at(max((n / 100 for n in range(5, 60)), key=f1))


def report(half: str) -> None:
    items = corpus("full texts") + corpus("teasers")
    stories = group(items)
    baseline = title_baseline({item.row: item.title for item in items})
    pairs = labelled(half)
    parts = {
        "all": pairs,
        "teasers": [pair for pair in pairs if pair.one[0] == "feed_items"],
        "full texts": [pair for pair in pairs if pair.one[0] != "feed_items"],
    } | {
        kind: [pair for pair in pairs if pair.kind == kind] for kind in sorted({pair.kind for pair in pairs})
    }
    print(f"{half:12} pairs  same  precision  recall  (title overlap)")
    for name, part in parts.items():
        ours, theirs = (
            score(part, lambda pair: stories[pair.one] == stories[pair.other]),
            score(part, baseline),
        )
        counts = f"{len(part):5} {sum(pair.same for pair in part):5}"
        print(f"{name:12} {counts} {ours[0]:10.3f} {ours[1]:7.3f}  ({theirs[0]:.3f}, {theirs[1]:.3f})")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["frequencies"]:
            count_frequencies()
        case ["tuning" | "hard" | "test" as half]:
            report(half)
        case _:
            sys.exit(__doc__)
