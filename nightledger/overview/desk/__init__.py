"""The storyteller's desk: one queue across their campaigns, with a module for each kind of item."""

from collections.abc import Callable, Iterable, Sequence

from campaigns.models import Member
from nightledger.overview.desk import (
    appeals,
    applications,
    attacks,
    calls,
    compromises,
    deaths,
    reports,
    spends,
    stalled,
    treatments,
)
from nightledger.overview.desk.papers import Desk, Item

MOST_URGENT_FIRST: tuple[Callable[[Desk], Iterable[Item]], ...] = (
    calls.items,
    deaths.items,
    compromises.items,
    appeals.items,
    reports.items,
    stalled.items,
    attacks.items,
    treatments.items,
    applications.items,
    spends.items,
)


def queue(storytellers: Sequence[Member], most: int) -> tuple[list[Item], bool]:
    """The `most` oldest items of each kind, and whether any were left out."""
    desk = Desk({member.campaign_id: member for member in storytellers}, most + 1)
    piles = [sorted(items(desk), key=lambda item: item.since) for items in MOST_URGENT_FIRST] if storytellers else []
    return [item for pile in piles for item in pile[:most]], any(len(pile) > most for pile in piles)
