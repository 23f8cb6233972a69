import pytest
from sqlalchemy import select

from ringkas.errors import InputError, NotFoundError
from storage.studies.picks import TextChangedError, load_sheet, save_picks, withdraw_picks
from storage.tables.results import summary_sentences
from tests.support.evaluation import ARTICLE, RICE, ask, batch, change, measured, pick, revise
from tests.support.store import add_articles

LEAD = ("respondent", "lead")


def test_a_sheet_numbers_sentences_as_the_summaries_do(context):
    text = f"Jakarta (ANTARA) - {RICE[0]}\n\nBaca juga: Harga gula ikut naik\n\n{' '.join(RICE[1:])}"
    [article] = add_articles(context, ARTICLE | {"text": text})
    batch(context, method="cosine", profile="paper")
    sheet = ask(context, load_sheet, article, "Ani")
    chosen = ask(context, lambda sql: sql.execute(select(*summary_sentences.c["position", "text"])).all())
    assert sheet.sentences == RICE
    assert len(chosen) == 6
    assert all(sheet.sentences[position] == sentence for position, sentence in chosen)


def test_picks_become_references_and_can_be_changed_or_withdrawn(context):
    [article] = add_articles(context, ARTICLE)
    pick(context, article, "Ani", [2, 0, 1])
    pick(context, article, "Budi", [3, 4, 5])
    assert measured(context, "precision") == {LEAD: 0.5}
    pick(context, article, "ani", [0, 4, 5])
    assert measured(context, "precision") == {LEAD: pytest.approx(1 / 6)}
    assert ask(context, load_sheet, article, "Ani").picks == (0, 4, 5)
    change(context, withdraw_picks, article, "Ani")
    assert measured(context, "precision") == {LEAD: 0}
    change(context, withdraw_picks, article, "Budi")
    assert measured(context, "precision") == {}
    with pytest.raises(NotFoundError, match="has picked nothing"):
        change(context, withdraw_picks, article, "Budi")


def test_picks_are_checked(context):
    article, short, teaser = add_articles(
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
        (teaser, "Ani", [0, 1, 2], "only a teaser"),
    ):
        with pytest.raises(InputError, match=cause):
            change(context, save_picks, target, name, picks, 0)
    for missing in (99, -1, 10**30):
        with pytest.raises(NotFoundError):
            change(context, save_picks, missing, "Ani", [0, 1, 2], 0)
    pick(context, short, "Ani", [0, 1])
    assert measured(context, "f") == {LEAD: 1}


def test_picks_from_the_sheet_of_an_older_text_are_refused(context):
    [article] = add_articles(context, ARTICLE)
    sheet = ask(context, load_sheet, article, "Ani")
    revise(context, article, RICE[1:])
    with pytest.raises(TextChangedError):
        change(context, save_picks, article, "Ani", [0, 1, 2], sheet.revision)


def test_a_sheet_shows_earlier_picks_where_they_now_stand_or_as_outdated(context):
    [article] = add_articles(context, ARTICLE)
    pick(context, article, "Ani", [0, 1, 2])
    pick(context, article, "Budi", [3, 4, 5])
    revise(context, article, RICE[1:], analyse=False)
    ani, budi = (ask(context, load_sheet, article, name) for name in ("Ani", "Budi"))
    assert (ani.picks, ani.outdated) == ((), RICE[:3])
    assert (budi.picks, budi.outdated) == ((2, 3, 4), ())
