"""What a change to someone's account means for their places in campaigns."""

import re
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Notice, User
from campaigns.locking import locked
from campaigns.models import Member, Role, Standing
from rules.explanation import Refused

NOBODY = "A former member"


def take_name(member: Member, name: str) -> None:
    """The old name is remembered only so that `blot_name` can find it."""
    if member.name != name:
        member.former_names.append([member.name, timezone.now().isoformat()])
        member.name = name


def follow_rename(instance: User, created: bool, update_fields: frozenset[str] | None, **_: Any) -> None:
    if created or (update_fields is not None and "username" not in update_fields):
        return
    for member in instance.members.exclude(name=instance.username).order_by("campaign_id"):
        with locked(member.campaign_id):
            take_name(member, instance.username)
            member.save(update_fields=["name", "former_names"])


def forget(user: User) -> None:
    """Their posts, rolls and characters stay, so that other people's logs are whole."""
    for member in user.members.order_by("campaign_id"):
        with locked(member.campaign_id):
            member.refresh_from_db()
            _give_up_campaign(member)
            for field in ("text", "reason"):
                blot_name(member, member.campaign.rulings.all(), field)
            blot_name(member, Notice.objects.filter(url__startswith=member.campaign.get_absolute_url()), "text")
            member.name, member.former_names, member.lines, member.veils = NOBODY, [], "", ""
            if member.is_active:
                member.standing, member.departed_at = Standing.LEFT, timezone.now()
            member.save()


def blot_name(member: Member, rows: QuerySet[Any], field: str, written_at: str = "at") -> None:
    """Take each name that the member has had out of the rows written while they had it.

    Only those rows, or taking the name "death" and then leaving would be a way to edit the record.
    """
    past = [(name, datetime.fromisoformat(until)) for name, until in member.former_names]
    since = member.joined_at
    for name, until in [*past, (member.name, timezone.now())]:
        whole_name = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
        found = list(rows.filter(**{f"{field}__contains": name, f"{written_at}__range": (since, until)}))
        for row in found:
            blotted = whole_name.sub(NOBODY.lower(), getattr(row, field))
            setattr(row, field, blotted[: row._meta.get_field(field).max_length])
        rows.bulk_update(found, [field], batch_size=200)
        since = until


def _give_up_campaign(member: Member) -> None:
    campaign = member.campaign
    others = campaign.members.active().exclude(pk=member.pk)
    if not member.is_active or others.filter(role=Role.HEAD).exists():
        return
    if others.exists():
        raise Refused(f"You are the only head storyteller of {campaign}. Hand it over on its Members page first.")
    campaign.archived_at = campaign.archived_at or timezone.now()
    campaign.save(update_fields=["archived_at"])
