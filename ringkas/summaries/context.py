"""Which other sentences a sentence needs, for a reader who sees only the summary."""

from collections.abc import Collection, Sequence

from ringkas.summaries import cues
from ringkas.summaries.faults import fault
from ringkas.text.document import Sentence

# How far back a referent is looked for.
_REACH = 12
# A name this early in a sentence is who the sentence is about.
_SUBJECT_CHARACTERS = 120


def needs(sentences: Sequence[Sentence], index: int, picked: Collection[int]) -> set[int]:
    """The rest of its quotation, and the referents of its opening words, whether picked or not."""
    sentence = sentences[index]
    needed = {index + 1} if sentence.ends_in_quote else set()
    if index == 0:
        return needed
    earlier = [other for other in picked if other < index]
    if sentence.starts_in_quote:
        needed.add(index - 1)
    if _is_quotation(sentence):
        if cues.UNNAMED_SPEAKER.search(sentence.text):
            needed.add(_person(sentences, index, earlier))
        return needed if earlier else needed | {_opening(sentences, index)}

    opening = " ".join(sentence.tokens[:8]) + " "
    if addition := cues.ADDITION.match(opening):
        opening = opening[addition.end() :]
        needed.add(earlier[0] if earlier else _opening(sentences, index))
    if cues.PRONOUN.match(sentence.text):
        needed.add(_person(sentences, index, earlier))
    if cues.POINTER.match(opening):
        needed.add(index - 1)
    elif cues.CONNECTIVE.match(opening):
        needed.add(index - 1 if index - 1 in earlier else _statement(sentences, index))
    elif (phrase := cues.DEMONSTRATIVE.match(opening)) and not (
        phrase[2] == "ini" and cues.NOW.search(phrase[1])
    ):
        needed.add(_mention(sentences, index, earlier, phrase[1].split()))
    return needed


def _is_quotation(sentence: Sentence) -> bool:
    return sentence.text[0] in '"“' or sentence.starts_in_quote


def _backwards(index: int) -> range:
    return range(index - 1, max(index - _REACH, 0) - 1, -1)


def _opening(sentences: Sequence[Sentence], index: int) -> int:
    """The article's first proper sentence."""
    return next((other for other in range(min(index, _REACH)) if not fault(sentences[other])), index - 1)


def _statement(sentences: Sequence[Sentence], index: int) -> int:
    """The writer's last sentence. A quotation in between only says the same in the speaker's words."""
    return next((other for other in _backwards(index) if not _is_quotation(sentences[other])), index - 1)


def _person(sentences: Sequence[Sentence], index: int, earlier: Sequence[int]) -> int:
    """The sentence that names who `ia` or `katanya` is, or the summary's last if that is about them too."""
    last = max(earlier, default=None)
    for other in _backwards(index):
        sentence = sentences[other]
        if other == last:
            return other
        named = cues.NAMED_SPEAKER.search(sentence.text)
        if not named and (_is_quotation(sentence) or cues.PRONOUN.match(sentence.text)):
            continue
        named = named or cues.SUBJECT.match(sentence.text)
        if named and last is not None:
            names = cues.CAPITALISED.findall(named[1])[-2:]
            if not set(names).isdisjoint(
                cues.CAPITALISED.findall(sentences[last].text[:_SUBJECT_CHARACTERS])
            ):
                return last
        return other
    return index - 1


def _mention(sentences: Sequence[Sentence], index: int, earlier: Sequence[int], words: Sequence[str]) -> int:
    """What `proyek itu` points at: a picked sentence that names a proyek, else the writer's last."""
    sentence = sentences[index]
    nouns = {stem for stem in sentence.stems[: len(words)] if any(stem[1:] in word for word in words)}
    mentions = (other for other in earlier if not nouns.isdisjoint(sentences[other].stems))
    return next(mentions, index - 1 if index - 1 in earlier else _statement(sentences, index))
