import pytest

from benchmarks.stems import gold_stems
from ringkas.evaluation.stems import score_stemmer
from ringkas.text.stemming import STEMMERS


# PySastrawi scores 0.9094, 0.9042 and 0.9250. The GSD floor is 1.5 points above it.
@pytest.mark.parametrize(
    ("method", "name", "floor"),
    [
        ("nazief-adriani", "csui", 0.924),
        ("nazief-adriani", "gsd", 0.9192),
        ("nazief-adriani", "unimorph", 0.952),
        ("first-match", "csui", 0.88),
        ("porter", "csui", 0.77),
    ],
)
def test_accuracy_by_word_type_stays_above_its_floor(shared, method, name, floor):
    assert score_stemmer(STEMMERS[method], gold_stems(name)).type_accuracy >= floor
