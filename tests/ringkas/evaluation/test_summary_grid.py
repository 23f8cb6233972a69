import pytest

from ringkas import summarize
from ringkas.evaluation.extracts import locate_extract
from ringkas.evaluation.summary_grid import SummaryGrid
from ringkas.evaluation.variants import pair_with_baseline
from tests.support.fiction import SENTENCES, TEXT, TITLE


def test_a_method_has_a_variant_for_each_setting_that_it_uses():
    grid = SummaryGrid(["cosine", "lead", "lexrank"], [0.3, 0.7], stemmers=["porter", "none"])
    assert list(grid.variants) == [
        *("cosine, porter, lambda=0.3", "cosine, porter, lambda=0.7"),
        *("cosine, none, lambda=0.3", "cosine, none, lambda=0.7"),
        *("lead", "lexrank, porter", "lexrank, none"),
    ]


def test_close_values_stay_apart():
    assert len(SummaryGrid(["dice"], [0.12345671, 0.12345672]).variants) == 2


def test_each_variant_gives_the_summary_of_its_settings():
    grid = SummaryGrid(["learned", "dice"], [0.1, 0.9], [1, 4], [30], profiles=["default", "paper"])
    results = grid.score(TEXT, TITLE, [SENTENCES[0]], [], {})
    assert len(results) == 24
    for name, variant in grid.variants.items():
        options = {key.replace("lambda", "lambda_"): value for key, value in variant.settings.items()}
        del options["stemmer"]
        assert results[name].text == summarize(TEXT, TITLE, variant.method, **options).text


def test_a_variant_is_tested_against_the_baseline_of_its_own_length():
    variants = SummaryGrid(["dice", "lead"], sentences=[2], words=[60]).variants
    assert pair_with_baseline(variants) == {
        "dice, sentences=2": "lead, sentences=2",
        "dice, words=60": "lead, words=60",
    }


@pytest.mark.parametrize(
    ("summary", "indices"),
    [
        (f"{SENTENCES[4]} {SENTENCES[1]}", (1, 4)),
        (f"JAKARTA - {SENTENCES[0].upper().replace(',', ' , ')}", (0,)),
        (f"{SENTENCES[2]} {' '.join(['lain'] * 14)}", (2, -1)),
        ("Ya.", (-1,)),
    ],
)
def test_another_systems_sentences_are_found_in_the_article(summary, indices):
    assert locate_extract(summary, SENTENCES) == indices
