"""Roles and departures. A campaign always keeps a head storyteller, and nobody raises their own role."""

from django.utils import timezone

from accounts.models import Kind
from campaigns.access import may_manage, require_head
from campaigns.actions import notify
from campaigns.locking import action, locked
from campaigns.models import Member, Role, Standing
from live import hub
from rules.explanation import Refused


@action
def change_role(actor: Member, *, member: Member, role: str) -> None:
    _require_in_charge_of(actor, member)
    _require_active(member)
    if role not in actor.grantable_roles:
        raise Refused("Only a head storyteller can make a storyteller.", field="role")
    if role == member.role:
        return
    _require_another_head(member)
    _give_role(member, role)
    notify.record_deed(actor, "members", f"makes {member} {member.title}")
    _tell_role(member, actor)


@action
def hand_over_campaign(actor: Member, *, to: Member) -> None:
    require_head(actor, "hand over the campaign")
    _require_active(to)
    if to == actor:
        raise Refused("Choose somebody else.", field="to")
    _give_role(to, Role.HEAD)
    _give_role(actor, Role.STORYTELLER)
    notify.record_deed(actor, "members", f"hands the campaign over to {to}")
    _tell_role(to, actor)


@action
def remove_member(actor: Member, *, member: Member, reason: str, ban: bool = False) -> None:
    """Someone who is removed can come back by a new invitation; someone who is banned cannot."""
    if member == actor:
        raise Refused("To go yourself, leave the campaign.")
    _require_in_charge_of(actor, member)
    if member.standing == Standing.BANNED or not (ban or member.is_active):
        raise Refused(f"{member} is already out of the campaign.")
    notify.tell([member], Kind.RULING, f"You were {'banned' if ban else 'removed'} from {actor.campaign}.", "/")
    notify.record_deed(actor, "members", f"{'bans' if ban else 'removes'} {member}", reason)
    _depart(member, Standing.BANNED if ban else Standing.REMOVED)


@action
def lift_ban(actor: Member, *, member: Member) -> None:
    _require_in_charge_of(actor, member)
    if member.standing != Standing.BANNED:
        raise Refused(f"{member} is not banned.")
    member.standing = Standing.REMOVED
    member.save(update_fields=["standing"])
    notify.record_deed(actor, "members", f"lifts the ban on {member}")


def leave_campaign(actor: Member) -> None:
    """Not an `action`, because an archived campaign can still be left."""
    with locked(actor.campaign_id):
        actor.refresh_from_db()
        _require_active(actor)
        _require_another_head(actor)
        _depart(actor, Standing.LEFT)


@action
def accept_policy(actor: Member, *, policy: str) -> None:
    if policy != actor.campaign.death_policy:
        raise Refused("The death policy has changed again. Read it before you accept.")
    actor.accepted_policy = policy
    actor.save(update_fields=["accepted_policy"])


@action
def set_limits(actor: Member, *, lines: str, veils: str) -> None:
    actor.lines, actor.veils = lines, veils
    actor.save(update_fields=["lines", "veils"])


def _require_in_charge_of(actor: Member, member: Member) -> None:
    if not may_manage(actor, member):
        raise Refused(f"Only a {'head ' * member.is_storyteller}storyteller can do that to {member}.")


def _require_active(member: Member) -> None:
    if not member.is_active:
        raise Refused(f"{member} is not in the campaign now.")


def _require_another_head(member: Member) -> None:
    if not member.campaign.members.active().filter(role=Role.HEAD).exclude(pk=member.pk).exists():
        raise Refused("A campaign always has a head storyteller. Hand it over to somebody else first.")


def _give_role(member: Member, role: str) -> None:
    member.role = role
    member.save(update_fields=["role"])
    _close_lost_sockets(member)


def _tell_role(member: Member, actor: Member) -> None:
    campaign = actor.campaign
    notify.tell(
        [member], Kind.RULING, f"You are now {member.title} in {campaign}.", campaign.get_absolute_url(), but=actor
    )


def _depart(member: Member, standing: Standing) -> None:
    member.standing, member.departed_at = standing, timezone.now()
    member.save(update_fields=["standing", "departed_at"])
    _close_lost_sockets(member)
    notify.refresh_desks(member.campaign)


def _close_lost_sockets(member: Member) -> None:
    if member.user_id:
        hub.recheck(member.user_id)
