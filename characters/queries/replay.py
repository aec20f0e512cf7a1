"""A ledger worked out again from its first entry."""

from collections.abc import Collection
from dataclasses import dataclass

from campaigns.models import Campaign
from characters.models import Character
from characters.queries.health import Nights
from rules import history
from rules.history import Snapshot

MOST_RESTATED = 20


@dataclass(frozen=True)
class Replay:
    snapshot: Snapshot
    restated: list[str]  # the latest entries that no longer come out as they were written


def replay(campaign: Campaign, character: Character, flipping: Collection[int] = ()) -> Replay:
    """`flipping` names entries to take as struck if they stand, and as standing if they are struck."""
    rules, nights = campaign.rules, Nights(campaign, character)
    snapshot, restated = history.load(rules, {}), []
    entries = character.ledger.order_by("id").only("character", "event", "situation", "struck", "cause", "summary")
    for entry in entries.iterator():
        entry.struck ^= entry.pk in flipping
        snapshot, summary = history.replay(rules, snapshot, entry.record, nights)
        if not entry.struck and summary != entry.summary:
            restated.append(f"{entry.cause}: “{entry.summary}” becomes “{summary}”")
    return Replay(snapshot, restated[-MOST_RESTATED:])
