"""A person's own characters and scenes. `places` holds their memberships, by campaign id."""

from collections.abc import Mapping
from typing import Any

from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When

from campaigns.models import Member
from characters.models import Character, Stage
from characters.queries.health import Health
from nightledger.overview.health import health_across
from pages.prepared import prepared
from scenes.models import Part, Scene, Seat
from scenes.queries.unread import unread_by

MOST_CHARACTERS = 12
MOST_SCENES = 12


def my_characters(places: Mapping[int, Member]) -> list[Health]:
    return health_across(places, _living(list(places.values())))


def my_scenes(places: Mapping[int, Member]) -> list[dict[str, Any]]:
    """The open scenes that they play in, opened or sit in, most recently active first."""
    scenes = _liveliest(list(places.values()))
    return [{"scene": each, "unread": each.unread, "campaign": places[each.campaign_id].campaign} for each in scenes]


@prepared
def _living(members: list[Member]) -> QuerySet[Character]:
    living = Character.objects.filter(player__in=members, died_at=None).exclude(stage=Stage.RETIRED)
    return living.order_by("-id")[:MOST_CHARACTERS]


@prepared
def _liveliest(members: list[Member]) -> QuerySet[Any]:
    playing = Part.objects.filter(scene=OuterRef("pk"), character__player__in=members, left=False)
    seated = Seat.objects.filter(
        scene=OuterRef("pk"), storyteller__in=[each for each in members if each.is_storyteller]
    )
    mine = Q(opened_by__in=members) | Exists(seated) | Exists(playing)
    scenes = Scene.objects.filter(mine, campaign__in=[each.campaign_id for each in members], closed_at=None)
    shown = Scene.objects.filter(pk__in=scenes.order_by("-active_at").values("pk")[:MOST_SCENES])
    # What counts as unread depends on the role, which differs from one campaign to the next.
    unread = Case(*(When(campaign=each.campaign_id, then=unread_by(each)) for each in members))
    return shown.annotate(unread=unread).order_by("-active_at")
