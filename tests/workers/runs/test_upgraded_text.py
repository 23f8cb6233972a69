"""An archive that an earlier release cleaned and split differently. All text is fiction."""

from sqlalchemy import update

from ringkas.text.document import preprocess
from storage.archive import articles, exports
from storage.evaluation.picks import follow
from storage.filters import Filters
from storage.search.details import load_details
from storage.search.hits import search
from storage.search.index import index_articles
from storage.tables.results import methods, summary_sentences
from tests.support.store import add_articles
from tests.workers.runs.test_runs import finish, start

CLEAN = (
    "Warga membangun jembatan bambu.\n\nJembatan lama hanyut pekan lalu.\n\nAnak sekolah tidak perlu memutar."
    "\n\nPetani senang.\n\nBantuan datang dari Presiden Prabowo Subianto dengan cepat."
)
SCRAPED = CLEAN.replace("Petani senang.", "ADVERTISEMENT\nPetani senang.").replace("to dengan", "todengan")
NAME = Filters(query='"Prabowo Subianto"')


def hits(context, filters=NAME):
    with context.database.read() as connection:
        return search(connection, filters).hits


def test_excerpts_show_the_cleaned_text_and_export_has_both(context):
    add_articles(context, {"text": SCRAPED})
    [hit] = hits(context, Filters(query="petani OR advertisement"))
    assert hit.excerpt == "Petani senang."
    [row] = exports.rows(context.database, Filters())
    assert (row["text"], row["clean_text"]) == (SCRAPED, CLEAN)


def test_a_batch_of_outdated_articles_renews_the_search_index(context):
    [id] = add_articles(context, {"text": SCRAPED})
    with context.database.write() as connection:
        index_articles(connection, [(articles.load(connection, [id])[id], preprocess("Prabowo Subiantoxq"))])
        connection.execute(update(methods).filter_by(task="summary").values(model_version="f19b5b9c"))
    assert not hits(context)
    finish(context, start(context, outdated=True))
    assert [hit.id for hit in hits(context)] == [id]


def test_a_stored_summary_is_shown_at_its_sentences_present_positions(context):
    [id] = add_articles(context, {"text": SCRAPED})
    with context.database.write() as connection:
        connection.execute(update(summary_sentences).values(position=summary_sentences.c.position + 10))
        article = load_details(connection, id)
    chosen = article.summaries[0].sentences
    assert [article.sentences[one.position].text for one in chosen] == [one.text for one in chosen]


def test_picks_follow_sentences_that_were_rejoined_or_split():
    present = [
        "Warga datang.",
        "Bupati Darto Wijaya meresmikan jembatan.",
        "Air naik sejak subuh.",
        "Pasar tutup hari ini.",
    ]
    assert follow([(1, "Bupati"), (3, "Wijaya meresmikan jembatan.")], present) == [1]
    assert follow([(4, "Air naik sejak subuh.Pasar tutup hari ini.")], present) == [2, 3]
    assert follow([(2, "Air naik sejak siang.")], present) is None
