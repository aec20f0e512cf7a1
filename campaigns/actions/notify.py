"""Telling people what happened. Each text must be fit for everyone who gets it."""

from collections.abc import Iterable

from django.db.models import QuerySet

from accounts import notices
from accounts.models import Kind, Notice
from campaigns.actions import discord
from campaigns.models import Campaign, Channel, Member, Ruling
from pages.prepared import prepared


def tell(members: Iterable[Member | None], kind: Kind, text: str, url: str, *, but: Member | None = None) -> None:
    notices.send(_user_ids(members, but), kind, text, url)


def nudge(members: Iterable[Member | None]) -> None:
    """Refresh these people's open pages, without a notice."""
    notices.nudge(_user_ids(members, None))


def tell_storytellers(campaign: Campaign, text: str, url: str, *, but: Member | None = None) -> None:
    """Something has come to the desk."""
    tell(storytellers_of(campaign), Kind.CALL, text, url, but=but)
    discord.announce(campaign, text, url, Channel.STORYTELLERS)


def tell_everyone(actor: Member, text: str, *, kind: Kind = Kind.OTHER, url: str = "") -> None:
    tell(actor.campaign.members.active(), kind, text, url or actor.campaign.get_absolute_url(), but=actor)


def refresh_desks(campaign: Campaign) -> None:
    """Something has left the desk."""
    nudge(storytellers_of(campaign))


def record_ruling(actor: Member, kind: str, text: str, reason: str = "") -> None:
    Ruling.objects.create(campaign_id=actor.campaign_id, by=actor, kind=kind, text=text, reason=reason)


def record_deed(actor: Member, kind: str, deed: str, reason: str = "") -> None:
    """A ruling that reads "Sam pauses the clock."."""
    record_ruling(actor, kind, f"{actor} {deed}.", reason)


@prepared
def storytellers_of(campaign: Campaign) -> QuerySet[Member]:
    return campaign.members.storytellers()


def _user_ids(members: Iterable[Member | None], but: Member | None) -> set[int]:
    return {member.user_id for member in members if member and member.user_id and member.is_active and member != but}


def forward_notices(campaign: Campaign, url: str, *, to: str) -> None:
    """When the page that they lead to is gone."""
    Notice.objects.filter(user__in=campaign.members.values("user"), url=url).update(url=to)
