"""Putting a message in line for one of a campaign's Discord channels."""

from django.conf import settings

from campaigns.actions import delivery
from campaigns.models import Campaign, Channel

LONGEST_CONTENT = 2_000  # Discord's limit


def announce(campaign: Campaign, text: str, url: str, channel: str = Channel.MEMBERS) -> None:
    """Send `text`, and a link to the path `url`, once this transaction commits. The whole channel will read it."""
    if not campaign.on_discord:
        return
    for webhook in campaign.webhooks.filter(channel=channel, stopped=False):
        webhook.deliveries.create(content=_content(text, url))
        delivery.deliver.enqueue(webhook.pk)


def _content(text: str, url: str) -> str:
    link = f"\n<{settings.SITE_URL}{url}>"  # the brackets keep Discord from fetching a preview of a sign-in page
    # Counted in UTF-16 units, which is never fewer than characters, so that emoji cannot take it over.
    room, units = 2 * (LONGEST_CONTENT - len(link)), text.encode("utf-16-le")
    if len(units) > room:
        text = units[: room - 2].decode("utf-16-le", errors="ignore") + "…"
    return text + link
