from datetime import timedelta

import pytest
from sqlalchemy import text

from ringkas.errors import InputError, NotFoundError
from ringkas.tone.classifier import classify_tone
from storage.archive import articles, exports
from storage.archive.pruning import prune
from storage.database.connection import now
from storage.filters import Filters
from storage.queue.jobs import Kind
from storage.search.conditions import matching
from storage.tables.articles import articles as article_rows
from storage.tables.tone import tones
from tests.support.store import add_articles, drain
from tests.support.tone import AWARD, FIRE, TIMETABLE
from workers.actions import tone
from workers.actions.articles import show_article
from workers.actions.searching import count_groups, search_articles
from workers.runs.starting import plan_batch, start_batch


def with_tone(context, name):
    """The ids that the filter keeps, which the index and the row-by-row check must agree on."""
    filters = Filters(tones=(name,))
    with context.database.read() as connection:
        checked = connection.execute(article_rows.select().where(*matching(connection, filters)))
        ids = {row.id for row in checked}
    assert ids == {hit.id for hit in search_articles(context, filters).hits}
    return ids


def test_a_correction_outranks_the_model_in_filters_counts_views_and_exports(context):
    fire, award, timetable = add_articles(context, FIRE, AWARD, TIMETABLE)
    assert [with_tone(context, name) for name in ("Negative", "positif", "netral")] == [
        {fire},
        {award},
        {timetable},
    ]

    tone.correct_tone(context, timetable, "Ani", "NEGATIF")

    assert with_tone(context, "negatif") == {fire, timetable}
    assert count_groups(context, Filters(), "tone").groups == {"negatif": 2, "positif": 1}
    row = list(exports.rows(context.database, Filters()))[-1]
    assert (row["tone"], row["tone_label"]) == ("netral", "negatif")
    with context.database.read() as connection:
        shown = connection.scalars(text("SELECT shown_tone FROM view_tones ORDER BY article_id")).all()
        corrected = connection.execute(text("SELECT article_id, tone FROM view_tone_corrections")).all()
    assert (shown, corrected) == (["negatif", "positif", "negatif"], [(timetable, "negatif")])


def test_an_undo_affects_only_the_correction_that_it_names(context):
    fire, award = add_articles(context, FIRE, AWARD)
    first = tone.correct_tone(context, fire, "Ani", "netral")
    second = tone.correct_tone(context, fire, "Budi", "positif")
    third = tone.correct_tone(context, fire, "Citra", "negatif")

    tone.undo_correction(context, fire, second.id)
    assert show_article(context, fire).tone_label == "negatif"
    for _ in range(2):
        tone.undo_correction(context, fire, third.id)
        assert show_article(context, fire).tone_label == "netral"
    with pytest.raises(NotFoundError):
        tone.undo_correction(context, award, first.id)
    tone.undo_correction(context, fire, first.id)
    assert with_tone(context, "negatif") == {fire}


def test_a_correction_sent_twice_is_recorded_once(context):
    [fire] = add_articles(context, FIRE)

    assert tone.correct_tone(context, fire, "Ani", "netral") == tone.correct_tone(
        context, fire, "Ani", "netral"
    )


def test_towards_a_subject_its_own_correction_decides_then_the_articles_then_the_model(context):
    fire, award, timetable = ids = add_articles(context, FIRE, AWARD, TIMETABLE)
    found = tone.tones_towards(context, ids, "Sinar Lirih")
    direct = classify_tone(**FIRE, subject="Sinar Lirih")
    assert [found[one].tone for one in ids] == ["negatif", "positif", "netral"]
    assert (found[fire].evidence, found[fire].confidence) == (
        direct.evidence,
        pytest.approx(direct.confidence),
    )
    assert found[timetable].evidence == ""

    tone.correct_tone(context, fire, "Ani", "netral", "PT Sinar Lirih (Persero)")
    tone.correct_tone(context, fire, "Ani", "positif")
    tone.correct_tone(context, award, "Ani", "netral")
    tone.correct_tone(context, timetable, "Ani", "negatif", "Pelabuhan Tanjung Lirih")

    found = tone.tones_towards(context, ids, "sinar lirih")
    assert [(found[one].tone, found[one].decided_by) for one in ids] == [
        ("netral", "subject_correction"),
        ("netral", "article_correction"),
        ("netral", "model"),
    ]
    assert show_article(context, timetable).tone_label is None


def test_a_correction_holds_under_another_well_known_name(context):
    [fire] = add_articles(context, FIRE)
    tone.correct_tone(context, fire, "Ani", "positif", "Kejagung")

    assert tone.tone_towards(context, fire, "Kejaksaan Agung").tone == "positif"


def test_an_archive_without_tones_gets_them_from_a_batch_and_keeps_its_corrections(context):
    fire, award = add_articles(context, FIRE, AWARD)
    with context.database.write() as connection:
        connection.execute(tones.delete())
        connection.execute(article_rows.update().values(tone=None, tone_method_id=None))
    tone.correct_tone(context, award, "Ani", "netral")
    assert tone.tone_towards(context, fire, "Sinar Lirih").tone == "negatif"

    start_batch(context.database, context.settings, plan_batch(Filters(), {}, outdated=True, only=["tone"]))
    drain(context, Kind.RUN, Kind.ANALYSE)

    assert count_groups(context, Filters(), "tone").groups == {"negatif": 1, "netral": 1}


def test_corrections_survive_merging_and_pruning(context):
    original, duplicate, _ = add_articles(context, FIRE, FIRE, AWARD)
    tone.correct_tone(context, duplicate, "Ani", "netral")

    with context.database.write() as connection:
        articles.merge(connection, duplicate, original)

    assert prune(context.database, now() + timedelta(days=1)) == 1
    assert with_tone(context, "netral") == {original}


@pytest.mark.parametrize(
    ("respondent", "name", "subject"),
    [("Ani", "1", None), ("", "netral", None), ("Ani", "netral", "?!"), ("Ani", "netral", "x" * 201)],
)
def test_an_unusable_correction_is_refused(context, respondent, name, subject):
    [fire] = add_articles(context, FIRE)

    with pytest.raises(InputError):
        tone.correct_tone(context, fire, respondent, name, subject)
    assert tone.list_corrections(context, fire) == []
