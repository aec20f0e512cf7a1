"""Nothing acknowledged is lost, doubled or half done, whenever the server or its database dies."""

import pytest
from django.conf import settings
from django.db import connection
from playwright.sync_api import expect

from campaigns.models import ClockMode
from tests.browser.conftest import browser, chromium_path  # noqa: F401 - fixtures
from tests.proofs.crowd import Crowd
from tests.proofs.postgres import own_postgres
from tests.server import Server, session_cookie
from tests.table import lay_table

pytestmark = [pytest.mark.slow, pytest.mark.browser, pytest.mark.django_db(transaction=True)]

KILLS = 50
DATABASE_CRASHES = 3
PATIENCE_MS = 90_000


@pytest.fixture
def tab(browser):  # noqa: F811
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context.new_page()


def endure(server, tab, disasters, *, strike, recover):
    table = lay_table(clock_mode=ClockMode.STORY)  # so that no wound heals meanwhile
    crowd = Crowd(table, server)
    cookie = {"name": settings.SESSION_COOKIE_NAME, "value": session_cookie(table.ann.user), "url": server.url}
    tab.context.add_cookies([cookie])
    tab.goto(server.url + table.scene.get_absolute_url())
    tab.wait_for_selector("body[data-live]")

    unannounced = 0
    for _ in range(disasters):
        crowd.play_until(strike)
        recover()
        unannounced += crowd.audit()
        crowd.send_again()
        crowd.audit()

    cut_off = sum(deed.cut_off for deed in crowd.deeds)
    print(f"{len(crowd.deeds)} requests, {cut_off} cut off, of which {unannounced} had landed")
    assert cut_off > 0
    assert {deed.kind for deed in crowd.deeds} == {"post", "attack", "answer"}
    # Nobody has touched the page since before the first disaster.
    expect_whole_log(tab, table.scene)
    tab.wait_for_selector("body[data-live]")
    crowd.play_until(lambda: None)
    expect_whole_log(tab, table.scene)


def expect_whole_log(tab, scene):
    written = [f"e{seq}" for seq in scene.entries.order_by("seq").values_list("seq", flat=True)]
    expect(tab.locator(f"#{written[-1]}")).to_be_attached(timeout=PATIENCE_MS)
    assert tab.locator("#log > li").evaluate_all("entries => entries.map(entry => entry.id)") == written


def test_killing_the_server_under_load_loses_nothing(tab):
    with Server() as server:
        endure(server, tab, KILLS, strike=server.kill, recover=server.start)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no server to crash")
def test_crashing_postgresql_under_a_running_server_loses_nothing(tab):
    with own_postgres() as postgres, Server(DATABASE_URL=postgres.url) as server:
        endure(server, tab, DATABASE_CRASHES, strike=postgres.crash, recover=postgres.start)
