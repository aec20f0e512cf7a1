"""A ledger's arithmetic: how entries add up to a character's state, the same whenever it is worked out."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from typing import Any, Protocol

from rules.explanation import Refused
from rules.interface import Outcome, RuleSet
from rules.schema import Event
from rules.situation import Moment, Situation

HOLD = "hold"  # stops healing by the clock, until a `release` with the same `key`
RELEASE = "release"
NOTE = "note"  # changes nothing, but settles the time so far under the sheet that was in force


@dataclass(frozen=True, slots=True)
class Snapshot:
    state: Any
    at: Moment
    holds: frozenset[str] = frozenset()
    held: int = 0  # seconds of the campaign's clock that have not counted for this character

    def own(self, situation: Situation) -> Situation:
        """The situation by the character's own clock, which a hold stops."""
        return replace(situation, now=replace(self.at, story=self.at.story - self.held))


@dataclass(frozen=True, slots=True)
class Record:
    event: Event
    situation: Situation
    struck: bool = False


@dataclass(frozen=True, slots=True)
class Applied:
    record: Record
    outcome: Outcome[Any]
    snapshot: Snapshot


class Nights(Protocol):
    def fell(self, night: int) -> Moment: ...

    def dice(self, night: int, sides: Sequence[int]) -> list[int]:
        """The same faces for the same night, however often it is asked."""


def dump(ruleset: RuleSet[Any], snapshot: Snapshot) -> dict[str, Any]:
    return {
        "state": ruleset.dump(snapshot.state),
        "at": asdict(snapshot.at),
        "holds": sorted(snapshot.holds),
        "held": snapshot.held,
    }


def load(ruleset: RuleSet[Any], stored: Mapping[str, Any]) -> Snapshot:
    if not stored:
        return Snapshot(ruleset.fresh(), Moment())
    return Snapshot(ruleset.load(stored["state"]), Moment(**stored["at"]), frozenset(stored["holds"]), stored["held"])


def carry(ruleset: RuleSet[Any], snapshot: Snapshot, situation: Situation) -> Snapshot:
    """Let time pass up to `situation.now`, nightfalls aside."""
    before, now = snapshot.at, situation.now
    # A server's clock can be set back; a character's never is.
    at = Moment(max(before.story, now.story), max(before.real, now.real), max(before.night, now.night))
    moved = Snapshot(
        snapshot.state, at, snapshot.holds, snapshot.held + (at.story - before.story) * bool(snapshot.holds)
    )
    return replace(moved, state=ruleset.advance(snapshot.state, moved.own(situation)))


def apply(ruleset: RuleSet[Any], snapshot: Snapshot, record: Record) -> Applied:
    snapshot = carry(ruleset, snapshot, record.situation)
    event = record.event
    if event["do"] == HOLD:
        snapshot = replace(snapshot, holds=snapshot.holds | {event["key"]})
    elif event["do"] == RELEASE:
        snapshot = replace(snapshot, holds=snapshot.holds - {event["key"]})
    elif event["do"] != NOTE:
        outcome = ruleset.apply(snapshot.state, event, snapshot.own(record.situation))
        return Applied(record, outcome, replace(snapshot, state=outcome.state))
    return Applied(record, Outcome(snapshot.state, event.get("text", "")), snapshot)


def nightfalls(
    ruleset: RuleSet[Any], snapshot: Snapshot, situation: Situation, nights: Nights, until: int
) -> Iterator[Applied]:
    """Settle each night that has fallen since the snapshot, for as long as nights make a difference."""
    for night in range(snapshot.at.night + 1, until + 1):
        if snapshot.holds or not ruleset.minds_nightfall(snapshot.state, snapshot.own(situation)):
            return
        then = replace(situation, now=nights.fell(night))
        sides = ruleset.dice_for(snapshot.state, {"do": "nightfall"}, snapshot.own(then))
        applied = apply(ruleset, snapshot, Record({"do": "nightfall", "dice": nights.dice(night, sides)}, then))
        snapshot = applied.snapshot
        yield applied


def replay(ruleset: RuleSet[Any], snapshot: Snapshot, record: Record, nights: Nights | None) -> tuple[Snapshot, str]:
    """The state after one more stored record, and the summary that it has now. A struck one only passes time."""
    if nights:
        # Without a struck record, a night that made no difference at the time may make one.
        until = record.situation.now.night - (record.event["do"] == "nightfall")
        for applied in nightfalls(ruleset, snapshot, record.situation, nights, until):
            snapshot = applied.snapshot
    if not record.struck:
        # A refused one answered something that has since been struck: there is no wound left to mend.
        with suppress(Refused):
            applied = apply(ruleset, snapshot, record)
            return applied.snapshot, applied.outcome.summary
    return carry(ruleset, snapshot, record.situation), "No effect"
