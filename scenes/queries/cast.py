"""Who is in a scene, and who could be."""

from typing import Any

from django.db.models import F, Q, QuerySet

from campaigns.models import Member
from characters.access import known_to, visible_characters
from characters.models import Character
from characters.models.character import LONG_TEXTS
from characters.queries.roster import in_play
from pages.prepared import prepared
from scenes.models import Part, Scene


def cast_of(member: Member, scene: Scene) -> QuerySet[Character]:
    """Those now in the scene whom the member may know of."""
    # Not narrowed to the campaign too, or SQLite would walk all of its characters to find these few.
    return Character.objects.filter(known_to(member), parts__scene=scene.pk, parts__left=False).order_by("name", "id")


@prepared
def cast_list(member: Member, scene: Scene) -> QuerySet[Any]:
    """The cast without their long texts, each with `agreed_stakes` and `player_name`."""
    cast = cast_of(member, scene).defer(*LONG_TEXTS)
    return cast.annotate(agreed_stakes=F("parts__agreed_stakes"), player_name=F("player__name"))


def played_by(member: Member, scene: Scene) -> QuerySet[Character]:
    """The living whom the member speaks for in the scene, their own before any NPC."""
    mine = Q(player=member) | Q(player=None) if member.runs_scenes else Q(player=member)
    return cast_of(member, scene).filter(mine, died_at=None).order_by(F("player").asc(nulls_last=True), "name")


def offstage(member: Member, scene: Scene) -> QuerySet[Character]:
    """Those in play who are not in the scene."""
    present = scene.parts.filter(left=False).values("character")
    absent = in_play(visible_characters(member)).exclude(pk__in=present)
    return absent.only("name", "hidden", "player", "campaign").order_by("name", "id")


def unagreed(member: Member) -> QuerySet[Part]:
    """The member's parts in open scenes whose standing stakes they have yet to agree to."""
    staked = member.campaign.scenes.filter(closed_at=None, standing_stakes__isnull=False)
    parts = Part.objects.filter(scene__in=staked, character__player=member, character__died_at=None, left=False)
    return parts.exclude(agreed_stakes__gte=F("scene__standing_stakes"))
