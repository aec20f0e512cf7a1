"""A character's health right now, worked out from the snapshot and the clock without writing anything."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.queries import clock
from characters import dice
from characters.models import Character, Hold, Stage
from pages.prepared import prepared
from rules import history
from rules.condition import Condition
from rules.explanation import Refused
from rules.history import Applied, Record, Snapshot
from rules.interface import Outcome, RuleSet
from rules.schema import Event, Move
from rules.situation import Moment, Situation

DEFEAT_HOLD = "defeat"


@dataclass(frozen=True)
class Nights:
    campaign: Campaign
    character: Character

    def fell(self, night: int) -> Moment:
        return clock.nightfall(self.campaign, night)

    def dice(self, night: int, sides: Sequence[int]) -> list[int]:
        return dice.foretold(self.character.seed, night, sides)


@dataclass(frozen=True)
class Health:
    character: Character
    rules: RuleSet[Any]
    snapshot: Snapshot
    outside: Situation  # by the campaign's clock
    unwritten: tuple[Applied, ...] = ()  # what time has done since the last entry

    @property
    def state(self) -> Any:
        return self.snapshot.state

    @cached_property
    def situation(self) -> Situation:
        """What to hand to the rules, together with `state`."""
        return self.snapshot.own(self.outside)

    @cached_property
    def condition(self) -> Condition:
        return self.rules.condition(self.state, self.situation)

    @property
    def paused(self) -> bool:
        return bool(self.snapshot.holds)

    @property
    def kept_down(self) -> bool:
        return DEFEAT_HOLD in self.snapshot.holds

    @property
    def in_conflict(self) -> bool:
        """In a fight or an open defeat, when only an ST edits the traits, merits or armour."""
        return not self.character.died_at and (self.paused or self.character.defeated)

    @property
    def rough(self) -> str:
        """All that someone who cannot see the sheet is told."""
        if self.character.died_at:
            return "dead"
        return "down" if self.kept_down else self.condition.rough

    @property
    def moves(self) -> tuple[Move, ...]:
        if self.character.died_at:
            return ()
        return tuple(m for m in self.rules.moves(self.state, self.situation) if not (m.heals and self.kept_down))

    @property
    def cannot_act(self) -> str:
        """Why not, in words for those who may see the sheet; empty for a character who can."""
        name = self.character.name
        if self.character.died_at:
            return f"{name} is dead."
        if self.character.stage != Stage.APPROVED:
            return f"{name} is not in play."
        if self.condition.cannot_act:
            return self.condition.cannot_act
        return f"{name} stays down until the defeat is settled." if self.kept_down else ""

    def require_able(self) -> None:
        if self.cannot_act:
            raise Refused(self.cannot_act)

    def preview(self, event: Event) -> Outcome[Any]:
        return self.rules.apply(self.state, event, self.situation)


def health_of(campaign: Campaign, character: Character) -> Health:
    return health_of_all(campaign, [character])[0]


def health_of_all(campaign: Campaign, characters: Sequence[Character]) -> list[Health]:
    """At most one query, however many there are."""
    read_holds(characters)
    now, house_rules = clock.moment(campaign), frozenset(campaign.house_rules)
    return [_health(campaign, each, Situation(each.sheet, now, house_rules)) for each in characters]


def read_holds(characters: Sequence[Character]) -> None:
    """Gives each character whose healing is paused its `lapses`, unless it has them."""
    if unread := [each for each in characters if each.snapshot.get("holds") and each.lapses is None]:
        holds = _lapsing_holds([each.pk for each in unread])
        for each in unread:
            each.lapses = [(when, key) for character_id, when, key in holds if character_id == each.pk]


@prepared
def _lapsing_holds(character_ids: list[int]) -> QuerySet[Hold, Any]:
    holds = Hold.objects.filter(character__in=character_ids, lapses_at__isnull=False)
    return holds.values_list("character", "lapses_at", "key")


def _health(campaign: Campaign, character: Character, situation: Situation) -> Health:
    rules = campaign.rules
    snapshot = history.load(rules, character.snapshot)
    if character.died_at:
        return Health(character, rules, snapshot, situation)
    unwritten = tuple(_since(campaign, character, snapshot, situation))
    snapshot = history.carry(rules, unwritten[-1].snapshot if unwritten else snapshot, situation)
    return Health(character, rules, snapshot, situation, unwritten)


def _since(campaign: Campaign, character: Character, snapshot: Snapshot, situation: Situation) -> Iterator[Applied]:
    if snapshot.holds:
        now = timezone.now()
        lapsed = [(when, key) for when, key in character.lapses or () if when <= now]
        for when, key in sorted(lapsed):
            release = Record({"do": history.RELEASE, "key": key}, replace(situation, now=clock.moment(campaign, when)))
            applied = history.apply(campaign.rules, snapshot, release)
            snapshot = applied.snapshot
            yield applied
    yield from history.nightfalls(campaign.rules, snapshot, situation, Nights(campaign, character), situation.now.night)
