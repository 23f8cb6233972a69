"""The sections that show articles: negative news, issues, speakers and clippings."""

from dataclasses import replace

from ringkas.tone.labels import TONES
from storage.names.speakers import Statement
from storage.reports.clippings import Clipping
from workers.display.hyperlinks import web_link
from workers.reports.counting import Counting
from workers.reports.coverage import without_passing
from workers.reports.document import (
    Block,
    Cell,
    Column,
    Entry,
    Link,
    Number,
    Paragraph,
    ReportSection,
    Table,
    ToneLabel,
)
from workers.reports.figures import Figures
from workers.reports.issues import is_sure, negative_stories
from workers.reports.tables import cut_short
from workers.reports.wording import Wording, capitalized, headline, outlet, plain

_MOST_NEGATIVE = 8
_MOST_SPEAKERS = 6
_MOST_CLIPPINGS = 500
_LONGEST_TEXT = 700


def negative_news(figures: Figures, words: Wording) -> ReportSection:
    language, stories = words.language, negative_stories(figures.clippings)
    blocks: list[Block] = []
    for first, *others in stories[:_MOST_NEGATIVE]:
        details = words.byline(first)
        if others:
            details += f" · {language.counted(len(others), 'other on this issue', 'others on this issue')}"
        if not is_sure(first):
            details += f" · {language.say('tone uncertain')}"
        blocks.append(Entry(headline(first), details, plain(_sentence(first), _LONGEST_TEXT), quoted=True))
    if rest := sum(map(len, stories[_MOST_NEGATIVE:])):
        note = language.say(
            "{count:,} more negative article is among the clippings.",
            "{count:,} more negative articles are among the clippings.",
            count=rest,
        )
        blocks.append(Paragraph(note, "note"))
    blocks = blocks or [Paragraph(language.say("There was no negative news."))]
    if figures.subject and (
        passing := sum(one.passing and one.tone == "negatif" for one in figures.clippings)
    ):
        note = language.say(
            "{count:,} passing mention is negative; see the clippings.",
            "{count:,} passing mentions are negative; see the clippings.",
            count=passing,
        )
        blocks.append(Paragraph(note, "note"))
    sheet = Table(
        [
            *_article_columns(words),
            Column(language.say("Key sentence"), 90),
            Column(language.say("Link"), 50),
        ],
        [[*_article_cells(one), plain(_sentence(one)), _link(one.url)] for story in stories for one in story],
    )
    return ReportSection(language.say("Negative news"), blocks, sheet)


def issues(figures: Figures, words: Wording) -> ReportSection:
    language = words.language
    blocks: list[Block] = []
    rows: list[list[Cell]] = []
    for rank, issue in enumerate(figures.issues, 1):
        tones = (
            f"{language.number(count)} {language.term(tone).lower()}"
            for tone, count in issue.tones.items()
            if count
        )
        spread = language.say(
            "{articles} in {outlets}",
            articles=words.articles(issue.articles),
            outlets=words.outlets(issue.sources),
        )
        details = " · ".join(
            filter(None, (words.days(issue.first_day, issue.last_day), spread, ", ".join(tones)))
        )
        title, summary = plain(issue.headline, 250), plain(issue.summary, _LONGEST_TEXT)
        counted = Number(issue.articles, without_passing(figures.total.filters), affair=issue.story_ids[0])
        blocks.append(Entry(Link(f"{rank}. {title}", web_link(issue.url)), details, summary, counted=counted))
        counts = map(Number, (issue.articles, *issue.tones.values()))
        rows.append([title, issue.first_day, *counts, summary, _link(issue.url)])
    columns = [
        Column(language.say("Issue"), 50),
        Column(language.say("Date"), 10),
        *(Column(name, 10, numeric=True) for name in (language.say("Count"), *map(language.term, TONES))),
        Column(language.say("Summary"), 90),
        Column(language.say("Link"), 50),
    ]
    return ReportSection(language.say("Top issues"), blocks, Table(columns, rows))


