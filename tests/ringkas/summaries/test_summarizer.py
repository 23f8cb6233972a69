import re
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas import split_sentences, summarize
from ringkas.errors import InputError
from ringkas.summaries.learned import MAX_SCORED
from ringkas.summaries.options import METHODS, MMR_METHODS
from tests.support.fiction import SENTENCES, TEXT, TITLE

every_method = pytest.mark.parametrize("method", METHODS)


def indices(*arguments, **options):
    return [sentence.index for sentence in summarize(*arguments, **options).sentences]


@every_method
def test_a_summary_is_three_of_the_articles_sentences_in_their_order(method):
    summary = summarize(SENTENCES, TITLE, method)
    places = [sentence.index for sentence in summary.sentences]
    assert places == sorted(set(places))
    assert summary.text == " ".join(SENTENCES[place] for place in places)
    assert sorted(sentence.rank for sentence in summary.sentences) == [1, 2, 3]
    assert (summary.method, summary.indonesian) == (method, True)


@pytest.mark.parametrize(
    ("line", "added"),
    [("Dampak bagi Warga", "."), ("- beras (5 kg)", "."), ('"Kami siap"', "."), ('Katanya, "Siap!"', ""),
     ("(Itu saja.)", ""), ("Rinciannya:", ""), ("- beras;", "")],
)  # fmt: skip
def test_a_line_without_a_stop_does_not_run_into_the_next_sentence(line, added):
    summary = summarize(f"{line}\n{SENTENCES[0]}\n{line}", method="lead")
    assert summary.text == f"{line}{added} {SENTENCES[0]} {line}"
    assert summary.sentences[0].text == line


@pytest.mark.parametrize("method", MMR_METHODS)
def test_the_score_is_the_mmr_formula(method):
    for sentence in summarize(SENTENCES, TITLE, method, lambda_=0.7).sentences:
        assert sentence.score == pytest.approx(0.7 * sentence.relevance - 0.3 * sentence.redundancy)


def test_lead_takes_the_first_sentences_that_are_not_boilerplate():
    assert indices([SENTENCES[0], "Baca juga: Harga Cabai Naik", *SENTENCES[1:]], method="lead") == [0, 2, 3]


def test_the_papers_methods_follow_the_title_or_else_the_first_sentence():
    assert indices(SENTENCES, "Wisata sungai dengan perahu", "jaccard", 1) == [7]
    assert summarize(SENTENCES, None, "jaccard", 1).sentences[0].relevance == 1


@pytest.mark.parametrize("method", MMR_METHODS)
@pytest.mark.parametrize(("query", "wanted"), [("penyeberangan perahu", 7), ("bekasi", 5), ("TRAYEK", 6)])
def test_a_query_steers_every_mmr_method(method, query, wanted):
    assert indices(SENTENCES, TITLE, method, 1, query=query) == [wanted]


def test_a_query_that_matches_nothing_leaves_the_learned_summary_as_it_was():
    assert indices(SENTENCES, TITLE, query="astronaut") == indices(SENTENCES, TITLE)


@every_method
@pytest.mark.parametrize("words", [1, 30, 60])
def test_words_sets_the_length_to_within_a_sentence(method, words):
    assert abs(len(summarize(SENTENCES, TITLE, method, words=words).text.split()) - words) <= 15


def test_the_paper_profile_ignores_figures():
    text = ["Harga naik 5 persen.", "Tahun 2031 segera tiba."]
    assert indices(text, "Harga 2031 tahun", "jaccard", 1) == [1]
    assert indices(text, "2031", "jaccard", 1, profile="paper") == [0]


def test_tokenized_and_raw_text_with_or_without_paragraphs_score_alike():
    split = split_sentences(TEXT)
    tokenized = [" ".join(re.findall(r"\w+|\S", sentence)) for sentence in split]
    wanted = [sentence.relevance for sentence in summarize(TEXT, TITLE, sentences=8).sentences]
    for form in (tokenized, "\n\n".join(split)):
        found = [sentence.relevance for sentence in summarize(form, TITLE, sentences=8).sentences]
        assert found == pytest.approx(wanted)


@every_method
@pytest.mark.parametrize("text", ["", " \n", [], [""], "... !!!"])
def test_a_text_without_words_is_a_clear_error(method, text):
    with pytest.raises(InputError, match="nothing to summarize"):
        summarize(text, TITLE, method)


@every_method
@pytest.mark.parametrize(
    ("text", "title", "count"),
    [
        (SENTENCES[0], TITLE, 1),
        ("Banjir", None, 1),
        (TEXT.upper(), TITLE.upper(), 3),
        (TEXT, None, 3),
        (TEXT, "Astronaut mendarat", 3),
        (TEXT, "yang dan di", 3),
        ("Yang mana pun akan ada. Saya dan kamu juga. Kami adalah para mereka. Apa pun bisa saja.", None, 3),
        ("- beras lima kilo\n- gula pasir\n- minyak goreng\n- telur ayam", None, 3),
        (" ".join([TEXT] * 110), TITLE, 3),
    ],
    ids=["one sentence", "one word", "capitals", "no title", "unrelated title", "stop-word title",
         "stop words", "list", "10,000 words"],
)  # fmt: skip
def test_odd_articles_get_a_summary(method, text, title, count):
    assert len(indices(text, title, method)) == count


def test_a_query_reaches_past_what_the_model_reads():
    text = [SENTENCES[0]] * MAX_SCORED + [SENTENCES[7]]
    assert indices(text, sentences=1, query="perahu") == [MAX_SCORED]


def test_text_in_another_language_is_flagged():
    summary = summarize("The bridge was opened on Monday. It is the longest in the district.")
    assert summary.text
    assert not summary.indonesian


@pytest.mark.parametrize(
    "option",
    [{"method": "best"}, {"sentences": 0}, {"sentences": 2.5}, {"words": -1}, {"lambda_": 1.1},
     {"lambda_": float("nan")}, {"profile": "thesis"}, {"query": 5}],
)  # fmt: skip
def test_an_unusable_option_is_named(option):
    with pytest.raises(InputError, match=next(iter(option)).rstrip("_")):
        summarize(SENTENCES, **option)


PIECES = [
    *SENTENCES,
    "",
    "Namun, ia menolak.",
    "Apa sebabnya?",
    "Daftar Harga",
    '"',
    "itu",
    "Hal itu wajar saja.",
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=20), max_size=12),
    st.sampled_from(METHODS),
    st.integers(1, 6),
)
def test_any_sentences_give_a_summary_within_the_length(others, method, count):
    picked = indices([*others, SENTENCES[0]], TITLE, method, count)
    assert 1 <= len(picked) == len(set(picked)) <= count


def test_summarizing_loads_no_training_library():
    code = "import ringkas, sys; ringkas.summarize('Harga.'); print({'scipy', 'sklearn'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
