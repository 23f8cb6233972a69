"""Which other sentences a sentence needs, for a reader who sees only the summary."""

import re
from collections.abc import Iterator, Sequence

from ringkas.summaries import cues
from ringkas.summaries.eligibility import rejection_reason
from ringkas.text.document import Sentence
from ringkas.text.frequencies import is_common_word, is_usually_capitalised, word_costs
from ringkas.text.stemming import stem
from ringkas.text.stopwords import STOPWORDS

# How far back a referent is looked for.
_LOOKBACK, _NAME_LOOKBACK = 12, 40
# A name this early in a sentence is who the sentence is about.
_SUBJECT_CHARACTERS = 120
# A demonstrative within this many words belongs to the subject.
_SUBJECT_WORDS = 5
_PHRASE_WORDS = 4
_HOUSEHOLD_NAME = 8  # Names as common in the news as Prabowo or Israel need no introduction.
_QUOTED = re.compile(r'["“][^"“”]*["”]')


def required_context(sentences: Sequence[Sentence], index: int, earlier: Sequence[int]) -> set[int]:
    """The rest of its quotation, and the referents of its pronouns, names and demonstratives, picked or not.

    `earlier` are the summary's sentences just before this one, in order.
    """
    sentence = sentences[index]
    needed = {index + 1} if sentence.ends_in_quote else set()
    if index == 0:
        return needed
    # Where the summary has nothing earlier yet, the article's opening is the best context to bring in.
    opens_with_reference = not earlier and cues.ANY_REFERENCE.search(sentence.text)
    earlier = earlier or [_opening(sentences, index)]
    if sentence.starts_in_quote:
        needed.add(index - 1)
    narration = _QUOTED.sub("", sentence.text)
    for name in _short_names(narration):
        needed |= _introduction(sentences, index, earlier, name)
    if _is_quotation(sentence):
        if cues.UNNAMED_SPEAKER.search(sentence.text) or not narration.strip(" ."):
            needed.add(_antecedent(sentences, index, earlier))
        if cues.ASKED.search(sentences[index - 1].text):
            needed.add(index - 1)
        return needed | {earlier[0]}

    tokens = sentence.tokens
    opening = " ".join(tokens[:8]) + " "
    if addition := cues.ADDITION.match(opening):
        opening, tokens = opening[addition.end() :], tokens[addition[0].count(" ") :]
    if _has_pronoun(sentence):
        needed.add(_antecedent(sentences, index, earlier))
    if cues.POINTER.match(opening) or cues.ENUMERATION.match(sentence.text):
        needed.add(index - 1)
    elif (
        cues.CONNECTIVE.match(opening) or _is_elliptical(tokens, narration) or _opens_with_possessive(tokens)
    ):
        needed.add(_previous(sentences, index, earlier))
    elif not cues.DEMONSTRATIVES.isdisjoint(tokens):
        needed.update(_referents(sentences, index, earlier, tokens))
    adds = addition or opens_with_reference or not cues.ADDITIVES.isdisjoint(tokens[:_SUBJECT_WORDS])
    return {earlier[0]} if adds and not needed else needed


def _short_names(narration: str) -> Iterator[str]:
    """The names of one word that speak or act in the sentence."""
    for name in cues.LONE_NAME.finditer(narration):
        before = narration[: name.start()].removesuffix(" ").rpartition(" ")[2]
        is_subject = cues.BEFORE_SUBJECT.fullmatch(before) and cues.AFTER_SUBJECT.match(narration, name.end())
        if is_subject or cues.BEFORE_SPEAKER.fullmatch(before):
            yield name[0]


def _is_elliptical(tokens: Sequence[str], narration: str) -> bool:
    """Whether it takes its subject from the sentence before: `Karena hujan.`, `Juga dipicu angin.`"""
    word = next((token for token in tokens if token not in cues.ADDITIVES), "")
    # Before a comma, such a start mostly opens a subordinate clause: `Dikutip dari Antara, harga naik.`
    may_lack_subject = "," not in narration or word not in tokens[:1]
    return may_lack_subject and (word == "karena" or _is_verb(word))


def _is_verb(word: str) -> bool:
    return word.startswith(("me", "di")) and not stem(word).startswith(word[:2]) and word not in STOPWORDS


def _opens_with_possessive(tokens: Sequence[str]) -> bool:
    """`Namanya dikaitkan` and `Salah satu tandanya adalah`, but not `Maraknya penipuan`."""
    word, following, *_ = (*tokens[2 * (list(tokens[:2]) == ["salah", "satu"]) :][:2], "", "")
    is_possessive = word.endswith("nya") and stem(word) != word and word not in STOPWORDS
    return is_possessive and (following in STOPWORDS or following.startswith(("me", "di", "ber", "ter")))


def _is_quotation(sentence: Sentence) -> bool:
    return sentence.text[0] in '"“' or sentence.starts_in_quote


