"""Which names an article is about, and which it only mentions."""

import re
from collections.abc import Sequence

from ringkas.entities.entity import DATELINE, HEADLINE, Mention
from ringkas.entities.linking import Group

# Words that follow a sponsor in the name of a team, a competition or a venue.
_SPONSORED = re.compile(
    r" (?:Liga|League|Super League|Cup|Open|Masters|Proliga|Enduro|Fastron|Racing|Team|Grand Prix|Run"
    r"|Marathon|Arena|Stadium|International Circuit|Mandalika|Indonesia Open|Indonesia Masters)\b"
)
_OUTLET = re.compile(r"(?:dikutip|dilansir|melansir|mengutip|kepada|dihubungi)(?: dari)? $", re.IGNORECASE)
_FEWEST_MENTIONS = 3


def find_subjects(groups: Sequence[Group], texts: Sequence[str]) -> list[bool]:
    """For each group, whether it is in the headline, opens the article and recurs, or dominates it."""
    most = max((len(group.mentions) for group in groups), default=0)
    length = len(texts) - 1
    # Without a headline the first sentence stands in for it, and in a teaser nothing can recur.
    enough = 2 if texts[HEADLINE] and length > 2 else 1
    subjects = []
    for group in groups:
        mentions = group.mentions
        if len(mentions) == 1 and mentions[0].sentence > 0:
            subjects.append(False)
            continue
        if group.kind == "organization":
            mentions = [
                mention for mention in mentions if not _is_in_passing(mention, texts[mention.sentence])
            ]
            if mentions and _is_team_name(group, mentions, groups):
                mentions = []
        elif mentions[0].sentence == DATELINE:
            mentions = mentions[1:]
        first, count = mentions[0].sentence if mentions else length, len(mentions)
        needed = enough + (group.kind == "place" and length > 2)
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


def _is_in_passing(mention: Mention, text: str) -> bool:
    """Whether the organization stands here as a sponsor, or as the outlet that was told the news."""
    return bool(
        _SPONSORED.match(text, mention.end) or _OUTLET.search(text, mention.start - 16, mention.start)
    )


def _is_team_name(group: Group, mentions: Sequence[Mention], groups: Sequence[Group]) -> bool:
    """Whether `Pertamina` is here just short for a team such as Jakarta Pertamina Enduro."""
    if any(mention.text.startswith("PT") for mention in mentions):
        return False
    name = group.name
    return any(
        name in other.name
        and other is not group
        and _SPONSORED.search(other.name, other.name.index(name) + len(name))
        for other in groups
    )
