"""Summarizing and scoring one article under every combination of method and settings."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

from ringkas.errors import InputError
from ringkas.evaluation.extracts import locate_extract
from ringkas.evaluation.summaries import score_summary
from ringkas.evaluation.variants import Setting, Variant, by_name, check_grid_size, own_systems
from ringkas.summaries.options import METHODS, MMR_METHODS, SummaryOptions
from ringkas.summaries.summarizer import summarize_document
from ringkas.text.document import Document, preprocess
from ringkas.text.profiles import PROFILES, Profile, build_profile
from ringkas.text.sentences import join_sentences
from ringkas.text.tokens import word_spans

OwnSummary = str | Sequence[int]  # as text, or as sentence indices


@dataclass(frozen=True, slots=True)
class ScoredSummary:
    text: str
    indices: tuple[int, ...]  # negative for a sentence that the article does not have
    scores: dict[str, float]  # by measure, and `words` for its length


class SummaryGrid:
    """Every combination of the given values. A setting with no values keeps its default."""

    def __init__(
        self,
        methods: Sequence[str] = (),
        lambdas: Sequence[float] = (),
        sentences: Sequence[int] = (),
        words: Sequence[int] = (),
        stemmers: Sequence[str] = (),
        profiles: Sequence[str] = (),
        systems: Sequence[str] = (),
    ) -> None:
        methods, lambdas = methods or METHODS, lambdas or [SummaryOptions.lambda_]
        lengths = [*({"sentences": n} for n in sentences), *({"words": n} for n in words)]
        lengths = lengths or [{"sentences": SummaryOptions.sentences}]
        preparations = list(product(profiles or [SummaryOptions.profile], stemmers or (None,)))
        check_grid_size(len(methods) * len(lambdas) * len(lengths) * len(preparations))
        variants = []
        for method, (profile, stemmer), length, lambda_ in product(methods, preparations, lengths, lambdas):
            SummaryOptions(method, lambda_=lambda_, profile=profile)  # Checks the values that go unused too.
            settings: dict[str, Setting] = {
                "profile": profile,
                "stemmer": build_profile(profile, stemmer).stemmer,
            }
            settings |= {**length, "lambda": lambda_}
            if method == "lead":
                del settings["stemmer"]
            if method not in MMR_METHODS:
                del settings["lambda"]
            variants.append(Variant(method, settings))
        self.variants = by_name([*variants, *own_systems(systems, METHODS)])
        self._runs = {name: _run_of(one) for name, one in self.variants.items() if not one.column}

    def score(
        self,
        text: str | Sequence[str],
        title: str | None,
        references: Sequence[str],
        picks: Sequence[Collection[int]],
        own: Mapping[str, OwnSummary],
    ) -> dict[str, ScoredSummary]:
        """Each variant's summary of one article. `own` holds the user's summaries, by column."""
        if not references and not picks:
            raise InputError("no reference; give `summary` (text) or `extractive` (sentence indices)")

        @cache
        def document(profile: Profile) -> Document:
            return preprocess(text, title, profile)

        @cache  # Most settings pick the same sentences as some other.
        def scored(summary: str, indices: tuple[int, ...]) -> ScoredSummary:
            scores = score_summary(summary, indices, references, picks, sentences)
            return ScoredSummary(summary, indices, scores | {"words": len(list(word_spans(summary)))})

        first_profile = next((profile for _, profile in self._runs.values()), PROFILES["default"])
        sentences = [sentence.text for sentence in document(first_profile).sentences]
        results = {}
        for name, variant in self.variants.items():
            if variant.column:
                summary, indices = _resolve(own[variant.column], sentences, variant.column)
            else:
                options, profile = self._runs[name]
                made = summarize_document(document(profile), options)
                summary, indices = made.text, tuple(sentence.index for sentence in made.sentences)
            results[name] = scored(summary, indices)
        return results


def _run_of(variant: Variant) -> tuple[SummaryOptions, Profile]:
    given: dict[str, Any] = {
        key.replace("lambda", "lambda_"): value for key, value in variant.settings.items()
    }
    profile = build_profile(given["profile"], given.pop("stemmer", None))
    return SummaryOptions(variant.method, **given), profile


def _resolve(summary: OwnSummary, sentences: Sequence[str], column: str) -> tuple[str, tuple[int, ...]]:
    """The user's summary both as text and as indices."""
    if isinstance(summary, str):
        return summary, locate_extract(summary, sentences)
    indices = tuple(sorted(set(summary)))
    if indices[-1] >= len(sentences):
        raise InputError(
            f"{column!r} picks sentence {indices[-1]} of {len(sentences)}; sentences count from 0"
        )
    return join_sentences([sentences[index] for index in indices]), indices
