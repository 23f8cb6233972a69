"""Options for training a topic model. This imports no NumPy, so that `--help` stays fast."""

from dataclasses import dataclass

from ringkas.errors import InputError

OTHER = "lainnya"  # the topic of an article that fits none
METHODS = ("ensemble", "naive-bayes", "knn", "svm")
STEMMER_NAMES = ("nazief-adriani", "first-match", "porter", "none")
MAX_FOLDS = 20
MAX_NEIGHBOURS = 1000


@dataclass(frozen=True, slots=True)
class TrainingOptions:
    method: str = "ensemble"
    stemmer: str | None = None
    """None: no stemming for `ensemble`, which gains nothing by it, and Nazief-Adriani for the others."""
    neighbours: int | None = None
    """The K of `knn`. None: chosen by validation."""
    folds: int = 5

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"There is no method {self.method!r}. Choose from {', '.join(METHODS)}.")
        if self.stemmer is not None and self.stemmer not in STEMMER_NAMES:
            raise InputError(f"There is no stemmer {self.stemmer!r}. Choose from {', '.join(STEMMER_NAMES)}.")
        if self.neighbours is not None and self.method != "knn":
            raise InputError("The number of neighbours belongs to the method knn only.")
        if self.neighbours is not None and not 1 <= self.neighbours <= MAX_NEIGHBOURS:
            raise InputError(f"The number of neighbours must be from 1 to {MAX_NEIGHBOURS}.")
        if not 2 <= self.folds <= MAX_FOLDS:
            raise InputError(f"The number of folds must be from 2 to {MAX_FOLDS}.")

    @property
    def chosen_stemmer(self) -> str:
        return self.stemmer or ("none" if self.method == "ensemble" else "nazief-adriani")
