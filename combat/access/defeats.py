"""Who may see a defeat, and who speaks for each side of it."""

from django.db.models import Q, QuerySet

from campaigns.access import require_storyteller
from campaigns.models import Member
from characters.access import controls
from characters.models import Character
from combat.models import Death, Defeat
from pages.prepared import found, prepared
from rules.explanation import Refused
from scenes.access import open_to


def visible_defeats(member: Member) -> QuerySet[Defeat]:
    defeats = member.campaign.defeats.all()
    if member.is_storyteller:
        return defeats
    watched = open_to(member, "scene__") & (Q() if member.runs_scenes else Q(loser__hidden=False))
    return defeats.filter(watched | Q(loser__player=member) | Q(loser__former_player=member))


def find_defeat(member: Member, defeat_id: int) -> Defeat:
    return found(_defeat(member, defeat_id))


@prepared
def _defeat(member: Member, defeat_id: int) -> QuerySet[Defeat]:
    return visible_defeats(member).filter(pk=defeat_id).select_related("scene", "loser__player", "victor__player")


def visible_deaths(member: Member) -> QuerySet[Death]:
    deaths = member.campaign.deaths.all()
    return deaths if member.runs_scenes else deaths.filter(character__hidden=False)


def owner_id(character: Character) -> int | None:
    """The member whom the death policy protects. An NPC has one only if it was theirs and they never gave it up."""
    return character.player_id or character.former_player_id


def stakeholders(defeat: Defeat) -> set[int]:
    """Running an NPC is no stake."""
    sides = (owner_id(defeat.loser), defeat.victor.player_id if defeat.victor else None)
    return {member_id for member_id in sides if member_id}


def has_stake(member: Member, defeat: Defeat) -> bool:
    return member.pk in stakeholders(defeat)


def another_has_no_stake(member: Member, defeat: Defeat) -> bool:
    return member.campaign.members.storytellers().exclude(pk__in={member.pk, *stakeholders(defeat)}).exists()


def may_rule(member: Member, defeat: Defeat) -> bool:
    return member.is_storyteller and not (has_stake(member, defeat) and another_has_no_stake(member, defeat))


def speaks_for_victor(member: Member, defeat: Defeat) -> bool:
    return defeat.victor is not None and controls(member, defeat.victor)


def require_ruler(member: Member, defeat: Defeat, to: str) -> None:
    require_storyteller(member, to)
    if not may_rule(member, defeat):
        raise Refused("You play one of these characters, so another storyteller must rule.", rule="death")


def require_victor(member: Member, defeat: Defeat, to: str, *, or_storyteller: bool = False) -> None:
    if not (speaks_for_victor(member, defeat) or (or_storyteller and member.is_storyteller)):
        raise Refused(f"Only the victor{' or a storyteller' * or_storyteller} can {to}.", rule="defeat")


def require_loser(member: Member, defeat: Defeat, to: str) -> None:
    if not controls(member, defeat.loser):
        raise Refused(f"Only the loser can {to}.", rule="compromise")


def may_answer_counter(member: Member, defeat: Defeat) -> bool:
    """The victor, or an ST who made the offer in their place."""
    if speaks_for_victor(member, defeat):
        return True
    return may_rule(member, defeat) and (not defeat.victor or defeat.offers.filter(by=member).exists())


def may_answer_claim(member: Member, defeat: Defeat) -> bool:
    own_claim = defeat.claimant is not None and defeat.claimant.player_id == member.pk
    return controls(member, defeat.loser) or (member.is_storyteller and not own_claim)
