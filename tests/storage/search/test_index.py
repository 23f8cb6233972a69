from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import func, select, text

from ringkas.text.document import preprocess
from storage.archive import articles
from storage.database.backups import back_up
from storage.filters import Filters
from storage.queue import jobs
from storage.search.index import index_articles
from storage.search.query import parse
from storage.search.selection import ArticleSelection
from storage.search.terms import MAX_BYTES
from storage.tables.search import entries, texts
from tests.support.store import drain
from workers.actions.restoring import restore


def correct(store, article_id, **changes):
    old = store.ask(articles.load, [article_id])[article_id]
    store.change(
        jobs.enqueue, jobs.Kind.ANALYSE, store.change(articles.save, [(old, replace(old, **changes))])
    )


def indexed(store):
    """Rows in each table, having checked that FTS5 holds the words of those texts and no others."""
    with store.database.read() as connection:
        if store.database.path:
            connection.execute(
                text("CREATE VIRTUAL TABLE temp.held USING fts5vocab(main, search_words, instance)")
            )
            held = connection.execute(text("SELECT doc, term FROM held ORDER BY doc, offset")).all()
            stored = connection.execute(select(texts).order_by(texts.c.key))
            assert held == [(key, term) for key, terms in stored for term in terms.split()]
        return [connection.scalar(select(func.count()).select_from(table)) for table in (entries, texts)]


def test_a_revised_article_replaces_its_entry(store):
    ids = store.add("Banjir merendam desa.")
    correct(store, ids[0], text="Longsor menutup jalan desa.")
    assert store.find("desa") == []
    drain(store.context, jobs.Kind.ANALYSE)
    assert (store.find("banjir"), store.find("longsor"), store.find("desa")) == ([], ids, ids)
    assert indexed(store) == [1, 1]


def test_a_corrected_date_or_section_moves_the_entry(store):
    ids = store.add("Banjir merendam desa.")
    correct(store, ids[0], published_at=datetime(2020, 1, 2, tzinfo=UTC), section="Daerah")
    assert store.find("banjir", until="2020-01-02", sections=("daerah",)) == ids
    assert store.find("banjir", since="2020-01-03") == []
    assert indexed(store) == [1, 1]


def test_a_pruned_article_leaves_nothing(store):
    gone, kept = store.add("Banjir merendam desa.", "Banjir sudah surut.")
    store.change(articles.remove, [gone])
    assert store.find("banjir") == [kept]
    assert indexed(store) == [1, 1]


def test_indexing_again_replaces_and_a_huge_vocabulary_is_cut_short(store):
    ids = store.add("Banjir merendam desa.")
    article = store.ask(articles.load, ids)[ids[0]]
    words = [f"{'語' * 50}{n}" for n in range(MAX_BYTES // 120)]
    store.change(index_articles, [(article, preprocess(" ".join(words)))])
    assert (store.find("banjir"), store.find(words[6000]), store.find(words[-1])) == ([], ids, [])
    assert indexed(store) == [1, 1]


def test_a_restored_store_can_be_searched_and_filtered(store, context, tmp_path):
    [id] = store.add({"text": "Banjir merendam desa.", "label": "hukum"})
    back_up(store.database, tmp_path / "backup.db")
    restore(context.database, tmp_path / "backup.db")
    assert type(store)(context).find("rendam", topics=("hukum",), method="learned") == [id]


def test_a_phrase_of_common_words_is_found_without_reading_all_that_hold_them(store):
    *_, wanted = store.add(*["Warga yang tinggal di desa dan kota."] * 5, "Ini yang di desa.")

    def candidates(query):
        return store.ask(
            lambda connection: ArticleSelection.of(connection, Filters()).count_candidates(parse(query))
        )

    assert (candidates("yang di"), candidates('"yang di"'), candidates('"yang di dan"')) == (6, 1, 0)
    assert store.find('"yang di desa"') == [wanted]
