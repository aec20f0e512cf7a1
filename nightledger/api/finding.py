"""Looking up the ids in a request's body. One that the member cannot see is refused just as one that does not exist."""

from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Model, QuerySet

from campaigns.models import Member, Weapon
from characters.access import visible_characters
from characters.models import Character
from rules.explanation import Refused
from scenes.access import visible_scenes
from scenes.models import Scene

Row = TypeVar("Row", bound=Model)


def among(rows: QuerySet[Row], ids: Iterable[int], field: str) -> list[Row]:
    wanted = dict.fromkeys(ids)
    found = {row.pk: row for row in rows.filter(pk__in=wanted)}
    if len(found) < len(wanted):
        raise Refused("That does not exist, or you cannot see it.", field=field)
    return [found[pk] for pk in wanted]


def characters(member: Member, ids: Iterable[int], field: str) -> list[Character]:
    return among(visible_characters(member).select_related("player"), ids, field)


def character(member: Member, character_id: int, field: str = "character_id") -> Character:
    return characters(member, [character_id], field)[0]


def weapon(member: Member, weapon_id: int, field: str = "weapon_id") -> Weapon:
    return among(member.campaign.weapons.all(), [weapon_id], field)[0]


def scene_if_any(member: Member, scene_id: int | None) -> Scene | None:
    return among(visible_scenes(member), [scene_id], "scene_id")[0] if scene_id else None
