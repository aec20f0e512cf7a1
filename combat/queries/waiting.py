"""What fights want of a person, across scenes and campaigns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import BigIntegerField, Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.db.models.lookups import In
from django.utils import timezone

from campaigns.models import Member
from combat.models import Attack, Fighter
from combat.queries.attacks import unanswered
from combat.queries.fights import in_running_fights
from combat.queries.stakes import in_words
from pages.prepared import prepared
from scenes.models import Scene, Seat

MOST_LISTED = 50


@dataclass(frozen=True, slots=True)
class Wait:
    scene: Scene
    label: str  # a few words, for a badge
    text: str
    deadline: datetime | None


def waiting_on(members: Sequence[Member]) -> list[Wait]:
    """For one person's memberships, attacks first. Two queries."""
    if not members:
        return []
    places, now = list(members), timezone.now()
    return [*map(_to_answer, _attacks(places, now)), *map(_to_act, _fighters(places, now))]


@prepared
def _attacks(members: list[Member], now: datetime) -> QuerySet[Attack]:
    attacks = unanswered(now).filter(
        _speaks_for(members, "target", "scene"),
        campaign__in=[each.campaign_id for each in members],
        campaign__archived_at=None,
    )
    return attacks.select_related("scene", "fight", "target").order_by("id")[:MOST_LISTED]


@prepared
def _fighters(members: list[Member], now: datetime) -> QuerySet[Fighter]:
    fighters = in_running_fights([each.campaign_id for each in members], now).filter(
        _speaks_for(members, "character", "fight__scene"),
        Q(asked=True) | Q(fight__turn=F("character")),
        fight__campaign__archived_at=None,
        character__defeated=False,
    )
    return fighters.select_related("fight__scene", "character").order_by("-asked", "id")[:MOST_LISTED]


def overdue_attacks(storytellers: Iterable[Member]) -> QuerySet[Attack]:
    """For the desk: attacks that have gone unanswered for most of the answer time."""
    campaigns = [each.campaign_id for each in storytellers if each.is_storyteller]
    attacks = unanswered().filter(campaign__in=campaigns, campaign__archived_at=None, reminded=True)
    return attacks.select_related("scene", "attacker", "target").order_by("id")


def _speaks_for(members: Sequence[Member], character: str, scene: str) -> Q:
    """Their own characters, and the NPCs of the scenes that they opened or sit in."""
    # As a bare column, PostgreSQL would start from the player's characters and walk every fight that they were ever in.
    player = Coalesce(f"{character}__player", 0, output_field=BigIntegerField())
    own = Q(In(player, [each.pk for each in members]))
    if not (staff := [each for each in members if each.runs_scenes]):
        return own
    seated = Exists(Seat.objects.filter(scene=OuterRef(scene), storyteller__in=[m for m in staff if m.is_storyteller]))
    running = Q(**{f"{scene}__opened_by__in": staff}) | Q(seated)
    return own | (Q(**{f"{character}__player": None}) & running)


def _to_answer(attack: Attack) -> Wait:
    deadline = attack.fight.lapses_at if attack.fight else None
    return Wait(attack.scene, "Answer an attack", f"An attack on {attack.target} waits for your answer.", deadline)


def _to_act(fighter: Fighter) -> Wait:
    fight = fighter.fight
    if fighter.asked:
        text = f"{fighter} is asked to fight at {in_words(fight.stakes)}."
        return Wait(fight.scene, "Stakes to agree", text, fight.lapses_at)
    return Wait(fight.scene, "Your turn", f"It is {fighter}'s turn.", fight.lapses_at)
