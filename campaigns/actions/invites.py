from datetime import timedelta

from django.utils import timezone

from accounts.models import User
from campaigns.access import require_storyteller
from campaigns.actions import identity, notify
from campaigns.locking import action, locked
from campaigns.models import STORYTELLERS, Invite, Member, Role, Standing
from pages.rates import limit
from rules.explanation import Refused

INVITE_RATE = "200/hour"  # a restored campaign needs one for each of its people


@action
def make_invite(
    actor: Member, *, role: str = Role.PLAYER, days: int = 7, single_use: bool = False, claims: Member | None = None
) -> Invite:
    require_storyteller(actor, "invite people")
    if role not in actor.grantable_roles:
        raise Refused("Only a head storyteller can invite a storyteller.", field="role")
    if claims and claims.standing != Standing.UNCLAIMED:
        raise Refused(f"{claims}’s place is not waiting to be claimed.")
    limit("invite", actor.user_id, INVITE_RATE)
    return actor.campaign.invites.create(
        by=actor,
        role=role,
        claims=claims,
        # A storyteller reads every secret, so such a link is not left lying about in a chat channel.
        single_use=single_use or claims is not None or role in STORYTELLERS,
        expires_at=timezone.now() + timedelta(days=days),
    )


@action
def revoke_invite(actor: Member, *, invite: Invite) -> None:
    require_storyteller(actor, "withdraw an invitation")
    invite.revoked = True
    invite.save(update_fields=["revoked"])


def join_campaign(user: User, *, invite: Invite, policy: str) -> Member:
    """`policy` is the death policy that the person was shown, and accepts."""
    with locked(invite.campaign_id):
        invite = Invite.objects.select_related("campaign", "by", "claims").get(pk=invite.pk)
        campaign = invite.campaign
        known = campaign.members.filter(user=user).first()
        if known and known.is_active and not invite.claims:
            return known
        if objection := objection_to(invite, known):
            raise Refused(objection)
        if policy != campaign.death_policy:
            raise Refused("The death policy has just changed. Read it again before you join.")

        member = invite.claims or known or Member(campaign=campaign, name=user.username)
        identity.take_name(member, user.username)
        member.user, member.role, member.accepted_policy = user, invite.role, policy
        member.standing, member.departed_at = Standing.ACTIVE, None
        member.save()
        invite.uses += 1
        invite.save(update_fields=["uses"])
        if invite.claims or member.runs_scenes:
            place = ", claiming their place from the archive" if invite.claims else ""
            notify.record_deed(invite.by, "members", f"invites {member}, who joins as {member.title}{place}")
        notify.refresh_desks(campaign)
        return member


def objection_to(invite: Invite, known: Member | None) -> str:
    """Why someone cannot come in by this invitation. `known` is their past or present place in the campaign."""
    if invite.fault or not known:
        return invite.fault
    if known.standing == Standing.BANNED:
        return "You are banned from this campaign."
    if invite.claims:
        return "You have a place in this campaign already. A storyteller can hand you those characters."
    # An old link must not undo a removal, or give back a role that was taken away.
    older = known.departed_at is not None and invite.created_at <= known.departed_at
    if older and (known.standing == Standing.REMOVED or invite.role != Role.PLAYER):
        return "This invitation is from before you left the campaign, so you need a new one."
    return ""
