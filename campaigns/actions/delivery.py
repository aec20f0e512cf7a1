"""Sending to Discord, in the background: one message at a time for each webhook, oldest first."""

from dataclasses import dataclass
from datetime import timedelta

import requests
from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django_tasks import task

from accounts import notices
from accounts.models import Kind
from campaigns.models import Delivery, Webhook

WEBHOOKS = "https://discord.com/api/webhooks/"
TIMEOUT_SECONDS = 10
TURN = timedelta(minutes=1)  # a server that dies in mid-send holds up a webhook for this long
RETRY_SECONDS = (5, 30, 120, 600, 1800, 3600, 3600)
LONGEST_WAIT_SECONDS = 24 * 60 * 60
KEEP_UNSENT = timedelta(days=7)


@dataclass(frozen=True)
class Answer:
    status: int  # 0 if there was none
    error: str = ""
    retry_after: float | None = None


@task
def deliver(webhook_id: int) -> None:
    """Try the oldest message, then queue this task again for whenever the next one may go."""
    now = timezone.now()
    working = Webhook.objects.filter(pk=webhook_id, stopped=False)
    # One statement checks and takes the turn, so two servers never send for one webhook at once.
    if not working.filter(next_try_at__lte=now).update(next_try_at=now + TURN):
        return
    waiting = Delivery.objects.filter(webhook_id=webhook_id, given_up=False)
    pause = 0.0
    if message := waiting.select_related("webhook").order_by("id").first():
        answer = _post(message)
        with transaction.atomic():
            pause = _settle(message, answer)
    next_try_at = timezone.now() + timedelta(seconds=pause)
    working.update(next_try_at=next_try_at)
    if waiting.exists():
        deliver.using(run_after=next_try_at if pause else None).enqueue(webhook_id)


def resume_deliveries() -> None:
    """Picks up after a server that stopped in mid-send."""
    now = timezone.now()
    if Delivery.objects.exists():
        Delivery.objects.filter(at__lt=now - KEEP_UNSENT).delete()
        idle = Webhook.objects.filter(stopped=False, next_try_at__lte=now, deliveries__given_up=False)
        for webhook_id in set(idle.values_list("pk", flat=True)):
            deliver.enqueue(webhook_id)


def _post(message: Delivery) -> Answer:
    try:
        response = requests.post(
            message.webhook.url,
            params={"wait": "true"},  # without it, Discord reports no error for a message that it did not save
            json={"content": message.content, "allowed_mentions": {"parse": []}},
            timeout=TIMEOUT_SECONDS,
            allow_redirects=False,
        )
    except requests.RequestException:  # its text holds the address, which is a secret
        return Answer(0, "Discord could not be reached.")
    status = response.status_code
    if status == 429:
        return Answer(status, "Discord asked for a pause.", _retry_after(response))
    return Answer(status) if 200 <= status < 300 else Answer(status, f"Discord answered {status}.")


def _retry_after(response: requests.Response) -> float | None:
    try:
        return max(0.0, min(LONGEST_WAIT_SECONDS, float(response.json()["retry_after"])))
    except (ValueError, KeyError, TypeError):
        return None


def _settle(message: Delivery, answer: Answer) -> float:
    """Record what happened. Returns the seconds to wait before the next try."""
    # By filter and update, because an ST may have removed or replaced the webhook meanwhile.
    row = Delivery.objects.filter(pk=message.pk)
    webhook = Webhook.objects.filter(pk=message.webhook_id, url=message.webhook.url)
    if not answer.error:
        row.delete()
        webhook.update(delivered_at=timezone.now())
        return 0
    row.update(error=answer.error)
    if answer.retry_after is not None:
        return answer.retry_after
    if answer.status in (401, 404):
        if webhook.update(stopped=True):
            _warn(message.webhook, "Discord no longer knows the {channel}’ webhook of {campaign}. Connect a new one.")
        return 0
    row.update(attempts=message.attempts + 1)
    may_pass = answer.status in (0, 429) or answer.status >= 500
    if may_pass and message.attempts < len(RETRY_SECONDS):
        return RETRY_SECONDS[message.attempts]
    if not message.webhook.deliveries.filter(given_up=True).exists():
        _warn(message.webhook, "A message from {campaign} did not reach the {channel}’ Discord channel.")
    row.update(given_up=True)
    return 0


def _warn(webhook: Webhook, text: str) -> None:
    campaign = webhook.campaign
    people = [member.user_id for member in campaign.members.storytellers() if member.user_id]
    text = text.format(channel=webhook.channel, campaign=campaign)
    notices.send(people, Kind.OTHER, text, reverse("campaigns:discord", args=[campaign.pk]))