def _has_pronoun(sentence: Sentence) -> bool:
    return bool(cues.PRONOUN.match(sentence.text) or cues.UNNAMED_ASIDE.match(sentence.text))


def _backwards(index: int) -> range:
    return range(index - 1, max(index - _LOOKBACK, 0) - 1, -1)


def _opening(sentences: Sequence[Sentence], index: int) -> int:
    """The article's first proper sentence."""
    return next(
        (other for other in range(min(index, _LOOKBACK)) if not rejection_reason(sentences, other)), index - 1
    )


def _last_narrated(sentences: Sequence[Sentence], index: int) -> int:
    """The last narrated sentence. Quotations are skipped, since they mostly restate the narration."""
    return next((other for other in _backwards(index) if not _is_quotation(sentences[other])), index - 1)


def _antecedent(sentences: Sequence[Sentence], index: int, earlier: Sequence[int]) -> int:
    """The sentence that names who `ia` or `katanya` is, or the summary's last if that is about them too."""
    last = earlier[-1]
    for other in _backwards(index):
        sentence = sentences[other]
        if other == last:
            return other
        speaker = cues.NAMED_SPEAKER.search(sentence.text)
        if not speaker and (_is_quotation(sentence) or _has_pronoun(sentence)):
            continue
        subject = speaker or cues.SUBJECT.match(sentence.text)
        names = (_names(subject[1])[-2:] if subject else []) or _names(sentence.text[:_SUBJECT_CHARACTERS])[
            :2
        ]
        if not names and sentence.tokens[0] in STOPWORDS:
            continue
        about_them = [
            one
            for one in range(max(other - _LOOKBACK, 0), other + 1)
            if not set(names).isdisjoint(_names(sentences[one].text[:_SUBJECT_CHARACTERS]))
        ]
        if last in about_them:
            return last
        narrated = [one for one in about_them if one > last and not _is_quotation(sentences[one])]
        return narrated[0] if speaker and narrated else other
    return index - 1


def _names(text: str) -> list[str]:
    return [word for word in cues.CAPITALISED.findall(text) if is_usually_capitalised(word)]


def _previous(sentences: Sequence[Sentence], index: int, earlier: Sequence[int]) -> int:
    return index - 1 if index - 1 in earlier else _last_narrated(sentences, index)


def _introduction(sentences: Sequence[Sentence], index: int, earlier: Sequence[int], name: str) -> set[int]:
    """A sentence of the summary that has the name, else the first to give it with a title or another name."""
    for other in earlier:
        if name.lower() in sentences[other].tokens or name in sentences[other].text:
            return {other}
    if is_common_word(name) or word_costs().get(name, 99) <= _HOUSEHOLD_NAME:
        return set()
    for other in range(max(index - _NAME_LOOKBACK, 0), index):
        before, found, after = sentences[other].text.partition(name)
        if found and (before[:-1].rpartition(" ")[2][:1].isupper() or cues.REST_OF_NAME.match(after)):
            return {other}
    return set()


def _referents(
    sentences: Sequence[Sentence], index: int, earlier: Sequence[int], tokens: Sequence[str]
) -> Iterator[int]:
    """For each phrase like `proyek itu`, the sentence that it refers to."""
    for end, token in enumerate(tokens):
        if token not in cues.DEMONSTRATIVES or not end:
            continue
        if token == "ini" and (end > _SUBJECT_WORDS or cues.TIME_NOUN.fullmatch(tokens[end - 1])):
            continue  # Later in a sentence, `ini` mostly means the article's own subject.
        start = end
        while start > max(end - _PHRASE_WORDS, 0) and tokens[start - 1] not in STOPWORDS:
            start -= 1
            if start < end - 1 and _is_verb(tokens[start]):  # What stands before a verb is another phrase.
                break
        nouns = {form for word in tokens[start:end] for form in (word, stem(word))}
        if tokens[end - 1] == "hal" and end > 2 * _SUBJECT_WORDS and end + 3 < len(tokens):
            continue  # It refers to the sentence's own first clause.
        if tokens[end - 1] == "hal" or (not nouns and end <= _SUBJECT_WORDS):
            yield _previous(sentences, index, earlier)
        elif any(map(cues.MAIN_SUBJECT.fullmatch, tokens[start:end])):
            yield earlier[0]
        elif nouns and nouns.isdisjoint(map(stem, tokens[:start])):
            mentions = [other for other in _backwards(index) if not nouns.isdisjoint(sentences[other].stems)]
            if (
                end <= _SUBJECT_WORDS
                and sentences[index - 1].text[-1].isalnum()
                and rejection_reason(sentences, index - 1)
            ):
                yield index - 1  # `Model ini`, under the heading of a list's item.
            elif picked := [other for other in earlier if not nouns.isdisjoint(sentences[other].stems)]:
                yield picked[0]
            elif end <= _SUBJECT_WORDS:
                yield _previous(sentences, index, earlier)
            else:  # With no mention it is a description, such as `pria 39 tahun itu`.
                yield mentions[0] if mentions else earlier[-1]
