"""The facts on which a death is judged."""

from campaigns.models import Member
from characters.queries.health import Health
from combat.access import defeats as access
from combat.models import Death, Defeat, Offer, OfferState
from combat.queries.defeats import last_in
from rules import death
from scenes.models import Stakes
from scenes.queries.presence import present_seats


def case_for(approver: Member, defeat: Defeat, offers: list[Offer], loser: Health) -> death.Case:
    campaign = approver.campaign
    owner = defeat.loser.player or defeat.loser.former_player
    present = present_seats(campaign, defeat.scene) if defeat.scene else []
    has_stake = access.has_stake(approver, defeat)
    return death.Case(
        cause=death.Cause(
            coup_de_grace=defeat.coup_de_grace,
            down_at_kill_stakes=defeat.stakes == Stakes.KILL and not defeat.surrendered,
            helpless=loser.condition.helpless,
            faces_death=defeat.faces_death and loser.condition.faces_death,
            extreme_circumstance=defeat.extreme_circumstance,
            player_asks=owner is not None and defeat.death_accepted_by_id == owner.pk,
        ),
        approver=death.Approver(
            is_storyteller=approver.is_storyteller,
            present=any(seat.storyteller_id == approver.pk for seat in present),
            has_stake=has_stake,
            another_has_none=has_stake and access.another_has_no_stake(approver, defeat),
        ),
        player=_player(owner, defeat, offers) if owner else None,
        policy=campaign.death_policy,
        barred=defeat.death_barred,
        offer_unanswered=last_in(offers, OfferState.OPEN) is not None,
    )


def _player(owner: Member, defeat: Defeat, offers: list[Offer]) -> death.Player:
    declined = (option for offer in offers if offer.answered_by_id == owner.pk for option in offer.knowingly_declined)
    return death.Player(
        accepted_policy=owner.accepted_policy,
        harmless_stakes=defeat.stakes == Stakes.HARMLESS,
        agreed_to_kill_stakes=defeat.stakes == Stakes.KILL and defeat.agreed_by_id == owner.pk,
        knowingly_declined=frozenset(map(frozenset, declined)),
    )


def may_hear_appeal(member: Member, record: Death) -> bool:
    """An appeal goes to another ST, where there is one."""
    if not member.is_storyteller:
        return False
    return member.pk != record.approver_id or not member.campaign.members.storytellers().exclude(pk=member.pk).exists()


def against_coup_de_grace(defeat: Defeat, loser: Health) -> str:
    if defeat.death_barred:
        return "Death is barred from this defeat."
    if defeat.coup_de_grace:
        return "A coup de grâce has already been declared."
    if defeat.stakes != Stakes.KILL:
        return f"A coup de grâce needs kill stakes, and {defeat.loser} never agreed to them."
    if defeat.surrendered:
        return f"A coup de grâce needs a loser who went down, and {defeat.loser} surrendered."
    if not loser.condition.helpless:
        return f"{defeat.loser} is not helpless enough for a coup de grâce."
    return ""
