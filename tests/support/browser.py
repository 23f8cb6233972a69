"""The real server on loopback, in the test's own process, and a real browser to look at it."""

import shutil
import threading
from contextlib import contextmanager

import httpx
import pytest

from interfaces.web.server import address_of, build_server, listen

# Without these, Chromium keeps calling home.
QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


@contextmanager
def serving(context, settings_text=None):
    """Yields an HTTP client whose `base_url` is the server's."""
    with listen("127.0.0.1", 0, context.settings.web) as listener:
        server = build_server(context, "127.0.0.1", settings_text)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        english = {"Accept-Language": "en"}
        try:
            with httpx.Client(
                base_url=address_of(listener), headers=english, trust_env=False, timeout=120
            ) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not program:
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=QUIET)
        try:
            yield browser
        finally:
            browser.close()
