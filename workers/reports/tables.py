"""The sections that count: by day, outlet, province and rival."""

from datetime import time

from workers.reports.charts import Series, bar_chart, column_chart
from workers.reports.counting import Counting
from workers.reports.document import Block, Cell, Column, Paragraph, ReportSection, Share, Table
from workers.reports.figures import Figures, Step
from workers.reports.periods import DAY, HOUR
from workers.reports.style import COMPARISON
from workers.reports.wording import Wording, capitalized, outlet, plain

_MOST_STEPS = 31
_MOST_ROWS = 15
_MOST_PROVINCES = 10


def volume(figures: Figures, words: Wording) -> ReportSection:
    language, steps, unit = words.language, figures.steps, figures.period.step
    counting, title = Counting(figures, language), language.say("Volume and tone")

    def label(step: Step, pattern: str) -> str:
        return language.clock(step.period.since) if unit == HOUR else language.day(step.period.since, pattern)

    def cells(step: Step) -> list[Cell]:
        before: list[Cell] = [counting.articles(step.before) if step.before else ""] if figures.before else []
        return [*counting.cells(step.tally), *before]

    when = (
        language.say("Time")
        if unit == HOUR
        else language.say("Date")
        if unit == DAY
        else language.say("From date")
    )
    columns = [Column(when, 20), *counting.columns()]
    line = None
    if earlier := figures.period_before:
        columns.append(Column(language.say("Period before"), 19, numeric=True))
        name = f"{language.say('Period before')} ({words.days(earlier.since.date(), earlier.last_day)})"
        line = Series(name, [step.before.articles for step in steps if step.before], COMPARISON)
    labels = [label(step, "d MMM" if unit <= DAY else "d MMM y") for step in steps]
    blocks: list[Block] = [
        column_chart(title, labels, counting.stack([one.tally for one in steps]), line, language)
    ]
    if unit == HOUR:
        if any(one.dated_at.time() == time() for one in figures.clippings):
            blocks.append(
                Paragraph(language.say("Articles without a time of day count at midnight."), "note")
            )
    elif len(steps) <= _MOST_STEPS:
        blocks.append(Table(columns, [[label(step, "EEE, d MMM y"), *cells(step)] for step in steps]))
    else:
        blocks.append(
            Paragraph(language.say("The Excel version of this report has the figures for each date."), "note")
        )
    dated = [
        [step.period.since if unit == HOUR else step.period.since.date(), *cells(step)] for step in steps
    ]
    return ReportSection(title, blocks, Table(columns, dated))


def media(figures: Figures, words: Wording) -> ReportSection:
    language, counting = words.language, Counting(figures, words.language)
    columns = [Column(language.say("Outlet"), 30), *counting.columns()]
    rows = [[outlet(source), *counting.cells(tally)] for source, tally in figures.media.items()]
    blocks = [Table(columns, rows[:_MOST_ROWS]), *cut_short(_MOST_ROWS, len(rows), words)]
    return ReportSection(language.say("Media"), blocks, Table(columns, rows))


def provinces(figures: Figures, words: Wording) -> ReportSection:
    language, counting = words.language, Counting(figures, words.language)
    title, top = language.say("Spread by province"), figures.provinces[:_MOST_PROVINCES]
    columns = [Column(language.say("Province"), 30), Column(language.say("News articles"), 10, numeric=True)]
    rows: list[list[Cell]] = [
        [one.name, counting.narrowed(one.articles, "places", one.code)] for one in figures.provinces
    ]
    if not top:
        return ReportSection(
            title, [Paragraph(language.say("The articles name no place in Indonesia."))], Table(columns, rows)
        )
    counts = [one.articles for one in top]
    series = Series(language.say("Articles that name a place in the province"), counts)
    chart = bar_chart(
        title,
        [one.name for one in top],
        [series],
        list(map(language.number, counts)),
        [number for _, number in rows[:_MOST_PROVINCES]],
    )
    return ReportSection(title, [chart, *cut_short(_MOST_PROVINCES, len(rows), words)], Table(columns, rows))


def rivals(figures: Figures, words: Wording) -> ReportSection:
    language, counting = words.language, Counting(figures, words.language)
    title = language.say("Comparison with rivals")
    queries = words.matter or words.request.filters.query or "", *figures.rivals
    names = [capitalized(words.name_of(query) or plain(query, 100)) for query in queries]
    tallies = [figures.total, *figures.rivals.values()]
    everyone = sum(one.articles for one in tallies)
    shares = [one.articles / everyone if everyone else None for one in tallies]
    table = Table(
        [
            Column(language.say("Subject"), 24),
            Column(language.say("Share of voice"), 19, numeric=True),
            *counting.columns(),
        ],
        [
            [name, Share(share), *counting.cells(one)]
            for name, share, one in zip(names, shares, tallies, strict=True)
        ],
    )
    ends = [
        f"{language.number(one.articles)} ({language.percent(share)})"
        for one, share in zip(tallies, shares, strict=True)
    ]
    chart = (
        [bar_chart(title, names, counting.stack(tallies), ends, list(map(counting.articles, tallies)))]
        if everyone
        else []
    )
    note = Paragraph(language.say("An article about several of them counts for each."), "note")
    return ReportSection(title, [*chart, table, note], table)


def cut_short(shown: int, total: int, words: Wording) -> list[Block]:
    if total <= shown:
        return []
    note = words.language.say(
        "The first {shown:,} of {total:,} are shown. The Excel version of this report lists them all.",
        shown=shown,
        total=total,
    )
    return [Paragraph(note, "note")]
