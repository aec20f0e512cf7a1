"""Announcements and lore."""

from django.urls import reverse
from django.utils import timezone

from campaigns.access import require_storyteller
from campaigns.actions import discord, notify
from campaigns.locking import action
from campaigns.models import Announcement, LorePage, Member
from pages.rates import limit
from rules.explanation import Refused

ANNOUNCEMENT_RATE = "30/hour"  # each one goes to every member


@action
def post_announcement(actor: Member, *, title: str, text: str) -> Announcement:
    require_storyteller(actor, "make an announcement")
    limit("announcement", actor.user_id, ANNOUNCEMENT_RATE)
    campaign = actor.campaign
    url = reverse("campaigns:announcements", args=[campaign.pk])
    notify.tell_everyone(actor, f"{campaign}: {title}", url=url)
    discord.announce(campaign, f"**{title}**\n{text}".strip(), url)
    return campaign.announcements.create(by=actor, title=title, text=text)


@action
def edit_announcement(actor: Member, *, announcement: Announcement, title: str, text: str) -> None:
    require_storyteller(actor, "edit an announcement")
    announcement.title, announcement.text = title, text
    announcement.save(update_fields=["title", "text"])


@action
def remove_writing(actor: Member, *, writing: Announcement | LorePage) -> None:
    require_storyteller(actor, "delete that")
    notify.record_deed(actor, "writing", f"deletes the {writing._meta.verbose_name} “{writing}”")
    writing.delete()


@action
def save_lore(
    actor: Member, *, page: LorePage | None = None, title: str, text: str, storytellers_only: bool, version: int = 0
) -> LorePage:
    """`version` is the one that the writer began from."""
    require_storyteller(actor, "write lore")
    page = page or LorePage(campaign=actor.campaign)
    if page.pk and page.version != version:
        raise Refused(f"{page.edited_by} changed this page while you were writing.")
    page.title, page.text, page.storytellers_only = title, text, storytellers_only
    page.edited_by, page.edited_at, page.version = actor, timezone.now(), page.version + 1
    page.save()
    return page
