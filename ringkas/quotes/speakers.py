"""Works out who is speaking, from the words around a cue and from who spoke before."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import islice, zip_longest
from typing import NamedTuple

from ringkas.entities.entity import Entity
from ringkas.entities.titles import is_office
from ringkas.quotes.cues import ADVERBS, PRONOUNS, TAGS
from ringkas.quotes.roles import find_role
from ringkas.text.wordlists import word_set

# After a cue, these end the words that describe the speaker.
_END_OF_SPEAKER = re.compile(
    r"\n|[\"“”]|\b(?:kepada|saat|ketika|usai|seusai|setelah|dalam|seperti|sebagaimana"
    r"|dikutip|dilansir|melalui|lewat"
    r"|bersama|didampingi|tentang|soal|terkait|sambil|seraya|sembari|bahwa|ke|me(?!nteri|dia|rupakan)[a-z]{5,})\b"
)
_PRONOUN = re.compile(rf"(?:{'|'.join(PRONOUNS)})\b", re.IGNORECASE)
# `kata politikus PKB itu` describes someone already named.
_REFERS_BACK = re.compile(r"\b(?:itu|ini|tersebut)\b|^[Ss]ang ")
# A name after one of these is not the speaker's: `kata ayah Budi`.
_RELATION = re.compile(
    r"\b(?:ayah|ayahanda|ibunda|istri|suami|anak|putra|putri|adik|kakak|paman|keluarga|kerabat"
    r"|sahabat|teman|rekan"
    r"|tetangga|kekasih|pihak|kubu|tim|pendukung|relawan|pengacara|agen|ajudan|sopir|(?-i:ibu|manajer|asisten)"
    r"|(?:kuasa|penasihat) hukum|juru bicara|jubir|pemerintahan|pemerintah|kantor|era)(?: dari)? $",
    re.IGNORECASE,
)
_OPENERS = word_set("""
    itu ini sementara sedangkan namun tetapi tapi adapun bahkan lalu kemudian lanjut sebelumnya terpisah
    kini menurut meski selaku bahwa satunya
""")
_PREPOSITIONS = word_set("""
    kepada dengan bersama oleh terhadap untuk bagi dari soal terkait tentang atas
""")
_PEOPLE = word_set("""
    pria wanita perempuan lelaki laki-laki pemuda gadis remaja ibu ayah bapak istri suami putra putri adik
    kakak sang sosok orang bintang pelantun pemeran juara rider legenda lulusan alumnus peraih bos juru
