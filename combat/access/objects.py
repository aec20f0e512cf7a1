"""Who may see an object, know its owner, and speak for it."""

from dataclasses import dataclass

from django.db.models import Q
from django.shortcuts import get_object_or_404

from campaigns.models import Member
from characters.access import controls, may_see_sheet
from combat.models import Permission, SceneObject
from rules.situation import Sheet
from scenes.access import open_to


def find_object(member: Member, object_id: int) -> SceneObject:
    """An owner can answer for their object even in a scene that they cannot see."""
    things = SceneObject.objects.filter(scene__campaign=member.campaign_id).select_related("scene", "owner")
    seen = Q() if member.is_storyteller else open_to(member, "scene__") | Q(owner__player=member)
    return get_object_or_404(things.filter(seen), pk=object_id)


def address_of(member: Member, thing: SceneObject) -> str:
    return f"/c/{member.campaign_id}/objects/{thing.pk}/"


def anyone_may_own(member: Member, material: str) -> bool:
    return member.campaign.rules.objects.may_own(material, Sheet(species=""))


def owns(member: Member, thing: SceneObject) -> bool:
    return thing.owner is not None and controls(member, thing.owner)


def may_remove(member: Member, thing: SceneObject) -> bool:
    """Whoever placed it may not if it is somebody else's: that would be a way round asking them."""
    return member.runs_scenes or owns(member, thing) or (thing.owner is None and thing.placed_by_id == member.pk)


def owner_name(member: Member, thing: SceneObject) -> str:
    """To name the owner of what only some species may own would give theirs away."""
    if thing.owner is None:
        return ""
    if may_see_sheet(member, thing.owner):
        return thing.owner.name
    return thing.owner.name if anyone_may_own(member, thing.material) and not thing.owner.hidden else "someone"


@dataclass(frozen=True)
class ObjectView:
    thing: SceneObject
    url: str
    condition: str
    owner: str
    owns: bool
    may_ask: bool  # whether the owner is there or not, since that would narrow down who it is
    may_remove: bool


def view_of(member: Member, thing: SceneObject) -> ObjectView:
    condition, theirs = thing.condition, owns(member, thing)
    destructible = not thing.building and condition != "destroyed"
    unanswered = thing.permission in (Permission.UNASKED, Permission.REFUSED)
    may_ask = bool(thing.owner) and not theirs and destructible and unanswered
    name = owner_name(member, thing)
    return ObjectView(thing, address_of(member, thing), condition, name, theirs, may_ask, may_remove(member, thing))
