"""Puts a report's sections together. Every format shows this one document."""

from collections.abc import Iterator
from dataclasses import replace

from ringkas.tone.labels import TONES
from workers.reports import listings, tables
from workers.reports.counting import Counting
from workers.reports.document import Block, KeyFigure, KeyFigures, Paragraph, ReportDocument, ReportSection
from workers.reports.figures import Figures
from workers.reports.logo import Logo
from workers.reports.opening import opening
from workers.reports.wording import Wording, plain
from workers.stories.wording import scope


def compose(figures: Figures, words: Wording, logo: Logo | None) -> ReportDocument:
    language, total = words.language, figures.total
    summary: list[Block] = [Paragraph(text) for text in opening(figures, words)]
    if total.matches:
        summary.insert(0, _key_figures(figures, words))
    wanted = {
        tables.volume: total.articles,
        listings.negative_news: total.tones["negatif"] or (total.articles and not total.without_tone),
        listings.issues: figures.issues,
        tables.rivals: figures.rivals,
        listings.speakers: total.articles,
        tables.media: total.articles,
        tables.provinces: total.articles,
    }
    sections = [
        ReportSection(language.say("Executive summary"), summary),
        *(section(figures, words) for section, has_content in wanted.items() if has_content),
        ReportSection(
            language.say("About these figures"), [Paragraph(" ".join(_notes(figures, words)), "note")]
        ),
        listings.clippings(figures, words),
    ]
    usual = language.say("Media Monitoring Report")
    title = plain(words.request.title or "") or (
        f"{usual}: {plain(words.matter, 100)}" if words.matter else usual
    )
    period = words.period(figures.period)
    subtitle = language.say("Period: {period}", period=period)
    return ReportDocument(title, subtitle, f"{plain(title, 70)} · {period}", logo, language, sections)


def _key_figures(figures: Figures, words: Wording) -> KeyFigures:
    language, total, counting = words.language, figures.total, Counting(figures, words.language)
    before = [language.say("before: {count:,}", count=figures.before.articles)] if figures.before else []
    key = [KeyFigure(language.say("News articles"), counting.articles(total), before)]
    for tone in TONES:
        remarks = [language.percent(total.tones[tone] / total.articles)] if total.articles else []
        if figures.before:
            remarks.append(language.say("before: {count:,}", count=figures.before.tones[tone]))
        key.append(KeyFigure(language.term(tone), counting.tone(total, tone), remarks, tone))
    if counting.has_passing:
        key.append(
            KeyFigure(language.say("In passing"), counting.passing(total), [language.say("counted apart")])
        )
    return KeyFigures(key)


def _notes(figures: Figures, words: Wording) -> Iterator[str]:
    language, total = words.language, figures.total
    made = language.say(
        "Compiled on {moment} from the online media monitored.",
        moment=f"{words.moment(figures.made_at)} {figures.made_at:%Z}",
    )
    searched = plain(scope(replace(total.filters, dated=None, relevant_to=None), language))
    yield f"{made} {language.say('Selected by {filters}.', filters=searched)}" if searched else made
    if figures.period_before:
        yield language.say("The period before is {period}.", period=words.period(figures.period_before))
    elif total.matches:
        yield language.say(
            "There is no comparison, because monitoring does not cover the whole period before."
        )
    if len(figures.issues) > 1:
        yield language.say("Issues are ranked by both their articles and their outlets.")
    if total.passing:
        yield language.say(
            "An article counts if the subject is its main matter. "
            "Passing mentions are left out of the other figures."
        )
    if total.matches and figures.subject:
        yield language.say(
            "Tone is judged automatically, towards {subject}, and includes any corrections.",
            subject=plain(figures.subject),
        )
    elif total.matches:
        yield language.say(
            "Tone is judged automatically, for the article as a whole, and includes any corrections."
        )
    if total.without_tone:
        yield language.say(
            "No tone has been judged yet for {articles}.", articles=words.articles(total.without_tone)
        )
