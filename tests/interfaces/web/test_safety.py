"""Who gets in. Every server here listens on loopback; other names and addresses are only words in headers."""

import re

import httpx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from interfaces.web.access import carries_token, is_our_host
from interfaces.web.guard import MAX_BODY
from interfaces.web.server import check_address
from ringkas.errors import InputError
from tests.support.browser import serving
from tests.support.newsroom import RICE
from tests.support.services import wait_until
from tests.support.store import context_for
from workers.settings.loading import parse_settings
from workers.settings.web import WebSettings

TOKEN = "a-token:for-the-tests"
BEARER = {"Authorization": f"Bearer {TOKEN}"}


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('locked')}/ringkas.db"
    with serving(context_for(url, web={"token": TOKEN, "allowed_hosts": ["Berita.Example"]})) as client:
        yield client


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "", "192.0.2.7", "berita.example", "localhost.example"])
def test_another_address_than_loopback_needs_a_token(host):
    with pytest.raises(InputError, match="needs a token; set RINGKAS_WEB__TOKEN"):
        check_address(host, WebSettings())
    check_address(host, WebSettings(token=TOKEN))


@pytest.mark.parametrize("host", ["127.0.0.1", "127.0.0.2", "::1", "localhost"])
def test_loopback_needs_none(host):
    assert check_address(host, WebSettings()) is None


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('token = "rahasia"', "16 or more"),
        ('token = ""', "16 or more"),
        ('token = "rahasia with some spaces"', "no space"),
        ('allowed_hosts = ["berita.example"]', "needs a token"),
        (f'token = "{TOKEN}"\nallowed_hosts = ["https://berita.example"]', "no scheme"),
    ],
)
def test_unsafe_settings_are_refused_without_quoting_the_token(lines, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        parse_settings(f"[web]\n{lines}")
    assert "rahasia" not in str(refusal.value)


def test_the_command_takes_its_token_from_the_environment_and_never_logs_it(cli):
    cli.env |= {"RINGKAS_WEB__TOKEN": TOKEN, "RINGKAS_LOG_LEVEL": "debug"}
    process = cli.start("serve", "--port", 0)
    base, port = wait_until(
        lambda: re.search(r"(http://127\.0\.0\.1:(\d+))", process.log.read_text())
    ).groups()

    with httpx.Client(base_url=base, trust_env=False, timeout=60) as client:
        assert client.get("/api/articles", params={"token": TOKEN}).status_code == 401
        assert client.get("/api/articles", headers=BEARER).json()["articles"] == []
    assert "try another --port" in cli("serve", "--port", port, code=1).stderr
    process.terminate()
    process.wait(30)

    assert TOKEN not in process.log.read_text()
    assert "Traceback" not in process.log.read_text()


def test_the_token_guards_everything_but_a_bare_health_check(locked):
    paths = locked.get("/openapi.json", headers=BEARER).json()["paths"]
    routes = [(method, re.sub(r"{\w+}", "1", path)) for path in paths for method in paths[path]]
    others = [
        "/",
        "/status",
        "/api",
        "/openapi.json",
        "/static/style.css",
        "/studies/1",
        "/nothing",
        "/healthz/",
        "/healthz/x",
    ]

    replies = {(m, path): locked.request(m, path) for m, path in routes + [("get", path) for path in others]}

    assert [route for route, reply in replies.items() if reply.status_code != 401] == [("get", "/healthz")]
    assert replies["get", "/healthz"].json() == {"status": "ok"}
    assert replies["get", "/"].headers["WWW-Authenticate"].startswith("Basic")


def test_programs_send_it_as_a_bearer_and_feed_readers_as_a_password(locked):
    assert locked.get("/api/status", headers=BEARER).status_code == 200
    assert locked.get("/api/feed", auth=("anyone", TOKEN)).status_code == 200
    assert locked.get("/api/feed", auth=("anyone", TOKEN[:-1])).status_code == 401
    assert locked.get("/", headers={"Authorization": f"Bearer {TOKEN}x"}).status_code == 401


@given(st.sampled_from(["", "Bearer ", "Basic ", "Digest "]), st.text(st.characters(max_codepoint=255)))
def test_no_other_header_passes_or_breaks_the_check(scheme, text):
    assert not carries_token(scheme + text, TOKEN)


@pytest.mark.parametrize("host", ["other.example", "localhost.other.example", "127.0.0.1.other.example:80"])
def test_a_name_that_is_not_ours_is_refused(site, locked, host):
    for reply in (
        site.get("/api/articles", headers={"Host": host}),
        locked.get("/", headers=BEARER | {"Host": host}),
    ):
        assert (reply.status_code, "allowed_hosts" in reply.json()["detail"]) == (400, True)


def test_our_names_pass_on_any_port(site, locked):
    for host in "localhost:9", "LOCALHOST.", "[::1]:8000":
        assert site.get("/healthz", headers={"Host": host}).status_code == 200
    for host in "berita.example", "berita.example:8443", "192.0.2.7:8000":
        assert locked.get("/healthz", headers={"Host": host}).status_code == 200
        assert site.get("/healthz", headers={"Host": host}).status_code == 400


@pytest.mark.parametrize(
    "host", ["", "localhost@other.example", "localhost:80/x", "[localhost]", "localhost\n"]
)
def test_a_malformed_host_is_not_ours(host):
    assert not is_our_host(host, (), any_address=True)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://other.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_write(site, headers):
    assert site.post("/status/retry", headers=headers).status_code == 403
    assert site.post("/api/summarize", json=RICE, headers=headers).status_code == 403


def test_our_own_pages_can(site):
    own = {"Origin": str(site.base_url)}
    behind_a_proxy = {"Origin": "https://berita.example", "Sec-Fetch-Site": "same-origin"}
    assert [site.post("/summarize", data=RICE, headers=h).status_code for h in (own, behind_a_proxy)] == [
        200,
        200,
    ]


def test_another_site_may_link_here_but_not_read(site):
    def status(destination):
        return site.get(
            "/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": destination}
        ).status_code

    assert [status(one) for one in ("document", "iframe", "script", "empty")] == [200, 403, 403, 403]


