"""The experiment of `ringkas evaluate summaries`: a grid of methods, scored against references."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ringkas.errors import InputError
from ringkas.evaluation.significance import paired_t_test
from ringkas.evaluation.summaries import MEASURES
from ringkas.evaluation.summary_comparison import MethodScores, compare, differences
from ringkas.evaluation.summary_grid import OwnSummary, ScoredSummary, SummaryGrid
from ringkas.evaluation.variants import Variant, pair_with_baseline
from ringkas.summaries.summarizer import model_version
from workers.experiments.datasets import Dataset, system_cell
from workers.experiments.results import Results, versions, versions_table
from workers.experiments.tables import ResultTable, VariantColumns, significance_table
from workers.files.records import Record
from workers.files.values import as_list, as_text

_INDICES = re.compile(r"[\[(\s]*[0-9]{1,9}(?:[,;\s]+[0-9]{1,9})*[\])\s]*")


@dataclass(frozen=True, slots=True)
class _Article:
    file: str
    row: int
    title: str | None
    summaries: Mapping[str, ScoredSummary]


def run_summaries(
    dataset: Dataset,
    grid: SummaryGrid,
    command: str,
    baseline: str | None = None,
    measures: Sequence[str] = (),
) -> Results:
    """`measures` limits the tables to some of `MEASURES`. `command` is recorded with the versions."""
    variants = grid.variants
    baselines = pair_with_baseline(variants, baseline)
    articles = list(dataset.map(lambda record: _score(record, grid)))
    if not articles:
        raise InputError(
            f"{dataset.name}: no article could be scored. Each needs a reference; in a file, name their "
            "column with --map summary=HEADER."
        )
    scores = [{name: one.scores for name, one in article.summaries.items()} for article in articles]
    has_lead = any(variant.method == "lead" for variant in variants.values())
    means = compare(scores, pair_with_baseline(variants, "lead") if has_lead else {})
    available = next(iter(means.values())).scores
    if missing := [MEASURES[key] for key in measures if key not in available]:
        raise InputError(f"{missing[0]} needs references with sentence indices, in a column `extractive`")
    shown = measures or [key for key in MEASURES if key in available]
    picked = available["f"].count if "f" in available else 0
    tested = measures or (["f"] if picked == len(articles) else ["rouge_1", "rouge_2", "rouge_l"])
    tests = {
        name: {key: paired_t_test(gains) for key, gains in differences(scores, name, other).items()}
        for name, other in baselines.items()
    }

    particulars = {"input": dataset.name, "articles": len(articles), "digest of the articles": dataset.digest}
    if any(variant.method == "learned" for variant in variants.values()):
        particulars["summary model"] = model_version("learned")
    reproduce = versions(particulars | {"seed": "none; nothing is random", "command": command})
    columns = VariantColumns(variants)
    compared = [(name, baselines[name], MEASURES[key], tests[name][key]) for key in tested for name in tests]
    tables = [
        _scores_table(f"Summaries of {dataset.name} (articles: {len(articles):,})", columns, means, shown),
        significance_table(columns, compared, "Paired t-test"),
        _articles_table(columns, articles, shown),
        versions_table(reproduce),
    ]
    methods = {
        name: {"scores": mean.scores, "over_lead": mean.over_lead, "method": variants[name].method}
        | {"settings": variants[name].settings, "baseline": baselines.get(name), "tests": tests.get(name, {})}
        for name, mean in means.items()
    }
    return Results(
        {"articles": len(articles), "methods": methods, "skipped": dataset.skipped, "versions": reproduce},
        tables,
        variants,
        {name: {MEASURES[key]: 100 * mean.scores[key].mean for key in shown} for name, mean in means.items()},
        "points",
        _rewritten(articles, variants) if picked else (),
    )


def _score(record: Record, grid: SummaryGrid) -> _Article:
    own = {one.column: _own_summary(record, one.column) for one in grid.variants.values() if one.column}
    summaries = grid.score(
        record.sentences or record.text, record.title, record.references, record.picks, own
    )
    return _Article(record.file, record.row, record.title, summaries)


def _own_summary(record: Record, column: str) -> OwnSummary:
    """A cell of nothing but whole numbers lists sentence indices."""
    cell = system_cell(record, column)
    text = as_text(as_list(cell) or cell, " ") or ""
    return list(map(int, re.findall("[0-9]+", text))) if _INDICES.fullmatch(text) else text


def _scores_table(
    title: str, columns: VariantColumns, means: Mapping[str, MethodScores], measures: Sequence[str]
) -> ResultTable:
    rows = [
        [
            *columns.cells(name),
            mean.scores["words"].count,
            *(mean.scores[key] for key in measures),
            round(mean.scores["words"].mean),
        ]
        for name, mean in means.items()
    ]
    first = next(iter(means.values())).scores
    note = "Means in points out of 100, with 95% confidence intervals."
    if "f" in first and first["f"].count < first["words"].count:
        note += (
            f" Precision, recall and F are of the {first['f'].count:,} articles that have sentence indices."
        )
    if columns.note:
        note += f" Settings: {columns.note}."
    names = [*columns.names, "articles", *map(MEASURES.__getitem__, measures), "mean words"]
    return ResultTable("scores", title, names, rows, note, columns.hidden | {"articles": None})


def _articles_table(
    columns: VariantColumns, articles: Sequence[_Article], measures: Sequence[str]
) -> ResultTable:
    rows = []
    for article in articles:
        about = (article.file, article.row, article.title)
        for name, one in article.summaries.items():
            picked = " ".join(str(index) for index in one.indices if index >= 0)
            figures = map(one.scores.get, (*measures, "words"))
            rows.append([*about, *columns.cells(name), picked or None, *figures, one.text])
    names = ["file", "article", "title", *columns.names, "picked", *map(MEASURES.__getitem__, measures)]
    hidden = columns.hidden | dict.fromkeys(("title", "summary"))
    if len({article.file for article in articles}) == 1:
        hidden["file"] = None
    note = "Picked sentences count from 0."
    return ResultTable(
        "articles", "Each article", [*names, "summary words", "summary"], rows, note, hidden, True
    )


def _rewritten(articles: Sequence[_Article], variants: Mapping[str, Variant]) -> list[str]:
    """A warning for each system whose precision suffers because it does not copy sentences."""
    counts = {name: sum(one.summaries[name].indices[-1] < 0 for one in articles) for name in variants}
    return [
        f"{name}: {count:,} of its summaries have sentences that are not the article's. Precision counts "
        "those as wrong; judge a system that rewrites by ROUGE."
        for name, count in counts.items()
        if count
    ]
