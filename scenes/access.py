"""Who may see a scene, and which of its entries."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from campaigns.models import Member
from characters.models import Character
from rules.explanation import Refused
from scenes.models import Audience, Entry, Part, Scene


def visible_scenes(member: Member) -> QuerySet[Scene]:
    scenes = member.campaign.scenes.all()
    if member.is_storyteller:
        return scenes
    in_cast = Exists(Part.objects.filter(scene=OuterRef("pk"), character__player=member))
    return scenes.filter(Q(private=False) | Q(opened_by=member) | in_cast)


def may_see_scene(member: Member, scene: Scene) -> bool:
    if member.is_storyteller or not scene.private:
        return True
    return visible_scenes(member).filter(pk=scene.pk).exists()


def find_scene(member: Member, scene_id: int) -> Scene:
    return get_object_or_404(visible_scenes(member), pk=scene_id)


def readable(member: Member) -> Q:
    """Which entries of a scene that they can see the member may read."""
    if member.is_storyteller:
        return Q()
    audiences = [Audience.EVERYONE, Audience.STAFF] if member.runs_scenes else [Audience.EVERYONE]
    chosen = Exists(Entry.recipients.through.objects.filter(entry=OuterRef("pk"), member=member))
    return Q(audience__in=audiences) | Q(author=member) | chosen


def require_playing(scene: Scene) -> None:
    if scene.closed_at:
        raise Refused("This scene is closed.")
    if scene.paused:
        raise Refused("This scene is paused. Talk out of character until it resumes.")


def require_in_cast(scene: Scene, character: Character) -> Part:
    try:
        return scene.parts.get(character=character, left=False)
    except Part.DoesNotExist:
        raise Refused(f"{character.name} is not in this scene.") from None
