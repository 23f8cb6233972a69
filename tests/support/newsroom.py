"""A store with something to show on every page: the fictional samples, and one hostile article."""

from datetime import timedelta

from sqlalchemy import update

from interfaces.demo import sample_portal
from storage.database.connection import now
from storage.filters import Filters
from storage.queue.jobs import Kind
from storage.studies.corrections import correct_topic
from storage.studies.picks import load_sheet, save_picks
from storage.studies.respondents import entries, invite
from storage.studies.sets import create_study
from storage.tables.evaluation import study_respondents
from tests.support.store import add_articles, context_for, drain
from workers.engine.standalone import ingest_once
from workers.runs.starting import plan_batch, start_batch

KEY = "0123456789abcdef" * 2  # in the respondent's link
WATCHLISTS = [{"name": "Banjir & hujan", "query": "banjir"}, {"name": "Sepi", "query": "takadakatanya"}]

# Fiction.
SENTENCES = (
    "Harga beras di Pasar Selumbar naik menjadi Rp15.000 per kilogram pada Senin.",
    "Pedagang menyebut pasokan dari sentra produksi berkurang sejak pekan lalu.",
    "Sejumlah pembeli memilih mengurangi belanja untuk kebutuhan rumah tangga.",
    "Pemerintah daerah akan menggelar operasi pasar di lima kecamatan.",
    "Cadangan beras di gudang disebut cukup hingga akhir tahun.",
    "Petani berharap harga gabah ikut membaik pada musim panen mendatang.",
)
RICE = {"title": "Harga beras naik di Pasar Selumbar", "text": " ".join(SENTENCES)}

MARKUP = """"'><script>alert(1)</script><img src=x onerror=alert(1)>{{ 7*7 }}"""
HOSTILE = {
    "title": f"Jebakan banjir \x0b\ufffe{MARKUP}",
    "text": f"Warga melihat jebakan {MARKUP} di jalan. " + " ".join(SENTENCES[3:]) + " " + "panjang" * 60,
    "url": "javascript:alert(1)",
} | dict.fromkeys(("source", "region", "section", "author"), MARKUP)


def stock(database_url):
    """Returns a context with watchlists, and the hostile article's id."""
    with sample_portal() as portals:
        sources = [{"name": one.name, "feeds": one.feeds, "delay_seconds": 0} for one in portals]
        context = context_for(database_url, sources=sources, watchlists=WATCHLISTS)
        ingest_once(context)
    (hostile,) = add_articles(context, HOSTILE | {"published_at": now() - timedelta(hours=9)})
    start_batch(
        context.database,
        context.settings,
        plan_batch(Filters(), {"method": "lead"}, outdated=False, compare=True),
    )
    drain(context, Kind.RUN, Kind.ANALYSE)
    with context.database.write() as connection:
        create_study(connection, MARKUP, Filters())
        respondent = invite(connection, MARKUP, MARKUP)
        for entry in entries(connection, respondent):
            sheet = load_sheet(connection, respondent, entry.article_id)
            save_picks(connection, respondent, entry.article_id, range(sheet.wanted), sheet.revision, "hukum")
        connection.execute(update(study_respondents).values(key=KEY))
        correct_topic(connection, hostile, MARKUP, "hukum")
    return context, hostile


def pages(article, story):
    """One address for each page. Those of the first list need nothing stored."""
    always = [
        "/",
        "/?q=banjir&order=relevance&fold=true",
        "/stories",
        "/digest",
        "/report",
        "/watchlists",
        "/new-watchlist?q=banjir&topic=bencana",
        "/summarize",
    ]
    always += ["/names", "/names?find=a"]
    always += ["/evaluation", "/evaluation/topics", "/studies", "/status", "/api"]
    stocked = [f"/articles/{article}", f"/stories/{story}", "/watchlists/Banjir%20%26%20hujan"]
    stocked += ["/names/1", "/report/articles?q=banjir&towards=Kelarai&judged=negatif"]
    stocked += [f"/affairs/{story}", "/timeline?q=banjir"]
    stocked += ["/watchlists/Sepi", "/evaluation?by=source", "/evaluation/topics?by=region"]
    stocked += ["/studies/1", f"/respond/{KEY}", f"/respond/{KEY}/articles/{article}"]
    stocked += ["/evaluation/topics/articles?against=sections&model=2&truth=ekonomi&predicted=ekonomi"]
    return always, stocked
