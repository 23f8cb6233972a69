import gzip
import threading
import time
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from itertools import pairwise

import pytest

from scraper.failures import FetchError
from scraper.http import robots
from scraper.http.client import Client, FetchLimits
from scraper.identity import site_of
from tests.support import portal as faults
from tests.support.portal import Portal, cause_of, redirect, status


@pytest.mark.parametrize(
    ("fault", "cause", "transient"),
    [
        (faults.hang, "timeout", True),
        (faults.drip_headers, "timeout", True),
        (faults.drip_body, "timeout", True),
        (faults.cut, "network", True),
        (faults.redirect_loop, "redirects", False),
        (faults.endless, "too_large", False),
        (faults.bomb, "too_large", False),
        (redirect("file:///no-such-file"), "redirects", False),
        (status(302), "redirects", False),
        (status(304), "http_error", False),
        (status(400), "http_error", False),
        (status(401), "refused", False),
        (status(403), "refused", False),
        (status(451), "refused", False),
        (status(404), "gone", False),
        (status(410), "gone", False),
        (status(429), "rate_limited", True),
        (status(500), "server_error", True),
        (lambda request: request.reply("", 503, headers={"cf-mitigated": "challenge"}), "refused", False),
        (
            lambda request: request.reply("", 202, headers={"x-amzn-waf-action": "challenge"}),
            "refused",
            False,
        ),
    ],
)
def test_a_fault_ends_in_its_cause_and_the_client_works_on(portal, fault, cause, transient):
    post = portal.add()
    portal.fault("/broken", fault)
    with Client(FetchLimits(timeout_seconds=1, max_bytes=500_000)) as client:
        with pytest.raises(FetchError) as caught:
            client.get(portal.source(), portal.url + "/broken?token=rahasia")
        assert (caught.value.cause, caught.value.transient) == (cause, transient)
        assert "rahasia" not in str(caught.value)
        assert post.title.encode() in client.get(portal.source(), portal.link(post)).body


def test_redirects_share_one_deadline(portal):
    portal.fault("/slow", lambda request: time.sleep(0.3) or faults.redirect_loop(request))
    with Client(FetchLimits(timeout_seconds=0.7)) as client:
        assert cause_of(client.get, portal.source(), portal.url + "/slow") == "timeout"


@pytest.mark.parametrize(("sent", "path"), [(b"/\xc3\xa0", "/%C3%A0"), (b"/caf\xe9", "/caf%E9")])
def test_a_redirect_is_followed_byte_for_byte(client, portal, sent, path):
    portal.fault("/away", redirect(sent.decode("latin-1")))
    url = portal.serve(path, "isi")
    assert client.get(portal.source(), portal.url + "/away").url == url


def test_the_headers_of_an_interim_response_are_not_kept(client, portal):
    def with_hints(request):
        request.start_reply(103, {"Link": "</a.css>; rel=preload"})
        request.reply("isi")

    portal.fault("/a", with_hints)
    response = client.get(portal.source(), portal.url + "/a")
    assert (response.body, "link" in response.headers) == (b"isi", False)


def test_a_portal_that_goes_down_is_reached_again_when_it_is_back(client, portal):
    link = portal.link(portal.add())
    client.get(portal.source(), link)
    portal.down()
    assert cause_of(client.get, portal.source(), link) == "network"
    portal.up()
    assert client.get(portal.source(), link).status == 200


@pytest.mark.parametrize(
    ("value", "seconds"),
    [("120", 120), ("9" * 30, 86_400), ("soon", None), ("Mon, 01 Jan 2001 00:00:00 GMT", 0)],
)
def test_retry_after_is_passed_on(client, portal, value, seconds):
    portal.fault("/busy", status(429, value))
    with pytest.raises(FetchError) as caught:
        client.get(portal.source(), portal.url + "/busy")
    assert caught.value.retry_after == seconds


def test_retry_after_may_be_a_date(client, portal):
    portal.fault("/busy", status(503, format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)))
    with pytest.raises(FetchError) as caught:
        client.get(portal.source(), portal.url + "/busy")
    assert 3500 < caught.value.retry_after <= 3600


def test_it_names_itself_unpacks_gzip_and_keeps_its_connection(client, portal):
    url = portal.serve("/a", gzip.compress(b"isi"), headers={"Content-Encoding": "gzip"})
    assert [client.get(portal.source(), url).body for _ in range(3)] == [b"isi"] * 3
    assert portal.last_headers["User-Agent"].startswith("Mozilla/5.0 (compatible; Ringkas/")
    assert len(portal.peers) == 1


def test_a_sources_headers_stay_on_its_own_hosts(client, portal):
    source = portal.source(user_agent="Pantau/1.0", headers={"Authorization": "Bearer rahasia"})
    with Portal() as other:
        portal.fault("/away", redirect(other.serve("/a", "isi")))
        client.get(source, portal.url + "/away")
        assert portal.last_headers["Authorization"] == "Bearer rahasia"
        assert other.last_headers["Authorization"] is None
        assert other.last_headers["User-Agent"] == "Pantau/1.0"


@pytest.mark.parametrize("link", ["file:///no-such-file", "javascript:void(0)", "", "http://"])
def test_only_web_urls_are_fetched(client, portal, link):
    assert cause_of(client.get, portal.source(), link) == "bad_url"


