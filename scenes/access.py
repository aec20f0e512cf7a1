"""Who may see a scene, and which of its entries."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.models import Member
from campaigns.models.member import STORYTELLERS
from characters.models import Character
from pages.prepared import found, prepared
from rules.explanation import Refused
from scenes.models import Audience, Entry, Part, Report, Scene


def visible_scenes(member: Member) -> QuerySet[Scene]:
    return member.campaign.scenes.filter(open_to(member))


def open_to(member: Member, scene: str = "") -> Q:
    """Which scenes the member can see. For rows that belong to one, `scene` is the way to it, such as "scene__"."""
    if member.is_storyteller:
        return Q()
    in_cast = Exists(Part.objects.filter(scene=OuterRef(f"{scene}pk"), character__player=member))
    return Q((f"{scene}private", False)) | Q((f"{scene}opened_by", member)) | Q(in_cast)


def may_see_scene(member: Member, scene: Scene) -> bool:
    if member.is_storyteller or not scene.private:
        return True
    return bool(_visible_scene(member, scene.pk))


def find_scene(member: Member, scene_id: int) -> Scene:
    return found(_visible_scene(member, scene_id))


@prepared
def _visible_scene(member: Member, scene_id: int) -> QuerySet[Scene]:
    return visible_scenes(member).filter(pk=scene_id)


def readable(member: Member) -> Q:
    """Which entries of a scene that they can see the member may read."""
    if member.is_storyteller:
        return Q()
    audiences = [Audience.EVERYONE, Audience.STAFF] if member.runs_scenes else [Audience.EVERYONE]
    chosen = Exists(Entry.recipients.through.objects.filter(entry=OuterRef("pk"), member=member))
    return Q(audience__in=audiences) | Q(author=member) | Q(chosen)


def find_entry(member: Member, scene: Scene, entry_id: int) -> Entry:
    return get_object_or_404(scene.entries.filter(readable(member)).select_related("character"), pk=entry_id)


def find_report(member: Member, report_id: int) -> Report:
    if not member.is_storyteller:
        raise Http404
    reports = Report.objects.select_related("scene", "by", "resolved_by")
    return get_object_or_404(reports, pk=report_id, scene__campaign=member.campaign_id)


def may_listen(user_id: int, scene_id: int) -> bool:
    members = Member.objects.active().filter(user_id=user_id, campaign__scenes=scene_id).select_related("campaign")
    return any(_visible_scene(member, scene_id) for member in members)


def readers(scene: Scene) -> QuerySet[Member]:
    """Everyone who can see the scene."""
    members = Member.objects.active().filter(campaign=scene.campaign_id)
    if not scene.private:
        return members
    players = scene.parts.values("character__player")
    return members.filter(Q(role__in=STORYTELLERS) | Q(pk=scene.opened_by_id) | Q(pk__in=players))


def hosts(member: Member, scene: Scene) -> bool:
    """Whether the member narrates the scene, changes its details and cast, and closes it."""
    return member.runs_scenes or scene.opened_by_id == member.pk


def require_sight(member: Member, scene: Scene) -> None:
    if scene.campaign_id != member.campaign_id or not may_see_scene(member, scene):
        raise Refused("You cannot see that scene.")


def require_host(member: Member, scene: Scene, to: str) -> None:
    require_sight(member, scene)
    if not hosts(member, scene):
        raise Refused(f"Only a storyteller, a narrator or whoever opened the scene can {to}.")


def require_open(scene: Scene) -> None:
    if scene.closed_at:
        raise Refused("This scene is closed.")


def require_playing(scene: Scene) -> None:
    require_open(scene)
    if scene.paused:
        raise Refused("This scene is paused. Talk out of character until it resumes.")


def require_in_cast(scene: Scene, character: Character) -> Part:
    for part in _part(scene, character):
        return part
    raise Refused(f"{character.name} is not in this scene.")


@prepared
def _part(scene: Scene, character: Character) -> QuerySet[Part]:
    return scene.parts.filter(character=character, left=False)
