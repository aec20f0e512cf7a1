"""What every kind of desk item shares. Each kind fetches for all of the campaigns at once."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from campaigns.models import Campaign, Member
from combat.access.defeats import has_stake
from combat.models import Defeat, Turn
from combat.queries.defeat_screen import Glance
from combat.queries.defeats import still_open, turn_now
from pages.prepared import prepared


@dataclass(frozen=True)
class Step:
    """A button of the app that owns the item."""

    label: str
    url: str
    asks: bool  # opens a dialog, rather than acting at once
    seen: str = ""


def tap(label: str, route: str, *ids: object, seen: str = "") -> Step:
    return Step(label, reverse(route, args=ids), asks=False, seen=seen)


def ask(label: str, route: str, *ids: object) -> Step:
    return Step(label, reverse(route, args=ids), asks=True)


@dataclass(frozen=True)
class Item:
    kind: str
    campaign: Campaign
    title: str
    url: str
    since: datetime
    facts: Sequence[str] = ()  # empty ones are skipped
    quote: str = ""
    steps: Sequence[Step] = ()  # the likeliest first
    urgent: bool = False


@dataclass(frozen=True)
class Desk:
    places: Mapping[int, Member]  # the storyteller's, by campaign id
    limit: int  # how many rows of a kind are worth fetching

    @property
    def campaign_ids(self) -> list[int]:
        return list(self.places)

    def campaign(self, campaign_id: int) -> Campaign:
        return self.places[campaign_id].campaign

    def defeats(self, turn: Turn) -> list[Defeat]:
        return self._defeats[turn][: self.limit]

    def defeat_item(
        self, kind: str, defeat: Defeat, facts: Sequence[str] = (), steps: Sequence[Step] = (), *, urgent: bool = False
    ) -> Item:
        member = self.places[defeat.campaign_id]
        stakes = f"Stakes: {defeat.get_stakes_display().lower()}" if defeat.stakes else "No stakes were agreed"
        victor = f"; the victor is {defeat.victor}" if defeat.victor else ""
        where = f"In {defeat.scene}. " if defeat.scene else ""
        stake = "You play one of these characters, so another storyteller rules if there is one."
        facts = [*facts, defeat.cause, f"{where}{stakes}{victor}.", stake * has_stake(member, defeat)]
        title, url = Glance(member, defeat).headline, defeat.get_absolute_url()
        return Item(kind, member.campaign, title, url, defeat.opened_at, facts, steps=steps, urgent=urgent)

    @cached_property
    def _defeats(self) -> defaultdict[Turn, list[Defeat]]:
        by_turn = defaultdict(list)
        for defeat in _open_defeats(self.campaign_ids, timezone.now()):
            by_turn[turn_now(defeat)].append(defeat)
        return by_turn


@prepared
def _open_defeats(campaign_ids: list[int], now: datetime) -> QuerySet[Defeat]:
    """Without those in which a player has the next step, and time to take it."""
    with_players = Q(turn=Turn.VICTOR) | Q(turn__in=[Turn.LOSER, Turn.COUNTER], answer_by__gt=now)
    waiting = still_open(Defeat.objects.filter(campaign__in=campaign_ids), now).exclude(with_players)
    return waiting.select_related("loser", "victor", "scene").order_by("id")
