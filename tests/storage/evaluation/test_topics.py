from datetime import UTC, datetime

import pytest
from sqlalchemy import insert

from ringkas.errors import InputError
from ringkas.topics.classifier import load_model
from ringkas.topics.examples import make_example
from ringkas.topics.model_file import save_model
from ringkas.topics.options import TrainingOptions
from ringkas.topics.training import train_model
from storage.evaluation import examples, sections
from storage.evaluation.topics import compare_topics
from storage.filters import Filters
from storage.tables.evaluation import section_topics
from tests.support.evaluation import ARTICLE, FOOTBALL, RICE, ask, batch, change
from tests.support.store import add_articles


@pytest.fixture(scope="module")
def own_model(tmp_path_factory):
    texts = {"liga lokal": FOOTBALL["text"].split(". "), "ekonomi": RICE}
    given = [
        make_example(label, [*parts[:n], *parts[n + 1 :]]) for label, parts in texts.items() for n in range(4)
    ]
    path = tmp_path_factory.mktemp("models") / "own.npz"
    save_model(train_model(given, TrainingOptions("naive-bayes", folds=2)).model, path)
    return str(path)


def report(context, **options):
    return ask(context, compare_topics, Filters(), **options)


def cells(scores):
    return {(truth, guess): n for truth, row in scores.confusion.items() for guess, n in row.items() if n}


def test_sections_name_only_topics_of_the_shipped_model(context):
    assert set(ask(context, sections.load_sections).values()) == set(load_model().topics)


def test_of_older_articles_only_the_labelled_count_where_the_newest_are_asked_for(context):
    days = [datetime(2026, 8, day, tzinfo=UTC) for day in range(1, 7)]
    own = [{"label": "hukum"}, {"label": "hukum", "source": "tribun"}, {}, {}, {"label": "sains"}, {}]
    add_articles(
        context, *(FOOTBALL | {"published_at": day} | one for day, one in zip(days, own, strict=True))
    )
    filters = Filters(query="gol", sources=("antara",))

    found = ask(context, compare_topics, filters, by="day", newest=2)

    assert [(row.group, row.articles) for row in found.drift] == [(f"2026-08-0{n}", 1) for n in (1, 5, 6)]
    assert found.cut_at == days[4]
    assert ask(context, compare_topics, filters, newest=5) == ask(context, compare_topics, filters)
    assert {row.group for row in report(context, by="topic").drift} == {"hukum", "olahraga", "sains"}


def test_topics_are_scored_against_labels_however_they_are_spelled(context):
    add_articles(
        context, *(FOOTBALL | {"label": label} for label in ("Olahraga ", "Gaya Hidup", "Banjir", None))
    )
    [row] = report(context).scores
    assert (row.against, row.left_out, row.scores.articles) == ("labels", 1, 3)
    assert cells(row.scores) == {(truth, "olahraga"): 1 for truth in ("olahraga", "gaya_hidup", "banjir")}
    assert row.scores.topics["olahraga"].precision == pytest.approx(1 / 3)


def test_a_section_that_names_no_topic_is_left_out_and_counted(context):
    names = ("Super Skor", "sepakbola", "seleb", "nasional", "nasional", "arena", None)
    add_articles(context, *(FOOTBALL | {"section": name} for name in names))
    found = report(context, against=["sections"])
    assert cells(found.scores[0].scores) == {("olahraga", "olahraga"): 2, ("hiburan", "olahraga"): 1}
    assert (found.scores[0].left_out, found.unmapped_sections) == (4, (("nasional", 2), ("arena", 1)))

    change(context, lambda sql: sql.execute(insert(section_topics).values(section="arena", topic="olahraga")))
    assert report(context).scores[0].left_out == 3


def test_lainnya_is_an_error_that_accuracy_of_the_rest_leaves_out(context):
    add_articles(context, FOOTBALL | {"label": "olahraga"}, {"text": "Zzyx qwrt.", "label": "olahraga"})
    [row] = report(context).scores
    assert (row.scores.accuracy, row.accuracy_of_rest) == (0.5, 1)


def test_models_are_compared_where_both_can_be_scored(context, own_model):
    add_articles(
        context,
        ARTICLE | {"section": "bisnis"},
        FOOTBALL | {"section": "Liga-Lokal"},
        FOOTBALL | {"section": "bola"},
    )
    batch(context, topic_model=own_model)
    assert [(row.shared, row.scores.articles) for row in report(context).scores] == [(True, 1), (True, 1)]
    assert [(row.shared, row.scores.articles) for row in report(context, shared=False).scores] == [
        (False, 2)
    ] * 2
    [own] = report(context, models=[load_model(own_model).version]).scores
    assert cells(own.scores) == {("ekonomi", "ekonomi"): 1, ("liga lokal", "liga lokal"): 1}


def test_drift_is_by_week_and_model_version(context, own_model):
    def on(day, section):
        return FOOTBALL | {"published_at": datetime(2026, 6, day, tzinfo=UTC), "section": section}

    add_articles(context, on(1, "bola"), on(7, "bola"), on(8, "bola"), on(9, "seleb"), on(10, None))
    batch(context, Filters(since="2026-06-08"), topic_model=own_model)
    drift = report(context).drift
    shipped, own = load_model().version, load_model(own_model).version
    assert [(row.group, row.model_version, row.articles, row.shares) for row in drift] == [
        ("2026-06-01", shipped, 2, {"olahraga": 1}),
        ("2026-06-08", shipped, 3, {"olahraga": 1}),
        ("2026-06-08", own, 3, {"liga lokal": 1}),
    ]
    assert [[one.accuracy for one in row.against.values()] for row in drift] == [[1], [0.5], []]
    assert drift[0].confidence == pytest.approx(drift[1].confidence)


def test_an_empty_store_gives_an_empty_report_but_mistakes_are_named(context):
    assert report(context).models == ()
    with pytest.raises(InputError, match="labels, sections"):
        report(context, against=["tags"])


def test_training_examples_take_the_label_before_the_section(context, monkeypatch):
    monkeypatch.setattr(examples, "_CHUNK", 2)
    add_articles(
        context,
        ARTICLE | {"label": "Gaya Hidup", "section": "bisnis"},
        *[ARTICLE | {"section": "Nasional"}] * 3,
        ARTICLE,
        ARTICLE | {"section": "seleb", "source": "tribun", "sentences": RICE},
    )

    def stream(filters=None, **options):
        return list(examples.training_examples(context.database, filters or Filters(), **options))

    assert [(one.title, one.text, one.label) for one in stream()] == [
        (ARTICLE["title"], ARTICLE["text"], "gaya_hidup"),
        (ARTICLE["title"], list(RICE), "hiburan"),
    ]
    assert [one.label for one in stream(labels_only=True)] == ["gaya_hidup"]
    assert [one.label for one in stream(Filters(sources=("tribun",)))] == ["hiburan"]
    assert [one.label for one in stream(raw_sections=True)] == ["gaya_hidup", *["nasional"] * 3, "seleb"]
