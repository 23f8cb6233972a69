from dataclasses import replace

import pytest

from ringkas.errors import NotFoundError
from storage.archive import articles, exports, references
from storage.filters import Filters
from storage.results import saving
from storage.results.kinds import load_analysers
from storage.search.details import load_details
from storage.search.hits import search
from workers.settings.analysis import AnalysisSettings

# Fiction.
SENTENCES = [
    "Warga Desa Sukarasa membangun jembatan bambu di atas sungai.",
    "Jembatan lama hanyut terbawa banjir pekan lalu.",
    "Pekerjaan itu selesai dalam tiga hari.",
    "Anak sekolah kini tidak perlu memutar lewat bukit.",
]
TEXT = " ".join(SENTENCES[:2]) + "\n\n" + " ".join(SENTENCES[2:])


def compare(store, article_id, **options):
    article = store.ask(articles.load, [article_id])[article_id]
    (made,) = saving.analyse([article], load_analysers(AnalysisSettings(**options)))
    store.change(saving.save, [made], current=False)


def test_an_article_comes_with_its_sentences_results_and_references(store):
    [id] = store.add(TEXT)
    compare(store, id, method="lead", sentences=1)
    store.change(references.save, [references.Reference(id, "respondent", "a", picks=[0, 3])])
    article = store.ask(load_details, id)
    assert [(s.paragraph, s.text) for s in article.sentences] == list(
        zip([0, 0, 1, 1], SENTENCES, strict=True)
    )
    current, lead = article.summaries
    assert (current.current, current.text) == (True, article.summary)
    assert all(SENTENCES[chosen.position] == chosen.text for chosen in current.sentences)
    assert sorted(chosen.rank for chosen in current.sentences) == [1, 2, 3]
    assert (lead.method, lead.current, lead.parameters["sentences"]) == ("lead", False, 1)
    [found] = article.classifications
    assert (found.topic, found.confidence) == (article.topic, article.confidence)
    assert sum(found.probabilities.values()) == pytest.approx(1, abs=0.01)
    assert [(reference.author, reference.picks) for reference in article.references] == [("a", [0, 3])]


def test_asking_for_a_method_shows_its_latest_summary(store):
    compared, other = store.add(TEXT, TEXT)
    compare(store, compared, method="lead", sentences=2)
    compare(store, compared, method="lead", sentences=1)
    assert store.find(method="lead") == store.find("jembatan", method="lead") == [compared]
    assert store.find(method="dice") == store.find("jembatan", method="dice") == []
    assert store.find(method="learned") == [compared, other]
    [hit] = store.ask(search, Filters(method="lead")).hits
    [row] = exports.rows(store.database, Filters(method="lead", query="jembatan"))
    assert (hit.method, hit.summary) == (row["method"], row["summary"]) == ("lead", SENTENCES[0])


def test_a_corrected_article_shows_no_results_of_its_earlier_text(store):
    [id] = store.add(TEXT)
    old = store.ask(articles.load, [id])[id]
    store.change(articles.save, [(old, replace(old, text=SENTENCES[1]))])
    article = store.ask(load_details, id)
    assert [sentence.text for sentence in article.sentences] == [SENTENCES[1]]
    assert (article.analysed_at, article.topic, article.summary, article.summaries) == (None, None, None, ())


def test_a_teaser_with_only_a_headline_has_that_as_its_sentence(store):
    [id] = store.add({"title": "Jembatan bambu rampung", "text": "", "content": "teaser"})
    article = store.ask(load_details, id)
    assert (
        [sentence.text for sentence in article.sentences] == [article.summary] == ["Jembatan bambu rampung"]
    )
    assert store.find("bambu") == [id]


@pytest.mark.parametrize("id", [0, -1, 10**9, 10**30])
def test_an_unknown_id_is_not_found(store, id):
    with pytest.raises(NotFoundError, match=str(id)):
        store.ask(load_details, id)
