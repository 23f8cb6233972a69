"""Every number on a page is that of the articles which its link opens."""

from contextlib import closing, contextmanager
from datetime import datetime, time, timedelta

import pytest
from lxml import html

from storage.database.connection import now
from storage.filters import DEFAULT_ZONE, time_zone
from tests.support.browser import serving
from tests.support.newsroom import RICE, SENTENCES
from tests.support.numbered_links import numbered_links, opened
from tests.support.store import add_articles, context_for

ZONE = time_zone(DEFAULT_ZONE)
TODAY = now().astimezone(ZONE).date()
# Fiction.
FLOOD = {
    "title": "Banjir merendam Kota Bogor",
    "text": "Banjir merendam ratusan rumah di Kota Bogor, Jawa Barat, dan dua warga tewas. "
    '"Kami menyalurkan beras kepada pengungsi," kata Kepala BPBD Rudi Hartawan. '
    "Warga mengeluhkan bantuan yang terlambat.",
}


def day(ago):
    return TODAY - timedelta(ago)


def at(ago, hour):
    return datetime.combine(day(ago), time(hour), ZONE)


@contextmanager
def newsroom(database_url):
    """Two running stories, with articles on both sides of every period that a page may choose by itself."""
    watchlists = [{"name": "Beras", "query": "beras", "rivals": ["banjir"]}]
    context = context_for(database_url, watchlists=watchlists)
    sources = ["Warta Pagi", "warta-pagi", "kabar", "suara", "lintas"]
    moments = [at(ago, hour) for ago in (45, 3, 2, 1) for hour in (2, 9, 20)]
    rows = [
        event
        | {"text": f"{event['text']} Laporan nomor {n}.", "published_at": when, "source": sources[n % 5]}
        for n, when in enumerate(moments)
        for event in (RICE, FLOOD)
    ]
    add_articles(context, *rows, {"title": "Beras tanpa tanggal", "text": SENTENCES[0]})
    with closing(context.database), serving(context) as client:
        yield client


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def client(request, tmp_path_factory):
    if request.param == "sqlite":
        url = f"sqlite:///{tmp_path_factory.mktemp('numbers')}/ringkas.db"
    else:
        url = request.getfixturevalue("postgresql").new_store()
    with newsroom(url) as served:
        yield served


def read(client, path):
    return html.fromstring(client.get(path).text)


def text_at(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]


def wrong_numbers(client, paths):
    links = {path: numbered_links(client, path) for path in paths}
    counts = {address: opened(client, address) for address, _ in set().union(*links.values())}
    assert len(counts) > 10
    return [
        f"{path} says {number} for {address}, which has {counts[address]}"
        for path, found in links.items()
        for address, number in sorted(found)
        if counts[address] != number
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "search",
    [
        "",
        "q=beras&fold=true",
        "q=banjir+OR+harga&source=kabar&source=warta+pagi",
        f"since={day(3)}T08:00&until={day(1)}T10:00",
        "q=beras&entity=Kota+Bogor&passing=true",
        "place=Jawa+Barat&not_source=suara&since=60d",
    ],
)
def test_every_numbered_link_opens_that_many_articles(client, search):
    hits = client.get(f"/api/articles?{search}&dated=true").json()["articles"]
    story = hits[0]["story_id"]
    name = read(client, "/names?find=Rudi").xpath("//main//a[starts-with(@href, '/names/')]/@href")[0]
    paths = ["/", "/stories", "/timeline", "/digest", "/names", "/report"]
    paths += [name, f"/stories/{story}", f"/affairs/{story}"]

    assert wrong_numbers(client, [f"{path}?{search}" for path in paths]) == []


@pytest.mark.slow
def test_so_does_each_on_the_other_pages(either_site, client):
    assert wrong_numbers(either_site, either_site.pages) == []
    assert wrong_numbers(client, ["/watchlists", "/watchlists/Beras"]) == []


def test_the_front_pages_topic_counts_keep_its_thirty_days(client):
    links = [one for one in numbered_links(client, "/") if "topic=" in one[0]]

    assert sum(number for _, number in links) == 19
    assert [opened(client, address) for address, _ in links] == [number for _, number in links]


def test_a_topic_badge_narrows_the_search(client):
    badge = read(client, "/?q=beras&source=kabar").xpath("//article//a[@class='badge']/@href")[0]
    assert badge.startswith("/?q=beras&source=kabar&topic=")


def test_an_exclusion_that_no_article_has_is_pointed_out(client):
    def notices(query):
        return text_at(read(client, f"/?q=beras+{query}"), "//p[@class='notice']")

    assert "No stored article has “kabr”" in notices("-source:kabr")[0]
    assert notices("-source:KABAR+tone:negative") == []


def test_one_per_story_counts_its_cards(client):
    page = read(client, "/?q=beras&fold=true")
    cards = len(page.xpath("//article[@class='card']"))

    assert cards < 25
    assert text_at(page, "//*[@id='hits']//h2") == [f"{cards} stories from 25 articles"]


def test_the_chart_covers_the_period_asked_for_and_has_a_table(client):
    page = read(client, f"/?q=banjir&since={day(6)}&until={day(0)}")

    assert text_at(page, "//p[@class='axis each']/span") == [
        f"{one.day} {one:%b}" for one in map(day, range(6, -1, -1))
    ]
    assert text_at(page, "//details//td/a") == ["3", "3", "3"]


def test_later_pages_have_a_total_and_lead_back(client):
    def turn(page, way):
        return read(client, page.xpath(f"//a[@rel='{way}']/@href")[0])

    pages = [read(client, "/?q=beras&limit=7")]
    while pages[-1].xpath("//a[@rel='next']"):
        pages.append(turn(pages[-1], "next"))

    ranges = ["1\u20137 of 25", "8\u201314 of 25", "15\u201321 of 25", "22\u201325 of 25"]
    assert [text_at(page, "//*[@id='range']")[0] for page in pages] == ranges
    page = pages.pop()
    for earlier in reversed(pages):
        page = turn(page, "prev")
        assert text_at(page, "//*[@id='hits']") == text_at(earlier, "//*[@id='hits']")
    assert not page.xpath("//a[@rel='prev']")