""")
_WITHIN_OFFICE = re.compile(r"-|(?: [A-Z][\w.]*)*,? |(?: [A-Z][\w.]*)+")
_DESCRIPTION = re.compile(r"[a-z-]+ yang ")
_AFTER_NAME = re.compile(r"(?: ?\([^()]{1,25}\)|,? [A-Z][A-Za-z]{0,3}(?:\.[A-Za-z]{1,4})*\.?)*,? ?")
_REACH = 250
_FRESH = 2
_MAX_NAMES = 200  # Searched for the holder of an office.


class NameSpan(NamedTuple):
    start: int
    end: int
    entity: int


class Speakers:
    """Follows who has the floor. Call its methods in reading order. A speaker is an entity's index."""

    def __init__(
        self, text: str, starts: Sequence[int], texts: Sequence[str], entities: Sequence[Entity]
    ) -> None:
        self._text, self._texts, self._entities = text, texts, entities
        self._starts = starts
        self._people = self._names("person")
        self._roles: dict[int, str | None] = {}
        self._namesakes: dict[str, set[int]] = {}
        self._spoken: set[int | None] = set()
        self._current: int | None = None
        self._silence = 0  # Sentences since anyone spoke.
        self._contested = False  # Someone else has been a sentence's subject since `_current` was.

    def role(self, entity: int) -> str | None:
        if entity not in self._roles:
            person = self._entities[entity]
            self._roles[entity] = find_role(person, self._texts) if person.kind == "person" else None
        return self._roles[entity]

    def pronoun(self) -> int | None:
        """Whom `ia` or `-nya` means."""
        return None if self._contested else self._current

    def give_floor(self, speaker: int | None) -> None:
        """Note who spoke. After an organization or an unnamed speaker, a pronoun means nobody known."""
        is_person = speaker is not None and self._entities[speaker].kind == "person"
        self._current, self._contested = speaker if is_person else None, False
        self._spoken.add(speaker)
        self._silence = 0

    def notice(self, start: int, end: int) -> None:
        """Note whom a sentence without speech is about, since a pronoun may go back to them."""
        self._silence += 1
        if not (people := _between(self._people, start, end)):
            return
        subject = next((name for name in people if self._is_subject(name, start)), None)
        if subject is None:
            # Right after someone spoke, such a sentence only goes on with what they said.
            is_fresh = self._current in self._spoken and self._silence <= _FRESH
            self._contested |= not is_fresh and all(name.entity != self._current for name in people)
            return
        person = self._full_name(subject.entity)
        if person == self._current:
            self._contested = False
        elif self._current is None and (not self._spoken or self.role(subject.entity)):
            self._current = person
        else:
            self._contested = True

    def is_named_at(self, position: int) -> bool:
        return bool(_between(self._people, position, position + 1))

    def after_cue(self, start: int) -> tuple[int | None, int]:
        """The speaker whom the words at `start` describe, and where those end (`start` if they do not)."""
        text = self._text
        people = _between(self._people, start, start + _REACH)
        if people and people[0].start == start and not text[people[0].end + 1 : people[0].end + 2].isupper():
            return self._full_name(people[0].entity), people[0].end
        if pronoun := _PRONOUN.match(text, start):
            return self.pronoun(), pronoun.end()
        stop = _END_OF_SPEAKER.search(text, start, start + _REACH)
        end = stop.start() if stop else start + _REACH
        people = [name for name in people if name.start < end]
        for name, following in zip_longest(people, people[1:]):
            before = text[start : name.start]
            if _REFERS_BACK.search(before) or before.endswith(" di "):
                break
            # An office can hold a name too: `Ketua TKN Prabowo-Gibran, Rosan Roeslani`.
            in_office = following and _WITHIN_OFFICE.fullmatch(text, name.end, following.start)
            if not in_office and not _RELATION.search(before, len(before) - 20):
                return self._full_name(name.entity), name.end
        if _DESCRIPTION.match(text, start):
            end = start + _REACH
        return self._described(start, text[start:end].partition("\n")[0].partition(",")[0].rstrip(" ."))

    def before_verb(self, start: int, verb: int) -> tuple[int | None, bool]:
        """The subject of a verb in the clause at `start`, and whether the words describe a speaker at all."""
        text = self._text
        words = text[start:verb].split()
        while words and words[-1] in ADVERBS:
            verb = text.rindex(words.pop(), start, verb)
        if not words:
            return None, False
        if words[-1].lower().rstrip(",") in PRONOUNS:
            return self.pronoun(), True
        people = [name for name in _between(self._people, start, verb) if self._is_subject(name, start)]
        if (
            len(people) > 1
            and _AFTER_NAME.fullmatch(text, people[-2].end, verb)
            and text[verb - 3 : verb].isupper()
        ):
            people.pop()  # A degree, as in `Wily Agus, ST MM`.
        if people and _AFTER_NAME.fullmatch(text, people[-1].end, verb):
            return self._choose_subject(people, start), True
        clause = (
            max(text.rfind(", ", start, verb - 2) + 2, start) if ", " in text[start : verb - 2] else start
        )
        # Words may come between: `Harli, saat ditemui, mengatakan`, `Harli dalam rapat mengatakan`.
        if len({name.entity for name in people}) == 1:
            is_set_off = words[-1].endswith((",", ")"))
            between = text[people[-1].end : verb].lstrip(", ")
            if not between.startswith("dan ") and (
                is_set_off or (people[-1].start >= clause and between[:2] != "me")
            ):
                return self._full_name(people[0].entity), True
        if _PRONOUN.match(text, start):
            return self.pronoun(), True
        speaker, end = self._described(clause, text[clause:verb].rstrip(", "))
        return (speaker, True) if end > clause and _AFTER_NAME.fullmatch(text, end, verb) else (None, False)

    def _choose_subject(self, people: Sequence[NameSpan], start: int) -> int | None:
        """The name next to the verb, unless it is one of two, or ends the office of a name before it."""
        text, first, last = self._text, people[0], people[-1]
        if text.endswith(" dan ", 0, last.start):
            return None
        is_set_off = text.startswith(", ", first.end) and text.startswith(",", last.end)
        in_office = first.start == start and is_set_off and not text.endswith(", ", 0, last.start)
        return self._full_name((first if in_office else last).entity)

    def _described(self, start: int, phrase: str) -> tuple[int | None, int]:
        """The speaker meant by an organization's name, an office, or a description that refers back."""
        if organizations := _between(self._organizations, start, start + 1):
            _, end, entity = organizations[0]
            # More capitals mean that the name is only part of an office, or was cut short.
            return (None, start) if self._text[end + 1 : end + 2].isupper() else (entity, end)
        first = phrase.partition(" ")[0]
        if _REFERS_BACK.search(phrase):
            is_person = is_office(first) or first.lower() in _PEOPLE
            return (self.pronoun(), start + len(phrase)) if is_person else (None, start)
        if first[:1].isupper() and is_office(first):
            office = phrase.partition(" di ")[0]
            roles = {name.entity: self.role(name.entity) or "" for name in self._people[:_MAX_NAMES]}
            holders = [n for n, role in roles.items() if role.startswith(office) or f"({office})" in role]
            return (holders[0] if len(holders) == 1 else None), start + len(office)
        return None, start

    @cached_property
    def _organizations(self) -> list[NameSpan]:
        return self._names("organization")

    def _names(self, kind: str) -> list[NameSpan]:
        starts = self._starts
        return sorted(
            [
                NameSpan(starts[sentence] + start, starts[sentence] + end, n)
                for n, entity in enumerate(self._entities)
                if entity.kind == kind
                for sentence, start, end, _ in entity.occurrences
                if sentence >= 0
            ]
        )

    def _is_subject(self, name: NameSpan, sentence_start: int) -> bool:
        """Whether only an office and titles lie between the start of its clause and the name."""
        if name.start == sentence_start:
            return True
        before = self._text[max(sentence_start, name.start - _REACH) : name.start]
        if _RELATION.search(before, len(before) - 20):
            return False
        words = before.split()
        for n in reversed(range(len(words))):
            word = words[n].lower()
            if word[-1] in ",:" or word in _OPENERS or word in TAGS:
                return True
            if word in _PREPOSITIONS and (n == 0 or words[n].islower()):
                return False
            if words[n].islower() and word != "dan" and not word.startswith("ke-"):
                return is_office(word) or (
                    n > 0 and is_office(words[n - 1]) and not word.startswith(("me", "di"))
                )
        return True

    def _full_name(self, entity: int) -> int | None:
        """A short name that fits two people means the one of them who has spoken, if only one has."""
        key = self._entities[entity].key
        if " " in key:
            return entity
        if key not in self._namesakes:
            self._namesakes[key] = {
                n
                for n, other in enumerate(self._entities)
                if key in other.key and n != entity and other.kind == "person" and key in other.key.split()
            }
        fitting = self._namesakes[key]
        if len(fitting) < 2:
            return entity
        known = list(islice(filter(self._spoken.__contains__, fitting), 2))
        return known[0] if len(known) == 1 else None


def _between(names: Sequence[NameSpan], start: int, end: int) -> Sequence[NameSpan]:
    return names[bisect_left(names, (start,)) : bisect_left(names, (end,))]
