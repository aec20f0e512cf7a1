import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from campaigns.actions import delivery, notify, webhooks
from campaigns.actions.discord import announce
from campaigns.actions.writing import post_announcement
from campaigns.models import Channel, Delivery, Webhook
from live.worker import run_tasks
from rules.explanation import Refused
from tests.table import lay_table

ADDRESS = "https://discord.com/api/webhooks/123/s3cret-token"
# The worker closes connections, as it would between tasks in the server.
with_worker = pytest.mark.django_db(transaction=True)


class Discord(HTTPServer):
    """Gives the `answers` put in line, then takes every message."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.answers, self.heard = [], []

    @property
    def said(self):
        return [body["content"].rsplit("\n", 1)[0] for _, body in self.heard]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.heard.append((self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))))
        status, body = self.server.answers.pop(0) if self.server.answers else (200, {})
        if status:  # otherwise it hangs up
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def discord(monkeypatch):
    with Discord() as server:
        monkeypatch.setattr(delivery, "WEBHOOKS", f"http://127.0.0.1:{server.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def st(discord, wait):
    st = lay_table().st
    webhooks.set_webhook(st, channel=Channel.MEMBERS, url=f"{ADDRESS}?thread_id=77")
    run_tasks("default")
    assert discord.said == ["This channel now hears from Ashford by Night."]
    discord.heard.clear()
    return st


def send(st, *texts):
    for text in texts:
        announce(st.campaign, text, "/")
    run_tasks("default")


def status_page(st, visit):
    return visit(st).get(f"/c/{st.campaign_id}/settings/discord/").text


@with_worker
def test_each_channel_hears_its_own_news_after_the_action_and_nobody_is_pinged(st, discord):
    post_announcement(st, title="Court", text="@everyone")
    notify.tell_storytellers(st.campaign, "A secret call", "/desk/")
    assert discord.heard == []
    run_tasks("default")

    content = f"**Court**\n@everyone\n<http://127.0.0.1:8000/c/{st.campaign_id}/announcements/>"
    body = {"content": content, "allowed_mentions": {"parse": []}}
    assert discord.heard == [("/123/s3cret-token?thread_id=77&wait=true", body)]

    webhooks.set_webhook(st, channel=Channel.STORYTELLERS, url="https://canary.discordapp.com/api/v10/webhooks/9/st")
    notify.tell_storytellers(st.campaign, "Another call", "/desk/")
    run_tasks("default")
    assert (discord.heard[-1][0], discord.said[-1]) == ("/9/st?wait=true", "Another call")


@with_worker
def test_long_text_is_cut_to_fit_with_its_link(st, discord):
    send(st, "x" * 20_000, "🦇" * 1_500)
    plain, bats = (body["content"] for _, body in discord.heard)
    assert (len(plain), len(bats.encode("utf-16-le")) // 2) in [(2_000, 2_000), (2_000, 1_999)]
    assert bats.endswith("🦇…\n<http://127.0.0.1:8000/>")


@with_worker
@pytest.mark.parametrize(("answer", "seconds"), [((429, {"retry_after": 64.5}), 64.5), ((502, {}), 5), ((0, {}), 5)])
def test_later_messages_wait_their_turn_behind_one_that_must_be_tried_again(st, discord, wait, visit, answer, seconds):
    discord.answers = [answer]
    send(st, "one", "two")
    wait(seconds=seconds - 0.25)
    send(st, "three")
    page = status_page(st, visit)
    assert (discord.said, "3 messages are waiting" in page, "s3cret" in page) == (["one"], True, False)

    wait(seconds=0.25)
    send(st)
    assert (discord.said, Delivery.objects.count()) == (["one", "one", "two", "three"], 0)


@with_worker
@pytest.mark.parametrize("status", [401, 404])
def test_a_webhook_that_discord_has_forgotten_is_stopped_and_the_storytellers_told(st, discord, status):
    discord.answers = [(status, {})]
    send(st, "one", "two")
    send(st, "three")
    assert discord.said == ["one"]
    assert st.user.notices.get().text.startswith("Discord no longer knows the members’ webhook")


@with_worker
@pytest.mark.parametrize(("status", "tries"), [(307, 1), (500, 8)])
def test_a_message_that_keeps_failing_is_set_aside_until_asked_for(st, discord, wait, visit, status, tries):
    discord.answers = [(status, {})] * tries
    send(st, "one", "two")
    for _ in range(tries):
        wait(hours=1)
        send(st)
    assert (discord.said, st.user.notices.count()) == (["one"] * tries + ["two"], 1)
    assert "1 could not be sent" in status_page(st, visit)

    webhooks.send_again(st, channel=Channel.MEMBERS)
    send(st)
    assert (discord.said[-1], Delivery.objects.count()) == ("one", 0)


@with_worker
def test_the_sweep_picks_up_after_a_server_that_died_in_mid_send(st, discord, wait):
    Webhook.objects.update(next_try_at=timezone.now() + delivery.TURN)
    send(st, "one")
    assert discord.said == []
    wait(minutes=1)
    delivery.resume_deliveries()
    send(st)
    assert discord.said == ["one"]


@pytest.mark.parametrize(
    "url",
    [
        "http://discord.com/api/webhooks/1/a",
        "https://discord.com.example.org/api/webhooks/1/a",
        "https://discord.com@example.org/api/webhooks/1/a",
        "https://discord.com/api/webhooks/1/../../users",
        "https://discord.com/api/webhooks/1/a?thread_id=x",
    ],
)
def test_only_a_discord_webhook_is_accepted(table, url):
    with pytest.raises(Refused) as refusal:
        webhooks.set_webhook(table.st, channel=Channel.MEMBERS, url=url)
    assert (refusal.value.field, Webhook.objects.count()) == ("url", 0)


def test_with_no_webhook_it_costs_nothing(table, django_assert_num_queries):
    webhooks.set_webhook(table.st, channel=Channel.MEMBERS, url=ADDRESS)
    webhooks.remove_webhook(table.st, channel=Channel.MEMBERS)
    with django_assert_num_queries(0):
        announce(table.st.campaign, "Milo is dead.", "/")
