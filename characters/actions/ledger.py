"""Writing the health ledger, inside an action that has already decided who may.

Whatever can put a character down or get them up goes through `combat.actions.harm`, which minds their defeat.
"""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from django.db import connection
from django.db.models import QuerySet

from campaigns.models import Campaign, Member
from characters import dice
from characters.models import Character, Hold, LedgerEntry
from characters.queries.health import Health, health_of
from characters.queries.replay import Replay, replay
from pages.prepared import prepared
from rules import history
from rules.explanation import Refused
from rules.history import Applied, Record, Snapshot
from rules.schema import Event

STORED = ["snapshot", "treatment_due_at", "unwell"]


def record(
    campaign: Campaign, character: Character, event: Event, *, by: Member | None, cause: str, reason: str = ""
) -> LedgerEntry:
    """Roll the dice that the event needs, apply it, and write it down. Raises `Refused`."""
    health = _settled(campaign, character)
    if event["do"] not in (history.HOLD, history.RELEASE, history.NOTE):
        if character.died_at:
            raise Refused(f"{character.name} is dead, and the sheet is frozen.")
        if sides := health.rules.dice_for(health.state, event, health.situation):
            event = {**event, "dice": dice.throw(sides)}
    return _write(health, event, by=by, cause=cause, reason=reason)


def _write(health: Health, event: Event, *, by: Member | None, cause: str, reason: str = "") -> LedgerEntry:
    applied = history.apply(health.rules, health.snapshot, Record(event, health.outside))
    entry = _entry(health.character, applied, by=by, cause=cause[:300], reason=reason)
    entry.save()
    _store(health, applied.snapshot)
    return entry


def record_all(healths: Iterable[Health], event: Event, *, by: Member, cause: str) -> None:
    """`record` for many at once: an event that needs no dice, on health that was read under the lock."""
    entries, characters = [], []
    for read in healths:
        health = _settled(by.campaign, read.character) if read.unwritten else read
        applied = history.apply(health.rules, health.snapshot, Record(event, health.outside))
        entries.append(_entry(health.character, applied, by=by, cause=cause))
        characters.append(_filled(health, applied.snapshot))
    LedgerEntry.objects.bulk_create(entries)
    Character.objects.bulk_update(characters, STORED, batch_size=200)


def note(campaign: Campaign, character: Character, *, by: Member | None, cause: str, reason: str = "") -> LedgerEntry:
    return record(campaign, character, {"do": history.NOTE}, by=by, cause=cause, reason=reason)


def close_the_past(campaign: Campaign, character: Character, *, by: Member, cause: str) -> None:
    """Call before changing what time does to a character, such as their species, so that the past stands."""
    if character.unwell:
        note(campaign, character, by=by, cause=cause)


def hold(
    campaign: Campaign, character: Character, key: str, *, cause: str, lapses_at: datetime | None
) -> LedgerEntry | None:
    """Pause healing by the clock, and return the entry; or move the time at which a pause ends by itself."""
    entry, health = None, _settled(campaign, character)
    if key not in health.snapshot.holds:
        entry = _write(health, {"do": history.HOLD, "key": key}, by=None, cause=cause)
    Hold.objects.update_or_create(character=character, key=key, defaults={"lapses_at": lapses_at})
    character.lapses = None
    return entry


def extend_holds(campaign: Campaign, key: str, lapses_at: datetime) -> None:
    """Move the end of a pause that several characters share, before it has lapsed."""
    # Every blow does this, and the ORM is slow to build an update across a join.
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE characters_hold SET lapses_at = %s WHERE key = %s"
            " AND (SELECT campaign_id FROM characters_character WHERE id = character_id) = %s",
            [connection.ops.adapt_datetimefield_value(lapses_at), key, campaign.pk],
        )


def release(campaign: Campaign, character: Character, key: str) -> None:
    health = _settled(campaign, character)
    if key in (holds := health.snapshot.holds):
        cause = _clock_cause(history.RELEASE, holds - {key})
        _write(health, {"do": history.RELEASE, "key": key}, by=None, cause=cause)
        Hold.objects.filter(character=character, key=key).delete()
        character.lapses = None


def strike(campaign: Campaign, character: Character, entries: Iterable[int], *, struck: bool = True) -> Replay:
    """Mark entries as never having happened, or take that back, and work the snapshot out again."""
    health = _settled(campaign, character)
    character.ledger.filter(pk__in=entries).update(struck=struck)
    replayed = replay(campaign, character)
    _store(health, replayed.snapshot)
    return replayed


def _settled(campaign: Campaign, character: Character) -> Health:
    """Health as of now, with what time has done written down."""
    # One action can hold two objects for one character, and writing through the older would lose a wound.
    [character.snapshot] = _stored_snapshot(character)
    health = health_of(campaign, character)
    if health.unwritten:
        LedgerEntry.objects.bulk_create(
            _entry(character, each, by=None, cause=_clock_cause(each.record.event["do"], each.snapshot.holds))
            for each in health.unwritten
        )
        character.holds.exclude(key__in=health.snapshot.holds).delete()
        character.lapses = None
        _store(health, health.unwritten[-1].snapshot)
    return health


@prepared
def _stored_snapshot(character: Character) -> QuerySet[Character, Any]:
    return Character.objects.filter(pk=character.pk).values_list("snapshot", flat=True)


def _clock_cause(event: str, holds_left: frozenset[str]) -> str:
    if event != history.RELEASE:
        return "Nightfall"
    return "One pause in healing ends, but another holds" if holds_left else "Healing resumes"


def _entry(character: Character, applied: Applied, **fields: Any) -> LedgerEntry:
    situation, outcome = applied.record.situation, applied.outcome
    return LedgerEntry(
        character=character,
        at=datetime.fromtimestamp(situation.now.real, UTC),
        event=dict(applied.record.event),
        situation=LedgerEntry.stored(situation),
        summary=outcome.summary,
        steps=[[step.text, step.rule] for step in outcome.steps],
        prompts=list(outcome.prompts),
        **fields,
    )


def _store(health: Health, snapshot: Snapshot) -> None:
    _filled(health, snapshot).save(update_fields=STORED)


def _filled(health: Health, snapshot: Snapshot) -> Character:
    character, rules = health.character, health.rules
    situation = snapshot.own(health.outside)
    condition = rules.condition(snapshot.state, situation)
    untreated = [injury.locked_until for injury in condition.injuries if not injury.treated]
    character.snapshot = history.dump(rules, snapshot)
    character.treatment_due_at = datetime.fromtimestamp(min(untreated), UTC) if untreated else None
    character.unwell = bool(
        condition.rough != "unhurt"
        or condition.cannot_act
        or condition.injuries
        or rules.minds_nightfall(snapshot.state, situation)
    )
    return character
