"""What waits on a person as a player, most urgent first. What waits on them as a storyteller is on the desk."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Member
from characters.models import Stage
from characters.queries.health import Health
from combat.models import Defeat, Permission, SceneObject, Turn
from combat.queries.defeat_screen import Glance
from combat.queries.defeats import still_open
from combat.queries.waiting import MOST_LISTED, waiting_on
from pages.prepared import prepared

SHEET_STEPS: dict[str, tuple[str, str]] = {
    Stage.RETURNED: ("Sheet returned", "The storytellers have comments on {}."),
    Stage.DRAFT: ("Unfinished sheet", "{} is still a draft."),
}


@dataclass(frozen=True)
class Task:
    label: str
    text: str
    url: str
    deadline: datetime | None = None
    scene: str = ""


def tasks(places: Mapping[int, Member], characters: list[Health], business: set[str]) -> Iterator[Task]:
    """`business` is what is `pending` in those places."""
    if "defeats" in business:
        yield from _defeats(places)
    if business & {"fights", "attacks"}:
        for wait in waiting_on(list(places.values())):
            yield Task(wait.label, wait.text, wait.scene.get_absolute_url(), wait.deadline, wait.scene.title)
    if "permissions" in business:
        yield from _permissions(places)
    for character in (health.character for health in characters):
        if step := SHEET_STEPS.get(character.stage):
            yield Task(step[0], step[1].format(character), character.get_absolute_url())


def _defeats(places: Mapping[int, Member]) -> Iterator[Task]:
    for defeat in _open_defeats(list(places.values()), timezone.now()):
        member = places[defeat.campaign_id]
        glance = Glance(member, defeat)
        if glance.waits_on_me and glance.turn != Turn.STALLED and (member.runs_scenes or not defeat.loser.hidden):
            yield Task("A defeat", f"{glance.headline}.", defeat.get_absolute_url(), glance.deadline)


@prepared
def _open_defeats(members: list[Member], now: datetime) -> QuerySet[Defeat]:
    turns = [Turn.VICTOR, Turn.LOSER, Turn.COUNTER]
    defeats = Defeat.objects.filter(campaign__in=[each.campaign_id for each in members], turn__in=turns)
    return still_open(defeats, now).select_related("loser", "victor").order_by("id")


def _permissions(places: Mapping[int, Member]) -> Iterator[Task]:
    asked = SceneObject.objects.filter(permission=Permission.ASKED, owner__player__in=list(places.values()))
    for thing in asked.filter(scene__closed_at=None).select_related("owner")[:MOST_LISTED]:
        if thing.owner and thing.condition != "destroyed":
            url = reverse("combat:object", args=[thing.owner.campaign_id, thing.pk])
            yield Task("Permission", f"Someone asks to destroy {thing.owner}’s {thing}.", url)
