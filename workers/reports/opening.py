"""The opening paragraphs, made from the figures."""

from collections.abc import Iterator

from workers.reports.coverage import Tally
from workers.reports.figures import Figures
from workers.reports.issues import is_sure, negative_stories
from workers.reports.periods import DAY
from workers.reports.wording import Wording, headline, outlet, plain

_FEWEST_FOR_SHARES = 10  # with fewer articles, a percentage would mislead


def opening(figures: Figures, words: Wording) -> list[str]:
    paragraphs = _volume(figures, words), _tone(figures, words), _highlights(figures, words)
    return [text for sentences in paragraphs if (text := " ".join(sentences))]


def _volume(figures: Figures, words: Wording) -> Iterator[str]:
    total, language = figures.total, words.language
    on_matter = f" {language.say('about {matter}', matter=words.matter)}" if words.matter else ""
    if total.articles:
        yield language.say(
            "In this period, {outlets} published {articles}.",
            outlets=words.outlets(sum(bool(one.articles) for one in figures.media.values())),
            articles=words.articles(total.articles) + on_matter,
        )
    else:
        yield language.say(
            "In this period, no news{about} was found in the media monitored.", about=on_matter
        )
    if figures.before and (total.articles or figures.before.articles):
        yield _change(total.articles, figures.before.articles, words)
    if total.passing:
        yield (
            language.say(
                "This period also had {count:,} article with only a passing mention, making {all} in all.",
                "This period also had {count:,} articles with only a passing mention, making {all} in all.",
                count=total.passing,
                all=words.articles(total.matches),
            )
            if total.articles
            else language.say(
                "There was only a passing mention, in {articles}.", articles=words.articles(total.passing)
            )
        )


def _change(count: int, before: int, words: Wording) -> str:
    language, earlier = words.language, words.articles(before)
    if not before:
        return language.say("There were none in the period before.")
    if count == before:
        return language.say("That is as many as in the period before.")
    change = abs(count - before) / before
    if not count or before < _FEWEST_FOR_SHARES or not 0.01 <= change < 10:
        return language.say("The period before had {articles}.", articles=earlier)
    share = language.percent(change)
    if count > before:
        return language.say(
            "That is {share} more than in the period before ({articles}).", share=share, articles=earlier
        )
    return language.say(
        "That is {share} fewer than in the period before ({articles}).", share=share, articles=earlier
    )


def _tone(figures: Figures, words: Wording) -> Iterator[str]:
    total, language = figures.total, words.language
    ranked = sorted((pair for pair in total.tones.items() if pair[1]), key=lambda pair: -pair[1])
    if not ranked:
        return
    if ranked[0][1] == total.articles:
        yield language.say("The tone of the coverage was {tone}.", tone=language.term(ranked[0][0]).lower())
    else:
        parts = [
            language.say(
                "{count:,} {tone} article",
                "{count:,} {tone} articles",
                count=count,
                tone=language.term(tone).lower(),
            )
            + _share(count, total, words)
            for tone, count in ranked
        ]
        yield language.say("By tone, there were {parts}.", parts=words.listed(parts))
    unnamed = sum(not (one.passing or one.evidence or one.tone_confidence == 1) for one in figures.clippings)
    if figures.subject and unnamed:
        yield language.say(
            "{count:,} article does not name {subject}, and counts as neutral.",
            "{count:,} articles do not name {subject}, and count as neutral.",
            count=unnamed,
            subject=plain(figures.subject),
        )
    if negative := [story for story in negative_stories(figures.clippings) if is_sure(story[0])]:
        title = headline(negative[0][0]).text
        if len(negative[0]) > 1:
            yield language.say(
                "Of the negative articles, {count:,} concern one issue, such as “{title}”.",
                title=title,
                count=len(negative[0]),
            )
        else:
            yield language.say("Negative news that deserves attention includes “{title}”.", title=title)
    elif not total.tones["negatif"] and not total.without_tone:
        yield language.say("There was no negative news.")


def _share(count: int, total: Tally, words: Wording) -> str:
    return (
        f" ({words.language.percent(count / total.articles)})" if total.articles >= _FEWEST_FOR_SHARES else ""
    )


def _highlights(figures: Figures, words: Wording) -> Iterator[str]:
    """Only clear leaders are named."""
    language = words.language
    reach = [(one.articles, one.sources) for one in figures.issues]
    if reach and (issue := figures.issues[0]).articles > 1 and reach.count(reach[0]) == 1:
        yield language.say(
            "The most widely covered issue was “{title}” ({articles}).",
            title=plain(issue.headline, 250),
            articles=words.articles(issue.articles),
        )
    days = {step.period.last_day: step.tally.articles for step in figures.steps}
    if figures.period.step == DAY and _has_leader(list(days.values())):
        day = max(days, key=days.__getitem__)
        yield language.say(
            "Coverage peaked on {day} ({articles}).",
            day=language.day(day, "EEEE, d MMMM"),
            articles=words.articles(days[day]),
        )
    if len(figures.media) > 1 and _has_leader([one.articles for one in figures.media.values()]):
        source, counted = next(iter(figures.media.items()))
        yield language.say(
            "{outlet} published the most ({articles}).",
            outlet=outlet(source),
            articles=words.articles(counted.articles),
        )
    if _has_leader([one.articles for one in figures.speakers]):
        speaker = figures.speakers[0]
        yield language.say(
            "{name} was quoted most often ({articles}).",
            name=plain(speaker.entity.name),
            articles=words.articles(speaker.articles),
        )
    if figures.rivals and (
        everyone := figures.total.articles + sum(one.articles for one in figures.rivals.values())
    ):
        rivals = [
            f"{words.name_of(query) or plain(query)} {language.percent(one.articles / everyone)}"
            for query, one in figures.rivals.items()
        ]
        yield language.say(
            "The share of voice of {matter} was {share}, against {rivals}.",
            matter=words.matter or plain(words.request.filters.query or ""),
            share=language.percent(figures.total.articles / everyone),
            rivals=words.listed(rivals),
        )


def _has_leader(counts: list[int]) -> bool:
    return max(counts, default=0) > 1 and counts.count(max(counts)) == 1
