import pytest
from hypothesis import given
from hypothesis import strategies as st
from sumy.models import dom
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer

from ringkas import summarize
from ringkas.errors import InputError
from ringkas.summaries.centrality import MAX_SENTENCES, RANKERS
from ringkas.text.document import preprocess
from training.corpora import rows

each_ranker = pytest.mark.parametrize("method", RANKERS)


def ranks_by_sumy(method, bags):
    class Words:
        def to_words(self):
            return bags[int(self)]

    summarizer = {"textrank": TextRankSummarizer, "lexrank": LexRankSummarizer}[method]()
    summarizer._get_best_sentences = lambda sentences, count, ratings: [ratings[one] for one in sentences]
    paragraph = dom.Paragraph([dom.Sentence(str(index), Words) for index in range(len(bags))])
    return summarizer(dom.ObjectDocumentModel([paragraph]), 3)


@each_ranker
def test_the_ranks_are_sumys_on_real_articles(shared, method):
    for row in rows("summaries_detik")[:40]:
        bags = [sentence.stems for sentence in preprocess(row["sentences"]).sentences]
        assert RANKERS[method](bags) == pytest.approx(ranks_by_sumy(method, bags))


@each_ranker
def test_the_sentence_that_links_the_others_is_picked(method):
    sentences = [  # fiction
        "Jembatan desa roboh.",
        "Perahu nelayan tenggelam.",
        "Jembatan, perahu, sawah dan sekolah rusak.",
        "Sawah petani terendam.",
        "Sekolah dasar diliburkan.",
    ]
    assert summarize(sentences, method=method, sentences=1).text == sentences[2]


@each_ranker
@given(st.lists(st.lists(st.sampled_from("abcde"), max_size=4), min_size=1, max_size=8))
def test_every_sentence_gets_a_rank_however_few_its_words(method, bags):
    ranks = RANKERS[method](bags)
    assert len(ranks) == len(bags) and all(0 <= rank <= 1.000001 for rank in ranks)


@each_ranker
def test_a_huge_text_is_refused(method):
    with pytest.raises(InputError, match="the limit is 2,000"):
        RANKERS[method]([["air"]] * (MAX_SENTENCES + 1))