def test_every_reply_has_the_policy_and_none_allows_other_origins(site, locked):
    replies = [
        site.get(path) for path in ("/", "/api/articles", "/nothing", "/static/style.css", "/api/feed")
    ]
    for reply in *replies, locked.get("/"), site.options("/api/articles"):
        policy = reply.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
        assert reply.headers["X-Content-Type-Options"] == "nosniff"
        assert not [name for name in reply.headers if name.startswith("access-control")]


@pytest.mark.parametrize(
    "path", ["/docs", "/redoc", "/stories/", "/%2Fother.example/", "/static/%2e%2e/app.py"]
)
def test_there_are_no_outside_docs_redirects_or_stray_files(site, path):
    assert site.get(path).status_code == 404


@pytest.mark.parametrize(
    ("path", "media"),
    [("/api/summarize", "application/json"), ("/summarize", "application/x-www-form-urlencoded")],
)
@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_is_capped_with_or_without_a_stated_length(site, path, media, chunked):
    parts = [b"text=" + b"a" * (MAX_BODY // 2), b"&title=" + b"a" * (MAX_BODY // 2)]
    reply = site.post(
        path, content=iter(parts) if chunked else b"".join(parts), headers={"Content-Type": media}
    )
    assert (reply.status_code, "4,000,000 bytes" in reply.text) == (413, True)


def test_the_api_fetches_no_url(site, portal):
    link = portal.feeds("antara")[0]

    assert site.post("/api/summarize", json={"url": link}).status_code == 422
    site.post("/api/summarize", json={"text": link})
    site.post("/api/classify", json={"text": link})
    site.post("/summarize", data={"text": link})

    assert portal.count() == 0


@pytest.mark.parametrize("name", ["topic_model", "model", "path"])
def test_no_caller_can_name_a_file(site, name):
    for path, body in [
        ("/api/batches", {"analysis": {name: "model.npz"}}),
        ("/api/batches", {name: "model.npz"}),
        ("/api/classify", RICE | {name: "model.npz"}),
        ("/api/summarize", RICE | {name: "model.npz"}),
    ]:
        assert site.post(path, json=body).json()["detail"].endswith(f"{name}: no such field")
