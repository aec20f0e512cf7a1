"""Moves on the sheet, and objects on the scene page."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from django.template import Library

from campaigns.models import Campaign, Member
from characters.queries.health import Health
from combat.access.moves import moves_for
from combat.access.objects import view_of
from combat.models import SceneObject
from pages.prepared import prepared
from rules.schema import Move
from scenes.models import Scene, Stakes

register = Library()


@register.filter
def meaning(stakes: int, campaign: Campaign) -> str:
    return Stakes(stakes).meaning(campaign)


def move_menu(moves: Sequence[Move], address: str, *, all_in_view: bool = False) -> dict[str, Any]:
    """Each move's dialog is found under `address`, by its key."""
    common: list[tuple[str, str]] = []
    tucked: dict[str, list[tuple[str, str]]] = {"More": [], "Storyteller's rulings": []}
    rest, rulings = tucked.values()
    for move in moves:
        group = rulings if move.storyteller_only else common if move.common or all_in_view else rest
        group.append((f"{address}{move.key}/", move.label))
    return {"common": common, "tucked": [(name, group) for name, group in tucked.items() if group]}


@register.inclusion_tag("combat/moves/buttons.html")
def health_moves(member: Member, health: Health) -> dict[str, Any]:
    menu = move_menu(moves_for(member, health), f"{health.character.get_absolute_url()}moves/")
    return menu | {"place": "moves", "may_undo": member.is_storyteller}


@register.inclusion_tag("combat/objects/panel.html")
def object_panel(member: Member, scene: Scene) -> dict[str, Any]:
    if not member.campaign.rules.has_objects:
        return {}
    return {
        "scene": scene,
        "views": [view_of(member, thing) for thing in _things(scene)],
        "rules_on_them": member.is_storyteller,
    }


@prepared
def _things(scene: Scene) -> QuerySet[SceneObject]:
    return scene.things.select_related("owner").order_by("id")
