"""A person's own characters and scenes. `places` holds their memberships, by campaign id."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Q

from campaigns.models import Member
from characters.models import Character, Stage
from characters.queries.health import Health
from nightledger.overview.health import health_across
from scenes.models import Part, Scene, Seat
from scenes.queries.unread import with_unread

MOST_CHARACTERS = 12
MOST_SCENES = 12


def my_characters(places: Mapping[int, Member]) -> list[Health]:
    living = Character.objects.filter(player__in=list(places.values()), died_at=None).exclude(stage=Stage.RETIRED)
    return health_across(places, living.order_by("-id")[:MOST_CHARACTERS])


def my_scenes(places: Mapping[int, Member]) -> list[dict[str, Any]]:
    """The open scenes that they play in, opened or sit in, most recently active first."""
    members = list(places.values())
    playing = Part.objects.filter(character__player__in=members, left=False).values("scene")
    seated = Seat.objects.filter(storyteller__in=[each for each in members if each.is_storyteller]).values("scene")
    mine = Q(pk__in=playing) | Q(pk__in=seated) | Q(opened_by__in=members)
    scenes = list(
        Scene.objects.filter(mine, campaign__in=list(places), closed_at=None).order_by("-active_at")[:MOST_SCENES]
    )
    if not scenes:
        return []
    # What counts as unread depends on the role, which differs from one campaign to the next.
    shown = Scene.objects.filter(pk__in=[scene.pk for scene in scenes])
    first, *others = (
        with_unread(shown.filter(campaign=campaign_id), places[campaign_id]).values_list("pk", "unread")
        for campaign_id in {scene.campaign_id for scene in scenes}
    )
    unread = dict(first.union(*others, all=True) if others else first)
    return [
        {"scene": each, "unread": unread.get(each.pk), "campaign": places[each.campaign_id].campaign} for each in scenes
    ]
