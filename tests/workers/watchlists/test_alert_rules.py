"""Alerts on negative news only, and on a sudden rise. All the articles are fiction."""

from datetime import timedelta

import pytest

from storage.database.connection import now
from tests.support.receivers import deliver, news
from tests.support.store import add_articles

PRAISE = {
    "title": "Arunika raih penghargaan layanan terbaik",
    "text": "Arunika berhasil meraih penghargaan layanan terbaik. Warga mengapresiasi prestasi Arunika.",
}
SCANDAL = {
    "title": "Direktur Arunika ditetapkan tersangka korupsi",
    "text": "Jaksa menetapkan direktur Arunika sebagai tersangka korupsi. Arunika diduga merugikan negara.",
}
RELIEF = {
    "title": "Banjir bandang tewaskan 12 warga, ratusan rumah rusak",
    "text": "Banjir bandang menewaskan 12 warga. Ratusan rumah rusak parah dan korban masih hilang.\n\n"
    "Warga mengeluh kelaparan. Longsor memutus jalan dan melukai puluhan orang.\n\n"
    "Arunika menyalurkan bantuan sebagai wujud kepedulian dan komitmen kepada masyarakat.",
}
RISE = {"name": "BBM", "query": "Pertamina", "alerts": False, "spike_alerts": True}


@pytest.mark.parametrize(("subject", "wanted"), [(None, [SCANDAL, RELIEF]), ("Arunika", [SCANDAL])])
def test_only_negative_news_alerts(context, watch, receiver, subject, wanted):
    watchlist = {"name": "Humas", "query": "Arunika", "subject": subject, "only_negative": True}
    watch(receiver.webhook(), watchlists=[watchlist])
    add_articles(context, PRAISE, SCANDAL, RELIEF)
    deliver(context)
    (request,) = receiver.requests
    assert [(one["title"], one["tone"]) for one in request.json["data"]["alerts"]] == [
        (one["title"], "negatif") for one in wanted
    ]


def collect_earlier_days(context, days, matches):
    for back in range(1, days + 1):
        then = now() - timedelta(days=back, hours=1)
        own = [news(n, published_at=then) for n in range(matches)]
        add_articles(context, news(9, "Banjir", published_at=then), *own)


def test_a_sudden_rise_is_announced_once(context, watch, receiver):
    watch(receiver.webhook(), watchlists=[RISE])
    collect_earlier_days(context, days=2, matches=2)
    add_articles(context, *map(news, range(5)))
    deliver(context)
    assert not receiver.requests
    for n in range(5, 8):
        add_articles(context, news(n))
    deliver(context)

    (sent,) = (request.json for request in receiver.requests)
    assert (sent["type"], sent["data"]["articles"], sent["data"]["usual"]) == ("watchlist.spiked", 6, 2)
    assert len(sent["data"]["headlines"]) == 5


def test_a_rise_reaches_telegram_in_the_watchlists_language(context, watch, receiver):
    watch(receiver.telegram(), watchlists=[RISE | {"language": "id"}])
    collect_earlier_days(context, days=2, matches=1)
    add_articles(context, *map(news, range(5)))
    deliver(context)
    assert (
        receiver.requests[0]
        .json["text"]
        .startswith("[BBM] Lonjakan berita: 5 artikel dalam 6 jam, biasanya 1,0")
    )


@pytest.mark.parametrize(
    ("days", "others", "origin"),
    [(0, 0, "feed"), (2, 9, "feed"), (2, 0, "backfill")],
    ids=["first run", "earlier days were barely collected", "backfill"],
)
def test_collecting_more_is_no_rise(context, watch, receiver, days, others, origin):
    watch(receiver.webhook(), watchlists=[RISE])
    collect_earlier_days(context, days, matches=0)
    add_articles(
        context, *(news(n, "Banjir") for n in range(others)), *(news(n, origin=origin) for n in range(6))
    )
    deliver(context)
    assert not receiver.requests