def speakers(figures: Figures, words: Wording) -> ReportSection:
    language, counting = words.language, Counting(figures, words.language)
    blocks: list[Block] = []
    rows: list[list[Cell]] = []
    for one in figures.speakers:
        (statement,) = one.statements
        name, role = plain(one.entity.name, 100), capitalized(plain(one.role or "", 200))
        said = _as_sentence(plain(statement.text, _LONGEST_TEXT))
        said = f"“{said}”" if statement.direct else said
        quoted = language.say("Quoted in {articles}", articles=words.articles(one.articles))
        source = Link(words.byline(statement), web_link(statement.url))
        count = counting.narrowed(one.articles, "speakers", one.entity.reference)
        details = " · ".join(filter(None, (role, quoted)))
        blocks.append(Entry(Link(name, None), details, said, True, source, count))
        rows.append([name, role, count, said, *_article_cells(statement), _link(statement.url)])
    columns = [
        Column(language.say("Speaker"), 28),
        Column(language.say("Position"), 36),
        Column(language.say("News articles"), 10, numeric=True),
        Column(language.say("Quotation"), 80),
        *_article_columns(words),
        Column(language.say("Link"), 50),
    ]
    nothing: list[Block] = [Paragraph(language.say("No named speaker was quoted."))]
    return ReportSection(
        language.say("Speakers and statements"), blocks[:_MOST_SPEAKERS] or nothing, Table(columns, rows)
    )


def clippings(figures: Figures, words: Wording) -> ReportSection:
    language, counting = words.language, Counting(figures, words.language)
    ordered = sorted(figures.clippings, key=lambda one: (one.passing, one.passing or one.tone != "negatif"))
    tones = {None: ToneLabel("", None)} | {tone: ToneLabel(language.term(tone), tone) for tone in TONES}
    number, tone = Column(language.say("No."), 5.5, numeric=True), Column(language.say("Tone"), 13)
    day, source = Column(language.say("Date"), 16), Column(language.say("Outlet"), 15)
    title = Column(language.say("Headline"), 53)

    blocks: list[Block] = []
    shown = list(enumerate(ordered[:_MOST_CLIPPINGS], 1))
    for passing in False, True:
        rows: list[list[Cell]] = [
            [Number(n), one.dated_at, outlet(one.source), headline(one), tones[one.tone]]
            for n, one in shown
            if one.passing == passing
        ]
        if not rows:
            continue
        if passing:
            blocks.append(Paragraph(language.say("Passing mentions"), "subheading"))
        if passing and not figures.subject:  # such an article's own tone says nothing about the matter
            blocks.append(Table([number, day, source, replace(title, width=66)], [row[:-1] for row in rows]))
        else:
            blocks.append(Table([number, day, source, title, tone], rows))
    blocks += cut_short(_MOST_CLIPPINGS, len(ordered), words)

    mentions = {False: language.say("Main subject"), True: language.say("In passing")}
    columns = [
        number,
        *_article_columns(words),
        tone,
        *([Column(language.say("Prominence"), 14)] if counting.has_passing else []),
        Column(language.say("Topic"), 12),
        Column(language.say("Summary"), 100),
        Column(language.say("Link"), 50),
    ]
    everything: list[list[Cell]] = [
        [
            Number(n),
            *_article_cells(one),
            tones[one.tone],
            *([mentions[one.passing]] if counting.has_passing else []),
            plain(language.topic(one.topic)) if one.topic else "",
            plain(one.summary),
            _link(one.url),
        ]
        for n, one in enumerate(ordered, 1)
    ]
    return ReportSection(language.say("Clippings"), blocks, Table(columns, everything))


def _sentence(clipping: Clipping) -> str:
    """Where the headline decided the tone, or a person did, the summary says more."""
    evidence = clipping.evidence or ""
    return clipping.summary if evidence in (clipping.title or "") else evidence


def _as_sentence(quotation: str) -> str:
    """News ends a quotation with a comma, since `kata ...` follows."""
    text = quotation.rstrip(" ,")
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?", "…")) else ".")


def _article_columns(words: Wording) -> list[Column]:
    language = words.language
    return [
        Column(language.say("Date"), 15),
        Column(language.say("Outlet"), 15),
        Column(language.say("Headline"), 55),
    ]


def _article_cells(article: Clipping | Statement) -> list[Cell]:
    return [article.dated_at, outlet(article.source), plain(article.title or "")]


def _link(url: str | None) -> Link:
    address = web_link(url)
    return Link(address or "", address)
