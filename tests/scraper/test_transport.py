"""The private-address rule, and TLS. Requests go only to servers that these tests start."""

import shutil
import socket
import ssl
import subprocess

import pytest

from interfaces.demo.server import LoopbackServer
from scraper.http.client import Client
from scraper.http.transport import is_public
from scraper.sources import build_source
from tests.support.portal import Portal, cause_of, redirect


@pytest.mark.parametrize(
    "address",
    [
        *(
            "127.0.0.1",
            "10.1.2.3",
            "172.16.0.1",
            "192.168.1.1",
            "169.254.1.1",
            "100.64.0.1",
            "0.0.0.0",
            "224.0.0.1",
        ),
        *("::1", "::", "fe80::1", "fec0::1", "fd00::1", "ff02::1"),
        *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::10.0.0.1", "2002:0a00:0001::"),
    ],
)
def test_these_addresses_are_not_public(address):
    assert not is_public(address)


@pytest.mark.parametrize("address", ["103.1.2.3", "2404:1::1", "::ffff:103.1.2.3", "64:ff9b::103.1.2.3"])
def test_these_addresses_are_public(address):
    assert is_public(address)


@pytest.fixture
def intranet():
    try:
        portal = Portal(host="127.0.0.2")
    except OSError:
        pytest.skip("this machine has no second loopback address")
    with portal:
        yield portal


@pytest.mark.parametrize("host", ["127.0.0.2", "2130706434", "0x7f.0.0.2", "127.2"])
def test_a_link_or_redirect_to_another_private_address_is_refused(client, portal, intranet, host):
    link = f"http://{host}:{intranet.port}/berita/1/a"
    portal.fault("/away", redirect(link))
    assert cause_of(client.get, portal.source(), link) == "private_address"
    assert cause_of(client.get, portal.source(), portal.url + "/away") == "private_address"
    assert intranet.count() == 0


def test_not_even_a_connection_is_opened(client, portal, intranet):
    with socket.create_server((intranet.host, 0)) as listener:
        link = f"http://{intranet.host}:{listener.getsockname()[1]}/a"
        assert cause_of(client.get, portal.source(), link) == "private_address"
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_another_sources_open_connection_is_no_way_in(client, portal, intranet):
    link = intranet.link(intranet.add())
    client.get(intranet.source(), link)
    assert cause_of(client.get, portal.source(), link) == "private_address"
    assert intranet.count() == 2


def test_a_name_is_judged_by_the_address_that_it_resolves_to(client, portal, intranet):
    link = f"http://localhost:{portal.port}{portal.add().path}"
    assert cause_of(client.get, intranet.source(), link) == "private_address"
    assert client.get(build_source("lokal", feeds=[link], delay_seconds=0), link).status == 200
    assert client.get(portal.source(), link).status == 200


def test_a_proxy_in_the_environment_is_not_used(client, portal, intranet, monkeypatch):
    monkeypatch.setenv("http_proxy", intranet.url)
    monkeypatch.setenv("no_proxy", "")
    assert client.get(portal.source(), portal.link(portal.add())).status == 200
    assert intranet.count() == 0


@pytest.mark.skipif(not shutil.which("openssl"), reason="needs openssl to make a certificate")
def test_a_certificate_must_be_trusted_and_the_operator_may_name_the_authorities(
    client, tmp_path, monkeypatch
):
    options = "-x509 -newkey rsa:2048 -nodes -subj /CN=uji -addext subjectAltName=IP:127.0.0.1"
    command = ["openssl", "req", *options.split(), "-keyout", "key.pem", "-out", "cert.pem"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")

    class SecureServer(LoopbackServer):
        def get_request(self):
            connection, address = super().get_request()
            return context.wrap_socket(connection, server_side=True), address

    with SecureServer(lambda request: request.reply("isi")) as server:
        url = server.url.replace("http", "https") + "/a"
        source = build_source("aman", feeds=[url], delay_seconds=0)
        assert cause_of(client.get, source, url) == "network"
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "cert.pem"))
        with Client() as trusting:
            assert trusting.get(source, url).body == b"isi"
