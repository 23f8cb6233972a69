"""What a summary can be asked to be. Light to import: settings and commands validate with it."""

from dataclasses import dataclass

from ringkas.errors import InputError

METHODS = ("learned", "lead", "jaccard", "dice", "cosine", "tf-idf-df", "textrank", "lexrank")
# The baselines use no query and no λ.
MMR_METHODS = tuple(method for method in METHODS if method not in ("lead", "textrank", "lexrank"))


@dataclass(frozen=True)
class SummaryOptions:
    """`words`, when given, sets the length in place of `sentences`."""

    method: str = "learned"
    sentences: int = 3
    words: int | None = None
    query: str | None = None
    lambda_: float = 0.85
    profile: str = "default"

    def __post_init__(self) -> None:
        from ringkas.text.profiles import PROFILES

        if self.method not in METHODS:
            raise InputError(
                "unknown summary method {method!r}; choose from {choices}",
                method=self.method,
                choices=", ".join(METHODS),
            )
        if self.profile not in PROFILES:
            raise InputError(
                "unknown profile {profile!r}; choose from {choices}",
                profile=self.profile,
                choices=", ".join(PROFILES),
            )
        _check_count("sentences", self.sentences)
        if self.words is not None:
            _check_count("words", self.words)
        if not (isinstance(self.lambda_, int | float) and 0 <= self.lambda_ <= 1):
            raise InputError("lambda must be a number from 0 to 1, not {value!r}", value=self.lambda_)
        if not isinstance(self.query, str | None):
            raise InputError("query must be text, not {query!r}", query=self.query)


def _check_count(name: str, count: object) -> None:
    if isinstance(count, bool) or not isinstance(count, int) or count < 1:
        raise InputError("{name} must be a whole number of at least 1, not {count!r}", name=name, count=count)
