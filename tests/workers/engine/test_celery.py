"""What Celery's users expect: either start method, its own commands, Flower, and a verified broker."""

import subprocess
from pathlib import Path

import httpx
import pytest
import trustme

from ringkas.errors import RingkasError
from tests.support.services import free_port, wait_until
from tests.support.store import add_articles, context_for
from workers.distributed.broker import build_app, check_broker
from workers.settings.root import Settings

ROOT = Path(__file__).parents[3]
APP = ("-A", "workers.distributed.app")


@pytest.fixture
def queued(cli, broker):
    cli.env["RINGKAS_BROKER_URL"] = broker.url
    add_articles(context_for(cli.env["RINGKAS_DATABASE_URL"]), {"text": "Harga beras naik."}, analyse=False)
    cli.start("scheduler")
    return lambda: cli.json("search", "--count") == 1


@pytest.mark.slow
def test_a_worker_whose_children_are_spawned_does_its_work(cli, queued):
    cli.module, cli.env["PYTHONPATH"] = "tests.support.spawning", str(ROOT)
    worker = cli.start("worker", "--concurrency", 1)

    wait_until(queued, what="the analysis")
    worker.terminate()

    assert worker.wait(60) == 0 and "Traceback" not in worker.log.read_text()


@pytest.mark.slow
def test_celerys_own_worker_ping_and_flower_work(cli, queued):
    cli.env["RINGKAS_WEB__TOKEN"] = "rahasia-" * 5
    cli.env["FLOWER_UNAUTHENTICATED_API"], port = "true", free_port()
    module, cli.module = cli.module, "celery"
    cli.start(*APP, "worker", "--concurrency", 1)
    cli.start(*APP, "flower", "--address=127.0.0.1", f"--port={port}")

    def celery(*arguments):
        line = [cli.python, "-m", "celery", *APP, *arguments]
        return subprocess.run(line, env=cli.env, capture_output=True, text=True, check=False).stdout

    def seen_by_flower():
        with httpx.Client(transport=httpx.HTTPTransport(retries=6)) as client:
            return client.get(f"http://127.0.0.1:{port}/api/workers?status=1", timeout=30).json()

    cli.module = module
    wait_until(queued, what="the analysis")
    configuration = wait_until(lambda: celery("inspect", "conf", "--timeout", "3"))

    assert "pong" in celery("inspect", "ping", "--timeout", "3")
    assert "task_queues" in configuration and "rahasia" not in configuration
    assert list(wait_until(seen_by_flower).values()) == [True]


def test_another_programs_broker_variable_is_ignored(monkeypatch):
    monkeypatch.setenv("CELERY_BROKER_URL", "redis://127.0.0.1:1/9")
    monkeypatch.setenv("CELERY_BROKER_WRITE_URL", "redis://127.0.0.1:1/9")

    app = build_app(Settings(broker_url="redis://127.0.0.1:2/0"))

    assert (app.connection_for_read().port, app.connection_for_write().port) == (2, 2)


@pytest.mark.parametrize(
    ("name", "trusted", "accepted"),
    [("127.0.0.1", True, True), ("127.0.0.1", False, False), ("x.test", True, False)],
)
def test_the_certificate_of_a_rediss_broker_is_verified(
    broker, tmp_path, monkeypatch, name, trusted, accepted
):
    authority, port = trustme.CA(), free_port()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert(name).private_key_and_cert_chain_pem.write_to_path(pem := tmp_path / "redis.pem")
    options = (
        "tls-cert-file",
        str(pem),
        "tls-key-file",
        str(pem),
        "tls-auth-clients",
        "no",
        "tls-port",
        port,
    )
    broker.client.config_set(*options)
    if trusted:
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "ca.pem"))
    settings = Settings(broker_url=f"rediss://127.0.0.1:{port}/0")

    if accepted:
        assert "0 messages waiting" in check_broker(settings)
    else:
        with pytest.raises(RingkasError, match="certificate"):
            check_broker(settings)
