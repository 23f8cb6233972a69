from datetime import UTC, datetime, timedelta

import pytest

from ringkas.errors import InputError, NotFoundError
from storage.archive.pruning import prune
from storage.database.connection import now
from storage.filters import Filters
from storage.studies.respondents import entries, invite, next_article
from storage.studies.sets import (
    Progress,
    create_study,
    delete_study,
    list_studies,
    load_study,
)
from tests.support.evaluation import ARTICLE, RICE, ask, change, measured, pick, revise
from tests.support.store import add_articles


def order(context, name, respondent="Ani"):
    return [entry.article_id for entry in ask(context, entries, change(context, invite, name, respondent))]


def due(context, respondent):
    return ask(context, next_article, change(context, invite, "Uji", respondent))


def test_a_study_is_a_fixed_sample_of_the_whole_articles_that_match(context):
    whole = add_articles(context, *[ARTICLE] * 5)
    add_articles(context, ARTICLE | {"content": "teaser"}, ARTICLE | {"source": "tribun"})
    antara = Filters(sources=("antara",))
    assert change(context, create_study, "Kecil", antara, 3).articles == 3
    assert change(context, create_study, "Besar", antara, 50).filters["sources"] == ["antara"]
    add_articles(context, ARTICLE)
    assert sorted(order(context, "besar ")) == whole
    assert order(context, "Kecil", "Ani") == order(context, "Kecil", "Budi")
    assert [study.name for study in ask(context, list_studies)] == ["Besar", "Kecil"]


def test_unusable_studies_are_refused(context):
    add_articles(context, ARTICLE)
    change(context, create_study, "Uji", Filters(), 1)
    for name, filters, size, cause in (
        (" UJI", Filters(), 1, "already a study named 'Uji'"),
        ("", Filters(), 1, "needs a name"),
        ("a\x00", Filters(), 1, "needs a name"),
        ("a" * 81, Filters(), 1, "needs a name"),
        ("Baru", Filters(), 0, "size must be"),
        ("Baru", Filters(sources=("lain",)), 1, "no whole, analysed article"),
    ):
        with pytest.raises(InputError, match=cause):
            change(context, create_study, name, filters, size)
    with pytest.raises(NotFoundError, match="no study named 'Baru'"):
        ask(context, load_study, "Baru")


def test_each_respondent_goes_through_the_set_and_returns_to_outdated_picks(context):
    add_articles(context, ARTICLE, ARTICLE)
    change(context, create_study, "Uji", Filters(), 2)
    first, second = order(context, "Uji")
    pick(context, first, "Ani", [0, 1, 2])
    assert [due(context, name) for name in ("ani", "Budi")] == [second, first]
    pick(context, second, " ANI", [0, 1, 2])
    pick(context, first, "Budi", [3, 4, 5])
    assert due(context, "Ani") is None

    revise(context, first, RICE[1:])
    assert due(context, "Ani") == first
    assert ask(context, load_study, "Uji").respondents == (Progress("Ani", 1, 1), Progress("Budi", 1, 0))


def test_a_study_survives_pruning_and_its_picks_survive_the_study(context):
    old = ARTICLE | {"published_at": datetime(2020, 1, 1, tzinfo=UTC)}
    picked, unpicked, recent = add_articles(context, old, old, ARTICLE)
    change(context, create_study, "Uji", Filters(), 3)
    pick(context, picked, "Ani", [0, 1, 2])
    prune(context.database, now() - timedelta(30))
    study = ask(context, load_study, "Uji")
    assert (study.articles, study.respondents) == (3, (Progress("Ani", 1, 0),))
    assert due(context, "Ani") in {unpicked, recent}

    change(context, delete_study, "Uji")
    assert (ask(context, list_studies), measured(context, "f")) == ([], {("respondent", "lead"): 1})
