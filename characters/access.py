"""Who may see, and who may play, a character."""

from django.db.models import Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Member, Standing
from characters.models import Character, Feature, Spend, Stage
from characters.queries.health import Health, health_of
from pages.prepared import found, prepared
from rules.explanation import Refused

PUBLIC_STAGES = (Stage.APPROVED, Stage.RETIRED)


def visible_characters(member: Member) -> QuerySet[Character]:
    """Those whose name, description, portrait and rough condition the member may know."""
    return member.campaign.characters.filter(known_to(member))


def known_to(member: Member) -> Q:
    if member.is_storyteller:
        return Q()
    public = Q(stage__in=PUBLIC_STAGES) if member.runs_scenes else Q(stage__in=PUBLIC_STAGES, hidden=False)
    return public | Q(player=member)


def find_character(member: Member, character_id: int) -> Character:
    return found(visible_character(member, character_id))


@prepared
def visible_character(member: Member, character_id: int) -> QuerySet[Character]:
    return visible_characters(member).filter(pk=character_id).select_related("player")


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


def is_editor(member: Member, character: Character) -> bool:
    """Editors also read what an open sheet keeps back: notes, comments, history and experience."""
    return member.is_storyteller or controls(member, character)


def find_editable(member: Member, character_id: int) -> Character:
    character = find_character(member, character_id)
    if not is_editor(member, character):
        raise Http404
    return character


def find_feature(member: Member, character_id: int, feature_id: int) -> Feature:
    return get_object_or_404(find_editable(member, character_id).features, pk=feature_id)


def find_spend(member: Member, spend_id: int) -> Spend:
    spends = Spend.objects.filter(character__campaign_id=member.campaign_id).select_related("character__player")
    spend = get_object_or_404(spends, pk=spend_id)
    if not is_editor(member, spend.character):
        raise Http404
    return spend


def require_editor(member: Member, character: Character) -> None:
    if character.campaign_id != member.campaign_id or not is_editor(member, character):
        raise Refused(f"{character.name} is not yours to edit.")
    if character.died_at:
        raise Refused(f"{character.name} is dead, and the sheet is frozen.", rule="death")


def why_traits_locked(member: Member, health: Health, *, gear: bool = False) -> str:
    """Why an editor may not change the traits, merits or species now; with `gear`, the armour. Empty if they may."""
    character = health.character
    if member.is_storyteller:
        return ""
    if health.in_conflict:
        return "During a fight or an open defeat, only a storyteller changes traits, merits or armour."
    if character.is_npc:
        return ""
    if character.stage == Stage.SUBMITTED:
        return "The storytellers are reading this sheet. Take it back to change it."
    if character.stage in PUBLIC_STAGES and member.campaign.sheets_need_approval and not gear:
        return "On an approved sheet, traits change by spending experience, or by a storyteller."
    return ""


def require_traits_open(member: Member, character: Character, *, gear: bool = False) -> None:
    require_editor(member, character)
    if why := why_traits_locked(member, health_of(member.campaign, character), gear=gear):
        raise Refused(why)


def require_out_of_conflict(member: Member, character: Character, participle: str) -> None:
    require_editor(member, character)
    if health_of(member.campaign, character).in_conflict:
        raise Refused(f"{character.name} cannot be {participle} during a fight or an open defeat.")


def may_bring_back(member: Member, character: Character) -> bool:
    unchecked = character.is_npc or not member.campaign.sheets_need_approval
    return member.is_storyteller or (unchecked and controls(member, character))


def may_be_unplayed(character: Character) -> bool:
    """As far as the row itself can tell."""
    return character.former_player_id is None if character.is_npc else character.stage not in PUBLIC_STAGES


def require_member(campaign: Campaign, player: Member) -> None:
    """A seat that waits for its person, after an import or a restore, can hold characters too."""
    if player.campaign_id != campaign.pk or player.standing not in (Standing.ACTIVE, Standing.UNCLAIMED):
        raise Refused(f"{player} is not a member of this campaign.", field="to")
