"""Who may see, and who may play, a character."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Member
from characters.models import Character, Stage
from rules.explanation import Refused

PUBLIC_STAGES = (Stage.APPROVED, Stage.RETIRED)


def visible_characters(member: Member) -> QuerySet[Character]:
    """Those whose name, description, portrait and rough condition the member may know."""
    characters = member.campaign.characters.all()
    if member.is_storyteller:
        return characters
    public = Q(stage__in=PUBLIC_STAGES) if member.runs_scenes else Q(stage__in=PUBLIC_STAGES, hidden=False)
    return characters.filter(public | Q(player=member))


def find_character(member: Member, character_id: int) -> Character:
    return get_object_or_404(visible_characters(member), pk=character_id)


def controls(member: Member, character: Character) -> bool:
    """Whether the member speaks and chooses for the character. An ST does not, for somebody else's."""
    return member.runs_scenes if character.is_npc else character.player_id == member.pk


def may_see_sheet(member: Member, character: Character) -> bool:
    """The sheet, and whatever gives it away: species, exact wounds, statuses, a roll's dice."""
    return may_see_sheet_of(member, character.player_id)


def may_see_sheet_of(member: Member, player_id: int | None) -> bool:
    if member.is_storyteller or player_id == member.pk:
        return True
    return member.runs_scenes if player_id is None else member.campaign.open_sheets


def require_control(member: Member, character: Character) -> None:
    if not controls(member, character):
        raise Refused(f"{character.name} is not yours to play.")
