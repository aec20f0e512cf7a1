"""Who belongs to a campaign, and what each role may do."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Invite, LorePage, Member
from pages.prepared import found, prepared
from rules.explanation import Refused


def membership(user_id: int, campaign_id: int) -> Member:
    """To an outsider, a campaign does not exist."""
    return found(_membership(user_id, campaign_id))


@prepared
def _membership(user_id: int, campaign_id: int) -> QuerySet[Member]:
    return Member.objects.active().filter(user=user_id, campaign=campaign_id).select_related("campaign")


@prepared
def memberships(user_id: int) -> QuerySet[Member]:
    members = Member.objects.active().filter(user=user_id).select_related("campaign")
    return members.defer("campaign__description").order_by("campaign__name")


def find_member(member: Member, member_id: int) -> Member:
    return get_object_or_404(member.campaign.members, pk=member_id)


def may_manage(actor: Member, member: Member) -> bool:
    """A storyteller looks after players and narrators; a head storyteller, after everyone."""
    return member.role in actor.grantable_roles


def visible_invites(member: Member) -> QuerySet[Invite]:
    """A link is as good as the role that it gives, so only those who could give that role see it."""
    return member.campaign.invites.filter(role__in=member.grantable_roles)


def visible_lore(member: Member) -> QuerySet[LorePage]:
    pages = member.campaign.lore.all()
    return pages if member.is_storyteller else pages.filter(storytellers_only=False)


def require_head(actor: Member, to: str) -> None:
    if not actor.is_head:
        raise Refused(f"Only a head storyteller can {to}.")


def require_storyteller(actor: Member, to: str) -> None:
    if not actor.is_storyteller:
        raise Refused(f"Only a storyteller can {to}.")


def require_runs_scenes(actor: Member, to: str) -> None:
    if not actor.runs_scenes:
        raise Refused(f"Only a storyteller or a narrator can {to}.")
