import pytest
from sqlalchemy import select

from ringkas.errors import InputError, NotFoundError
from storage.filters import Filters
from storage.studies.articles import load_article
from storage.studies.picks import TextChangedError, load_sheet, save_picks, withdraw_picks
from storage.studies.respondents import invite
from storage.studies.sets import Progress, create_study, delete_study, load_study
from storage.tables.results import chosen_sentences
from tests.support.evaluation import ARTICLE, RICE, ask, batch, change, measured, pick, revise
from tests.support.store import add_articles

LEAD = ("respondent", "lead")


def studied(context, *articles):
    ids = add_articles(context, *articles)
    change(context, create_study, "Uji", Filters())
    return ids


def sheet_of(context, article, name, study="Uji"):
    return ask(context, load_sheet, change(context, invite, study, name), article)


def test_a_sheet_numbers_sentences_as_the_summaries_do(context):
    text = f"Jakarta (ANTARA) - {RICE[0]}\n\nBaca juga: Harga gula ikut naik\n\n{' '.join(RICE[1:])}"
    [article] = studied(context, ARTICLE | {"text": text})
    batch(context, method="cosine", profile="paper")
    sheet = sheet_of(context, article, "Ani")
    chosen = ask(context, lambda sql: sql.execute(select(*chosen_sentences.c["position", "text"])).all())
    assert sheet.sentences == RICE
    assert len(chosen) == 6
    assert all(sheet.sentences[position] == sentence for position, sentence in chosen)


def test_picks_become_references_and_can_be_changed_or_withdrawn(context):
    [article] = studied(context, ARTICLE)
    pick(context, article, "Ani", [2, 0, 1])
    pick(context, article, "Budi", [3, 4, 5])
    assert measured(context, "precision") == {LEAD: 0.5}
    pick(context, article, "ani", [0, 4, 5])
    assert measured(context, "precision") == {LEAD: pytest.approx(1 / 6)}
    assert sheet_of(context, article, "Ani").picks == (0, 4, 5)
    change(context, withdraw_picks, article, "Ani")
    assert measured(context, "precision") == {LEAD: 0}
    change(context, delete_study, "Uji")
    change(context, withdraw_picks, article, "Budi")
    assert measured(context, "precision") == {}
    with pytest.raises(NotFoundError, match="has picked nothing"):
        change(context, withdraw_picks, article, "Budi")


def test_answers_belong_to_their_study(context):
    [article] = studied(context, ARTICLE)
    pick(context, article, "Ani", [0, 1, 2])
    assert change(context, create_study, "Ulang", Filters()).respondents == ()
    assert sheet_of(context, article, "Ani", "Ulang").picks == ()
    with pytest.raises(NotFoundError, match="has picked nothing"):
        change(context, withdraw_picks, article, "Ani", "Ulang")

    pick(context, article, "Ani", [3, 4, 5], "Ulang")
    assert (sheet_of(context, article, "Ani").picks, measured(context, "f")) == ((0, 1, 2), {LEAD: 0})
    with pytest.raises(InputError, match=r"several studies \(Uji, Ulang\)"):
        change(context, withdraw_picks, article, "Ani")

    change(context, withdraw_picks, article, "Ani", "Ulang")
    assert ask(context, load_study, "Uji").respondents == (Progress("Ani", 1, 0),)
    assert ask(context, load_study, "Ulang").respondents == (Progress("Ani", 0, 0),)
    assert measured(context, "f") == {LEAD: 1}


def test_topics_are_kept_by_respondent_and_the_label_stays(context):
    [article] = studied(context, ARTICLE | {"label": "Pangan"})
    pick(context, article, "Ani", [0, 1, 2], topic="Gaya Hidup")
    pick(context, article, "Budi", [0, 1, 2], topic="hukum")
    assert [sheet_of(context, article, name).topic for name in ("Ani", "Budi")] == ["gaya_hidup", "hukum"]
    assert ask(context, load_article, article).label == "Pangan"
    with pytest.raises(InputError, match="no topic 'acak'"):
        pick(context, article, "Ani", [0, 1, 2], topic="acak")


def test_picks_are_checked(context):
    article, short, teaser = studied(
        context, ARTICLE, {"text": " ".join(RICE[:2])}, ARTICLE | {"content": "teaser"}
    )
    for target, name, picks, cause in (
        (article, "Ani", [0, 1], "exactly 3"),
        (article, "Ani", [0, 1, 1], "exactly 3"),
        (article, "Ani", [0, 1, 2, 3], "exactly 3"),
        (article, "Ani", [0, 1, 6], "numbered 0 to 5"),
        (article, "Ani", [-1, 0, 1], "no sentence -1"),
        (article, " ", [0, 1, 2], "needs a name"),
        (short, "Ani", [0], "exactly 2"),
    ):
        with pytest.raises(InputError, match=cause):
            pick(context, target, name, picks)
    for outside in (teaser, 99):
        with pytest.raises(NotFoundError, match="not in this study"):
            pick(context, outside, "Ani", [0, 1, 2])
    pick(context, short, "Ani", [0, 1])
    assert measured(context, "f") == {LEAD: 1}


def test_picks_from_the_sheet_of_an_older_text_are_refused(context):
    [article] = studied(context, ARTICLE)
    sheet = sheet_of(context, article, "Ani")
    revise(context, article, RICE[1:])
    with pytest.raises(TextChangedError):
        change(context, save_picks, change(context, invite, "Uji", "Ani"), article, [0, 1, 2], sheet.revision)


def test_a_sheet_shows_earlier_picks_where_they_now_stand_or_as_outdated(context):
    [article] = studied(context, ARTICLE)
    pick(context, article, "Ani", [0, 1, 2])
    pick(context, article, "Budi", [3, 4, 5])
    revise(context, article, RICE[1:], analyse=False)
    ani, budi = (sheet_of(context, article, name) for name in ("Ani", "Budi"))
    assert (ani.picks, ani.outdated) == ((), RICE[:3])
    assert (budi.picks, budi.outdated) == ((2, 3, 4), ())
