"""Telegram refuses a message whose links pass about 9,500 bytes."""

import re

from storage.watchlists.history import recent_deliveries
from tests.support.receivers import deliver, news
from tests.support.store import add_articles


def links_in(request):
    return re.findall('href="([^"]+)"', request.json["text"])


def test_alerts_with_long_links_are_spread_over_messages_that_fit(context, watch, receiver):
    watch(receiver.telegram())
    urls = [f"https://kabar.example/{number}/{'a' * 900}" for number in range(20)]
    for some in range(5), range(5, 19), [19]:  # later ones join the message that is waiting
        add_articles(context, *(news(number, url=urls[number]) for number in some))
    deliver(context)
    assert [link for request in receiver.requests for link in links_in(request)] == urls
    assert [len(links_in(request)) for request in receiver.requests] == [8, 8, 4]


def test_an_alert_whose_link_can_never_fit_is_sent_without_it_and_that_is_recorded(context, watch, receiver):
    watch(receiver.telegram())
    article = news(1, url=f"https://kabar.example/{'a' * 10_000}")
    add_articles(context, article)
    deliver(context)
    (request,) = receiver.requests
    assert article["title"] in request.json["text"] and not links_in(request)
    with context.database.read() as connection:
        assert "sent without 1 link" in str(recent_deliveries(connection))
