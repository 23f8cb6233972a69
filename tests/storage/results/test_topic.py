"""One topic everywhere, and the second topic. The articles are fiction."""

from storage.archive import exports
from storage.filters import Filters
from storage.search.counts import count_by
from storage.search.details import load_details
from storage.search.facets import filter_values
from storage.search.hits import search
from storage.stories.reading import load_story
from storage.studies.corrections import correct_topic, undo_correction
from tests.support.evaluation import FOOTBALL, RICE, ask, change, revise
from tests.support.store import add_articles

ARREST = {"text": "Polisi menangkap aktor film itu sebagai tersangka."}


def found(context, **filters):
    """The ids that search gives, which export must give too."""
    ids = sorted(hit.id for hit in ask(context, search, Filters(**filters)).hits)
    assert [row["id"] for row in exports.rows(context.database, Filters(**filters))] == ids
    return ids


def shown(context, article_id):
    """The topic and the second topic, on which the details, search, export, counts and the story agree."""
    details = ask(context, load_details, article_id)
    [hit], [row] = ask(context, search, Filters()).hits, exports.rows(context.database, Filters())
    topics = details.shown_topic, details.second_topic
    assert topics == (hit.shown_topic, hit.second_topic) == (row["shown_topic"], row["second_topic"])
    assert ask(context, count_by, Filters(), "topic").groups == {details.shown_topic: 1}
    assert ask(context, load_story, details.story_id).topic == details.shown_topic
    return topics


def test_a_correction_replaces_both_topics_everywhere_until_it_is_undone(context):
    [article] = add_articles(context, ARREST)
    before = shown(context, article)
    assert set(before) == {"hukum", "hiburan"}

    change(context, correct_topic, article, "Ani", "bencana")
    assert shown(context, article) == ("bencana", None)
    [row] = exports.rows(context.database, Filters())
    assert (row["topic"], row["iptc_code"]) == (before[0], "medtop:03000000")
    assert found(context, any_topics=before) == []

    change(context, undo_correction, article, 1)
    assert shown(context, article) == before


def test_only_any_topic_matches_the_second_topic(context):
    arrest, football = add_articles(context, ARREST, FOOTBALL)
    details = ask(context, load_details, arrest)
    assert details.classifications[0].second_topic == details.second_topic

    assert found(context, topics=(details.second_topic,)) == []
    assert found(context, any_topics=(details.second_topic.upper(),)) == [arrest]
    assert found(context, any_topics=(details.topic, "olahraga")) == [arrest, football]
    assert ask(context, filter_values).any_topics == ("hiburan", "hukum", "olahraga")


def test_a_changed_article_shows_no_topic_of_its_old_text(context):
    [article] = add_articles(context, ARREST)
    revise(context, article, RICE, analyse=False)
    details = ask(context, load_details, article)
    assert (details.shown_topic, details.second_topic) == (None, None)
