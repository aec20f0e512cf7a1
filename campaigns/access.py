"""Who belongs to a campaign, and what each role may do."""

from django.http import Http404

from campaigns.models import Member, Role, Standing
from rules.explanation import Refused


def membership(user_id: int, campaign_id: int) -> Member:
    """To an outsider, a campaign does not exist."""
    try:
        member = Member.objects.select_related("campaign").get(user_id=user_id, campaign_id=campaign_id)
    except Member.DoesNotExist:
        raise Http404 from None
    if member.standing != Standing.ACTIVE:
        raise Http404
    return member


def require_head(actor: Member, to: str) -> None:
    if actor.role != Role.HEAD:
        raise Refused(f"Only a head storyteller can {to}.")


def require_storyteller(actor: Member, to: str) -> None:
    if not actor.is_storyteller:
        raise Refused(f"Only a storyteller can {to}.")


def require_runs_scenes(actor: Member, to: str) -> None:
    if not actor.runs_scenes:
        raise Refused(f"Only a storyteller or a narrator can {to}.")
