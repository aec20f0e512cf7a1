"""Browser tests drive the system's Chromium against `nightledger serve`, which shares the tests' database."""

import os
import re
from pathlib import Path

import pytest
from django.conf import settings
from django.core.cache import cache
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from accounts.models import User
from tests.server import Server, installed, session_cookie

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome")
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PATIENCE_MS = 15_000
# Chromium and htmx report refusals and dropped connections as errors, and tests cause both on purpose.
EXPECTED_NOISE = re.compile(
    r"status of 4\d\d|Status Error Code 4\d\d|net::ERR_|WebSocket connection to|htmx:(sendError|afterRequest|sendAbort)"
)


def pytest_collection_modifyitems(items):
    for item in items:
        if Path(__file__).parent in item.path.parents:
            item.add_marker(pytest.mark.browser)
            # A live page can redraw under a click. A walk gets one more try, which the summary lists as RERUN.
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(scope="session")
def chromium_path():
    return os.environ.get("CHROMIUM") or installed(*BROWSER_NAMES)


@pytest.fixture(scope="module")
def browser(chromium_path):
    # Playwright keeps an event loop running in this thread, which Django would take for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        expect.set_options(timeout=PATIENCE_MS)
        yield playwright.chromium.launch(executable_path=chromium_path)
        connections.close_all()


@pytest.fixture(scope="session")
def server(chromium_path, django_db_setup):
    with Server() as running:
        yield running


@pytest.fixture
def person(browser, server, transactional_db):
    """Opens a browser of one's own: `person("Jonah")`, `person(user, phone=True)`, or `person()` for a visitor."""
    contexts, faults = [], []
    log_start = len(server.log)
    cache.clear()

    def on_console(message):
        if message.type == "error" and not EXPECTED_NOISE.search(message.text):
            faults.append(f"Console error at {message.location['url']}: {message.text}")

    def on_response(response):
        if response.status >= 500 or (response.status == 404 and settings.STATIC_URL in response.url):
            faults.append(f"{response.status} from {response.url}")

    def open_page(who=None, phone=False, **options):
        context = browser.new_context(**{"base_url": server.url, **(PHONE if phone else DESKTOP), **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", on_console)
        context.on("weberror", lambda error: faults.append(f"Script error: {error.error}"))
        context.on("response", on_response)
        if isinstance(who, str):
            who = User.objects.filter(username=who).first() or User.objects.create_user(who)
        if who:
            context.add_cookies(
                [{"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(who), "url": server.url}]
            )
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    if server.process.poll() is not None:
        server.start()
    assert faults == [], server.log[log_start:][-6000:]
