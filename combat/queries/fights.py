"""Where a fight stands."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import QuerySet

from characters.queries.health import Health
from combat.models import Fight, Fighter
from pages.prepared import prepared
from scenes.models import Scene


def unended_fight(scene: Scene) -> Fight | None:
    """Its time may have run out: ask `is_over`."""
    return next(iter(_unended(scene)), None)


@prepared
def _unended(scene: Scene) -> QuerySet[Fight]:
    return scene.fights.filter(ending="")


@prepared
def places_in(fight: Fight) -> QuerySet[Fighter]:
    return fight.fighters.all()


def in_running_fights(campaign_ids: list[int], now: datetime) -> QuerySet[Fighter]:
    running = Fight.objects.filter(campaign__in=campaign_ids, ending="", lapses_at__gt=now, scene__closed_at=None)
    return Fighter.objects.filter(fight__in=running)


def in_order(fighters: Iterable[Fighter]) -> list[Fighter]:
    return sorted(fighters, key=lambda each: (not each.is_fighting, -(each.initiative or 0), each.pk))


def on_their_feet(fighters: Iterable[Fighter], cast: Iterable[Health]) -> list[Fighter]:
    """Those who take turns. A hidden NPC acts when it likes, since a gap in the order would give it away."""
    able = {
        health.character.pk
        for health in cast
        if not (health.character.hidden or health.character.defeated or health.cannot_act)
    }
    return [each for each in in_order(fighters) if each.is_fighting and each.character_id in able]


def whose_turn(fight: Fight, standing: list[Fighter]) -> tuple[int, Fighter | None]:
    """The round, and the first in the order who has not acted in it."""
    if len(standing) < 2:
        return fight.round, None
    round_now = max(fight.round, min(each.acted_in for each in standing) + 1)
    return round_now, next(each for each in standing if each.acted_in < round_now)
