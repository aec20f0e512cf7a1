"""What the options of an offer would mean for the loser."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from campaigns.models import Campaign
from characters.queries.health import Health
from combat.access.defeats import owner_id
from combat.models import Defeat, Offer, Turn
from combat.models.defeat import Option
from combat.queries.defeats import allows_injury, whose_turn
from rules.condition import InjuryPreview
from rules.injuries import INJURIES
from rules.schema import Event, Move
from rules.situation import Sheet, Situation


@dataclass(frozen=True)
class Catalogue:
    """The injuries that can be offered in a campaign: the rules' table, and its own."""

    campaign: Campaign

    @cached_property
    def own(self) -> dict[str, dict[str, Any]]:
        return {injury.key: injury.for_rules for injury in self.campaign.injuries.all()}

    def __contains__(self, key: str) -> bool:
        return key in INJURIES or key in self.own

    def all(self) -> list[str]:
        return [*INJURIES, *self.own]

    def event(self, key: str) -> Event:
        return {"do": "injure", "injury": key} | ({} if key in INJURIES else {"custom": self.own[key]})

    def widened(self, move: Move) -> Move:
        """The move that gives an injury, with the campaign's own to choose from too."""
        if move.key != "injure":
            return move
        (injury,) = move.inputs
        own = tuple((key, self.preview(key).neutral_name) for key in self.own)
        return replace(move, inputs=(replace(injury, choices=(*injury.choices, *own)),))

    def completed(self, event: Event) -> Event:
        return self.event(event["injury"]) if event["do"] == "injure" else event

    def preview(self, key: str, loser: Health | None = None) -> InjuryPreview:
        """With no `loser`, as it would be for anyone: that gives nothing of a sheet away."""
        rules = self.campaign.rules
        state = loser.state if loser else rules.fresh()
        situation = loser.situation if loser else Situation(Sheet(next(iter(rules.species))))
        return rules.injury_preview(state, key, situation, self.event(key).get("custom"))

    def card(self, number: int, option: Option, loser: Health | None = None) -> "Card":
        known = [key for key in option["injuries"] if key in self]
        previews = [self.preview(key, loser) for key in known]
        barred = next((preview.barred for preview in previews if preview.barred), "")
        if len(known) < len(option["injuries"]):
            barred = "The campaign no longer has this injury."
        names = [preview.name if loser else preview.neutral_name for preview in previews]
        return Card(number, list(zip(names, previews, strict=True)), option["derangement"], option["terms"], barred)

    def cards(self, offer: Offer, loser: Health | None = None) -> list["Card"]:
        return [self.card(number, option, loser) for number, option in enumerate(offer.options)]


@dataclass(frozen=True)
class Card:
    number: int
    injuries: list[tuple[str, InjuryPreview]]
    derangement: str
    terms: str
    barred: str  # why the loser cannot pick it

    def __str__(self) -> str:
        derangement = [f"a derangement ({self.derangement})"] * bool(self.derangement)
        terms = [f"terms ({self.terms})"] * bool(self.terms)
        return " and ".join([*(name.lower() for name, _ in self.injuries), *derangement, *terms])

    @property
    def from_the_table(self) -> list[str]:
        return sorted(preview.key for _, preview in self.injuries if preview.key in INJURIES)


def imposable(catalogue: Catalogue, defeat: Defeat, offers: list[Offer], loser: Health) -> list[str]:
    """The injuries that an ST may pick in the loser's place."""
    if owner_id(defeat.loser) is None:
        keys = catalogue.all()
    elif whose_turn(defeat, offers) == Turn.STALLED and allows_injury(defeat):
        offered = next(offer for offer in reversed(offers) if not offer.counter).options
        keys = list(dict.fromkeys(key for option in offered for key in option["injuries"] if key in catalogue))
    else:
        return []
    return [key for key in keys if not catalogue.preview(key, loser).barred]
