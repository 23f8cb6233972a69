"""Fetching and posting through a proxy that these tests start, and that forwards nothing."""

import pytest

from interfaces.demo.server import LoopbackServer
from scraper.http.client import Client
from scraper.http.proxy import Proxy
from tests.support.portal import cause_of
from workers.ingestion.sources import build_client
from workers.settings.root import Settings
from workers.watchlists.channels.posting import post


@pytest.fixture
def proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")

    def answer(request):
        server.seen.append((request.path, request.headers["Proxy-Authorization"]))
        request.reply("from the proxy")

    with LoopbackServer(answer) as server:
        server.seen = []
        yield server


def test_pages_come_through_the_proxy_of_the_settings(proxy, portal):
    with build_client(Settings(proxy=proxy.url.replace("//", "//ani:sandi@"))) as client:
        assert client.get(portal.source(), f"{portal.url}/a").body == b"from the proxy"

    assert proxy.seen[-1] == (f"{portal.url}/a", "Basic YW5pOnNhbmRp") and portal.count() == 0


def test_an_exempt_host_is_reached_directly(proxy, portal):
    link = portal.link(portal.add())
    with Client(proxy=Proxy(proxy.url, ("127.0.0.1",))) as client:
        assert client.get(portal.source(), link).status == 200

    assert not proxy.seen


def test_subdomains_of_an_exempt_host_are_exempt():
    proxy = Proxy("http://proxy.example", ("*.Kantor.example",))
    hosts = "kantor.example", "wiki.kantor.example", "bukankantor.example"

    assert [bool(proxy.for_url(f"https://{host}/")) for host in hosts] == [False, False, True]


@pytest.mark.parametrize("host", ["127.0.0.2", "2130706434", "[::1]"])
def test_a_link_to_a_private_address_never_reaches_the_proxy(proxy, portal, host):
    with Client(proxy=Proxy(proxy.url)) as client:
        assert cause_of(client.get, portal.source(), f"http://{host}:{portal.port}/a") == "private_address"

    assert not proxy.seen


def test_messages_are_posted_through_the_proxy(proxy, portal, monkeypatch):
    monkeypatch.setattr(proxy.RequestHandlerClass, "do_POST", proxy.RequestHandlerClass.do_GET, raising=False)

    assert post(f"{portal.url}/hook", b"", {}, 5, Proxy(proxy.url)).body == b"from the proxy"
