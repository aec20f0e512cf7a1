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
from nightledger.overview.pending import pending

# Each with the kinds of open business that can give it an item.
MOST_URGENT_FIRST: dict[Callable[[Desk], Iterable[Item]], set[str]] = {
    calls.items: {"calls", "defeats"},
    deaths.items: {"defeats"},
    compromises.items: {"defeats"},
    appeals.items: {"appeals"},
    reports.items: {"reports"},
    stalled.items: {"defeats"},
    attacks.items: {"overdue attacks"},
    treatments.items: {"treatments"},
    applications.items: {"applications"},
    spends.items: {"spends"},
}


def queue(storytellers: Sequence[Member], most: int) -> tuple[list[Item], bool]:
    """The `most` oldest items of each kind, and whether any were left out."""
    if not storytellers:
        return [], False
    desk = Desk({member.campaign_id: member for member in storytellers}, most + 1)
    business = pending(desk.campaign_ids)
    fetched = (items(desk) for items, kinds in MOST_URGENT_FIRST.items() if kinds & business)
    piles = [sorted(pile, key=lambda item: item.since) for pile in fetched]
    return [item for pile in piles for item in pile[:most]], any(len(pile) > most for pile in piles)
