from typing import Any

from django.template import Library

from campaigns.models import Member
from characters.access import may_see_sheet
from characters.models import Character, Stage
from combat.access.defeats import owner_id, visible_defeats
from combat.queries.defeat_screen import Glance
from combat.queries.defeats import still_open
from scenes.models import Scene

register = Library()


@register.inclusion_tag("defeats/cards.html")
def defeat_cards(member: Member, scene: Scene, cast: list[Any]) -> dict[str, Any]:
    """`cast` is the health of each character that the member can see in the scene."""
    losers = [health.character.pk for health in cast if health.character.defeated]
    if not losers:
        return {}
    waiting = still_open(scene.defeats.filter(loser__in=losers))
    glances = [
        Glance(member, defeat) for defeat in waiting.select_related("loser", "victor", "claimant").order_by("id")
    ]
    return {"glances": sorted(glances, key=lambda glance: not glance.waits_on_me)}


@register.inclusion_tag("defeats/banner.html")
def defeat_banner(member: Member, character: Character) -> dict[str, Any]:
    if not (character.defeated or character.died_at):
        return {}
    defeat = visible_defeats(member).filter(loser=character).select_related("loser", "victor").order_by("id").last()
    return {"character": character, "defeat": defeat, "glance": defeat and Glance(member, defeat)}


@register.inclusion_tag("defeats/last_rites.html")
def last_rites(member: Member, character: Character) -> dict[str, Any]:
    """The two ways to a death that need no fight, for the foot of a sheet."""
    if character.died_at or character.defeated or character.stage != Stage.APPROVED:
        return {}
    return {
        "here": character.get_absolute_url(),
        "may_ask": owner_id(character) == member.pk and may_see_sheet(member, character),
        "may_declare": member.is_storyteller,
    }
