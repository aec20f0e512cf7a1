"""Where a fight stands."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from characters.queries.health import Health
from combat.models import Fight, Fighter
from scenes.models import Scene


def unended_fight(scene: Scene) -> Fight | None:
    """Its time may have run out: ask `is_over`."""
    return next(iter(scene.fights.filter(ending="")), None)


def in_running_fights() -> QuerySet[Fighter]:
    return Fighter.objects.filter(fight__ending="", fight__lapses_at__gt=timezone.now(), fight__scene__closed_at=None)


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
