"""Which other sentences a sentence needs, for a reader who sees only the summary."""

from collections.abc import Sequence

from ringkas.summaries import cues
from ringkas.summaries.eligibility import rejection_reason
from ringkas.text.document import Sentence

# How far back a referent is looked for.
_LOOKBACK = 12
# A name this early in a sentence is who the sentence is about.
_SUBJECT_CHARACTERS = 120


def required_context(sentences: Sequence[Sentence], index: int, earlier: Sequence[int]) -> set[int]:
    """The rest of its quotation, and the referents of its opening words, whether picked or not.

    `earlier` are the summary's sentences just before this one, in order.
    """
    sentence = sentences[index]
    needed = {index + 1} if sentence.ends_in_quote else set()
    if index == 0:
        return needed
    # Where the summary has nothing earlier yet, the article's opening is the best context to bring in.
    earlier = earlier or [_opening(sentences, index)]
    if sentence.starts_in_quote:
        needed.add(index - 1)
    if _is_quotation(sentence):
        if cues.UNNAMED_SPEAKER.search(sentence.text):
            needed.add(_antecedent(sentences, index, earlier))
        return needed | {earlier[0]}

    opening = " ".join(sentence.tokens[:8]) + " "
    if addition := cues.ADDITION.match(opening):
        opening = opening[addition.end() :]
    if _has_pronoun(sentence):
        needed.add(_antecedent(sentences, index, earlier))
    elif name := cues.SHORT_NAME.match(sentence.text):
        needed |= _introduction(sentences, index, earlier, name[1] or name[2])
    if cues.POINTER.match(opening) or cues.ENUMERATION.match(sentence.text):
        needed.add(index - 1)
    elif cues.CONNECTIVE.match(opening):
        needed.add(index - 1 if index - 1 in earlier else _last_narrated(sentences, index))
    elif phrase := cues.DEMONSTRATIVE.match(opening):
        needed.add(_mention(sentences, index, earlier, phrase[1].split()))
    return {earlier[0]} if addition and not needed else needed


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
        named = cues.NAMED_SPEAKER.search(sentence.text)
        if not named and (_is_quotation(sentence) or _has_pronoun(sentence)):
            continue
        named = named or cues.SUBJECT.match(sentence.text)
        if named:
            names = cues.CAPITALISED.findall(named[1])[-2:]
            if not set(names).isdisjoint(
                cues.CAPITALISED.findall(sentences[last].text[:_SUBJECT_CHARACTERS])
            ):
                return last
        return other
    return index - 1


def _introduction(sentences: Sequence[Sentence], index: int, earlier: Sequence[int], name: str) -> set[int]:
    """A sentence of the summary that has the name, else the first to give it after a title or first name."""
    for other in earlier:
        if name.lower() in sentences[other].tokens or name in sentences[other].text:
            return {other}
    for other in reversed(_backwards(index)):
        before, found, _ = sentences[other].text.partition(f" {name}")
        if found and before.rpartition(" ")[2][:1].isupper():
            return {other}
    return set()


def _mention(sentences: Sequence[Sentence], index: int, earlier: Sequence[int], words: Sequence[str]) -> int:
    """What `proyek itu` points at: a picked sentence that names a proyek, else the writer's last."""
    sentence = sentences[index]
    nouns = {stem for stem in sentence.stems[: len(words)] if any(stem[1:] in word for word in words)}
    mentions = (other for other in earlier if not nouns.isdisjoint(sentences[other].stems))
    return next(mentions, index - 1 if index - 1 in earlier else _last_narrated(sentences, index))
