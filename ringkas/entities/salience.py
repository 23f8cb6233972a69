"""Which names an article is about, and which it only mentions."""

import re
from collections.abc import Sequence

from ringkas.entities.entity import DATELINE, HEADLINE, Mention
from ringkas.entities.spellings import Group

# Words that follow a sponsor in the name of a team, a competition or a venue.
_SPONSORED = re.compile(
    r" (?:Liga|League|Super League|Cup|Open|Masters|Proliga|Enduro|Fastron|Racing|Team|Grand Prix|Run"
    r"|Marathon|Arena|Stadium|International Circuit|Mandalika|Indonesia Open|Indonesia Masters)\b"
)
_ALONE_PER_SPONSORED = 4
_BEFORE_OUTLET = ("ikutip ", "ikutip dari ", "lansir ", "lansir dari ", "engutip ", "dihubungi ")
_FEWEST_MENTIONS = 3


def find_subjects(groups: Sequence[Group], texts: Sequence[str]) -> list[bool]:
    """For each group, whether it is in the headline, opens the article and recurs, or dominates it."""
    most = max((len(group.mentions) for group in groups), default=0)
    length = len(texts) - 1
    teams = [group for group in groups if group.kind != "person" and _SPONSORED.search(group.name)]
    subjects = []
    for group in groups:
        mentions = group.mentions
        if len(mentions) == 1 and mentions[0].sentence > 0:
            subjects.append(False)
            continue
        if group.kind == "organization":
            is_sponsor = _is_only_sponsor(group, teams, texts)
            mentions = (
                [] if is_sponsor else [one for one in mentions if not _is_outlet(one, texts[one.sentence])]
            )
        elif mentions[0].sentence == DATELINE:
            mentions = mentions[1:]
        first, count = mentions[0].sentence if mentions else length, len(mentions)
        # In a teaser nothing recurs, so a person named once is enough; without a headline, any name is.
        is_enough = length <= 2 and (group.kind == "person" or not texts[HEADLINE])
        needed = 1 if is_enough else 1 + bool(texts[HEADLINE]) + (group.kind == "place")
        subjects.append(
            first == HEADLINE
            or (first == 0 and count >= needed and (3 * count >= most or count >= _FEWEST_MENTIONS))
            or (
                count >= _FEWEST_MENTIONS + (group.kind == "place")
                and 3 * count >= 2 * most
                and 5 * count >= length
            )
        )
    return subjects


def _is_outlet(mention: Mention, text: str) -> bool:
    """Whether the organization stands here as the outlet that was told the news."""
    return text.endswith(_BEFORE_OUTLET, 0, mention.start)


def _is_only_sponsor(group: Group, teams: Sequence[Group], texts: Sequence[str]) -> bool:
    """Whether `Pertamina` is here short for Jakarta Pertamina Enduro, or `BRI` part of BRI Liga 1.

    It is the company itself if the article gives its legal name, or names it far more often on its own.
    """
    if group.name.startswith("PT"):
        return False
    name = group.name
    in_teams = sum(len(team.mentions) for team in teams if _SPONSORED.search(team.name.partition(name)[2]))
    attached = sum(bool(_SPONSORED.match(texts[one.sentence], one.end)) for one in group.mentions)
    return len(group.mentions) - attached <= _ALONE_PER_SPONSORED * (in_teams + attached)