def test_robots_is_read_once_and_also_binds_redirects(client, portal):
    portal.fault("/away", redirect("/ajax/more"))
    assert cause_of(client.get, portal.source(), portal.url + "/ajax/more") == "robots"
    assert cause_of(client.get, portal.source(), portal.url + "/away") == "robots"
    assert (portal.count("/robots.txt"), portal.count("/ajax/more")) == (1, 0)


@pytest.mark.parametrize("path", ["/berita/../ajax/more", "/berita/%2e%2E/ajax/more", "/./ajax/more"])
def test_robots_binds_the_path_that_would_be_asked_for(client, portal, path):
    assert cause_of(client.get, portal.source(), portal.url + path) == "robots"


@pytest.mark.parametrize("group", ["ringkas", robots.PRODUCT])
@pytest.mark.parametrize("user_agent", [None, "Pantau/1.0"])
def test_a_group_that_names_us_applies_under_any_user_agent(client, portal, user_agent, group):
    portal.robots = f"\ufeffUser-agent: {group}\nDisallow: /\n\nUser-agent: *\nAllow: /\n"
    assert cause_of(client.get, portal.source(user_agent=user_agent), portal.link(portal.add())) == "robots"


@pytest.mark.parametrize("between", ["Clean-param: ref", "Crawl-delay: 3", "Content-Signal: search=yes"])
def test_only_a_rule_ends_a_list_of_user_agents(between):
    body = f"User-agent: Ringkas\n{between}\nUser-agent: Lain\nDisallow: /a\n".encode()
    assert not robots.read_robots(body, None).allows("https://kabar.example/a")


def challenge_503(request):
    request.reply("Just a moment", 503, headers={"cf-mitigated": "challenge"})


@pytest.mark.parametrize("fault", [status(404), status(403), faults.redirect_loop, faults.endless])
def test_an_unavailable_robots_file_allows_everything(client, portal, fault):
    portal.fault("/robots.txt", fault)
    assert client.get(portal.source(), portal.link(portal.add())).status == 200


@pytest.mark.parametrize("fault", [status(500), status(429), faults.cut, challenge_503])
def test_an_unreachable_robots_file_only_postpones(client, portal, fault):
    post = portal.add()
    portal.fault("/robots.txt", fault, times=1)
    with pytest.raises(FetchError) as caught:
        client.get(portal.source(), portal.link(post))
    assert caught.value.transient
    assert portal.count(post.path) == 0
    assert client.get(portal.source(), portal.link(post)).status == 200


def test_robots_is_read_again_when_it_is_old(client, portal, monkeypatch):
    link = portal.link(portal.add())
    client.get(portal.source(), link)
    portal.robots = "User-agent: *\nDisallow: /\n"
    monkeypatch.setattr(robots, "KEEP_SECONDS", 0)
    assert cause_of(client.get, portal.source(), link) == "robots"


def test_the_robots_cache_forgets_its_oldest_host():
    cache = robots.RobotsCache()
    for host in range(robots.KEEP_HOSTS + 1):
        cache.get(host, lambda: "old")
    assert (cache.get(1, lambda: "new"), cache.get(0, lambda: "new")) == ("old", "new")


@pytest.mark.parametrize(("asked", "kept"), [("5", 5), ("86400", 60), ("-1", 0), ("nan", 0), ("lambat", 0)])
def test_crawl_delay_is_capped(asked, kept):
    assert robots.read_robots(f"User-agent: *\nCrawl-delay: {asked}\n".encode(), None).crawl_delay == kept


@pytest.mark.parametrize(("delay", "crawl_delay"), [(0.1, 0), (0, 0.1)])
def test_threads_share_a_sites_pace(client, portal, delay, crawl_delay):
    portal.robots = f"User-agent: *\nCrawl-delay: {crawl_delay}\n"
    source, link = portal.source(delay_seconds=delay), portal.link(portal.add())
    started = time.monotonic()
    client.get(source, link)
    threads = [threading.Thread(target=client.get, args=(source, link)) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert portal.count() == 5
    assert all(at >= started + 0.1 * turn for turn, at in enumerate(portal.times()))
    assert next(later - earlier for earlier, later in pairwise(portal.times())) >= 0.1


def test_closing_ends_a_wait_and_a_hanging_request(portal):
    portal.fault("/hang", faults.hang)
    for source in (portal.source(), portal.source(delay_seconds=1000)):
        client = Client(FetchLimits(timeout_seconds=1000))
        threading.Timer(0.3, client.close).start()
        assert cause_of(client.get, source, portal.url + "/hang") == "stopped"
    assert 900 < client.wait_seconds(site_of(portal.url, source)) <= 1000
    assert client.wait_seconds("other.example") == 0


def test_the_captured_robots_files_parse(shared):
    tribun = robots.read_robots((shared / "captures/tribun/robots_2022.txt").read_bytes(), None)
    assert not tribun.allows("https://www.tribunnews.com/ajax/latest")
    for path in shared.glob("captures/*/robots*"):
        assert robots.read_robots(path.read_bytes(), None).allows("https://a.example/nasional/1/judul"), path
