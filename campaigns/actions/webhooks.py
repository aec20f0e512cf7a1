"""Connecting a campaign's two Discord channels."""

import re
from urllib.parse import parse_qs, urlsplit

from django.utils import timezone

from campaigns.access import require_storyteller
from campaigns.actions import delivery, discord, notify
from campaigns.locking import action
from campaigns.models import Channel, Member
from pages.rates import limit
from rules.explanation import Refused

TEST_RATE = "10/minute"
WEBHOOK_ADDRESS = re.compile(
    r"https://(?:(?:ptb|canary)\.)?discord(?:app)?\.com/api(?:/v\d{1,2})?"
    r"/webhooks/(?P<hook>\d{1,25}/[\w-]{1,150})/?(?:\?\S*)?",
    re.ASCII,
)


@action
def set_webhook(actor: Member, *, channel: Channel, url: str) -> None:
    require_storyteller(actor, "connect Discord")
    fresh = {"url": _rebuilt(url), "stopped": False, "next_try_at": timezone.now(), "delivered_at": None}
    actor.campaign.webhooks.update_or_create(channel=channel, defaults=fresh)
    _note_change(actor, f"connects the {channel}’ Discord channel")
    send_test(actor, channel=channel)


@action
def remove_webhook(actor: Member, *, channel: Channel) -> None:
    require_storyteller(actor, "disconnect Discord")
    if not actor.campaign.webhooks.filter(channel=channel).delete()[0]:
        raise Refused("That channel is not connected.")
    _note_change(actor, f"disconnects the {channel}’ Discord channel")


@action
def send_test(actor: Member, *, channel: Channel) -> None:
    _require_working(actor, channel)
    limit("discord test", actor.user_id, TEST_RATE)
    campaign = actor.campaign
    discord.announce(campaign, f"This channel now hears from {campaign}.", campaign.get_absolute_url(), channel)


@action
def send_again(actor: Member, *, channel: Channel) -> None:
    _require_working(actor, channel)
    webhook = actor.campaign.webhooks.get(channel=channel)
    webhook.deliveries.filter(given_up=True).update(given_up=False, attempts=0, error="")
    delivery.deliver.enqueue(webhook.pk)


def _require_working(actor: Member, channel: str) -> None:
    require_storyteller(actor, "send to Discord")
    if not actor.campaign.webhooks.filter(channel=channel, stopped=False).exists():
        raise Refused("That channel is not connected.")


def _note_change(actor: Member, text: str) -> None:
    campaign = actor.campaign
    campaign.on_discord = campaign.webhooks.exists()
    campaign.save(update_fields=["on_discord"])
    notify.record_deed(actor, "settings", text)


def _rebuilt(url: str) -> str:
    """Only the webhook's id, token and thread are kept, so nothing typed here can choose the host."""
    address = WEBHOOK_ADDRESS.fullmatch(url)
    if not address:
        raise Refused("That is not a Discord webhook. It begins https://discord.com/api/webhooks/.", field="url")
    thread = parse_qs(urlsplit(url).query).get("thread_id", [""])[0]
    if not re.fullmatch(r"[0-9]{0,25}", thread):
        raise Refused("A thread_id is a number.", field="url")
    return f"{delivery.WEBHOOKS}{address['hook']}" + (f"?thread_id={thread}" if thread else "")
