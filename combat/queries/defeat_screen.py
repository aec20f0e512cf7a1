"""One person's view of a defeat: where it stands, and what they can do about it."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from campaigns.models import Member
from characters.access import controls, may_see_sheet
from characters.queries.health import Health, health_of
from combat.access import defeats as access
from combat.models import Death, Defeat, Ending, Offer, OfferState, Turn
from combat.queries import deaths, defeats
from combat.queries.options import Card, Catalogue, imposable
from rules.death import CONSENT, Check, judge
from scenes.queries.presence import present_seats

HEADLINES = {
    Turn.VICTOR: "{victor} decides what becomes of {loser}",
    Turn.CALLED: "{victor} has called for a storyteller",
    Turn.LOSER: "{loser} must choose",
    Turn.COUNTER: "{loser} has countered, and {victor} must answer",
    Turn.APPROVAL: "The compromise waits for a storyteller's approval",
    Turn.STALLED: "A storyteller must pick an injury or spare {loser}",
    Turn.DEATH: "A storyteller must rule on the fate of {loser}",
}
ENDINGS = {
    Ending.SPARED: "{loser} was spared",
    Ending.COMPROMISE: "{loser} lives, at a price",
    Ending.DEATH: "{loser} is dead",
    Ending.VOID: "This defeat is void: its blow was undone",
}


@dataclass(frozen=True)
class Glance:
    """What a card in a scene or on a sheet says. It costs no query."""

    member: Member
    defeat: Defeat

    @property
    def turn(self) -> Turn:
        return defeats.turn_now(self.defeat)

    @property
    def victor_name(self) -> str:
        victor = self.defeat.victor
        return "" if victor is None else victor.name if self.member.runs_scenes else victor.public_name

    @property
    def headline(self) -> str:
        if self.defeat.claimant:
            return f"{self.defeat.claimant.public_name} claims to have beaten {self.defeat.loser}"
        if self.turn == Turn.VICTOR and not self.defeat.victor:
            return f"{self.defeat.loser} is down, with no victor on record"
        return HEADLINES[self.turn].format(loser=self.defeat.loser, victor=self.victor_name or "a storyteller")

    @property
    def deadline(self) -> datetime | None:
        return self.defeat.answer_by if self.turn in (Turn.LOSER, Turn.COUNTER) else self.defeat.lapses_at

    @property
    def is_loser(self) -> bool:
        return controls(self.member, self.defeat.loser)

    @property
    def is_victor(self) -> bool:
        return access.speaks_for_victor(self.member, self.defeat)

    @property
    def waits_on_me(self) -> bool:
        if self.turn == Turn.LOSER or self.defeat.claimant_id:
            return self.is_loser
        return self.is_victor if self.turn in (Turn.VICTOR, Turn.COUNTER) else self.member.is_storyteller


@dataclass(frozen=True)
class Screen(Glance):
    @cached_property
    def health(self) -> Health:
        return health_of(self.member.campaign, self.defeat.loser)

    @cached_property
    def sheet(self) -> Health | None:
        """The loser's health, for someone who may know it."""
        return self.health if may_see_sheet(self.member, self.defeat.loser) else None

    @cached_property
    def ending(self) -> str:
        lapsed = not self.defeat.ending and defeats.spared_by_time(self.defeat, self.health)
        return Ending.SPARED if lapsed else self.defeat.ending

    @cached_property
    def death(self) -> Death | None:
        found = Death.objects.filter(defeat=self.defeat).select_related("approver", "reviewed_by")
        return found.first() if self.ending in (Ending.DEATH, Ending.VOID) else None

    @property
    def headline(self) -> str:
        if self.death and self.death.reversed_at:
            return f"The death of {self.defeat.loser} was reversed"
        return ENDINGS[Ending(self.ending)].format(loser=self.defeat.loser) if self.ending else super().headline

    @cached_property
    def offers(self) -> list[Offer]:
        return defeats.offers_of(self.defeat)

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(self.member.campaign)

    @cached_property
    def table(self) -> list[tuple[Offer, list[Card]]]:
        """Every offer, the newest first."""
        return [(offer, self.catalogue.cards(offer, self.sheet)) for offer in reversed(self.offers)]

    @property
    def has_countered(self) -> bool:
        return any(offer.counter for offer in self.offers)

    @property
    def is_owner(self) -> bool:
        return access.owner_id(self.defeat.loser) == self.member.pk

    @property
    def is_expendable(self) -> bool:
        return access.owner_id(self.defeat.loser) is None

    @property
    def needs_consent(self) -> bool:
        return self.member.campaign.death_policy == CONSENT and not self.is_expendable

    @cached_property
    def may_rule(self) -> bool:
        return access.may_rule(self.member, self.defeat)

    @property
    def may_offer(self) -> bool:
        pending = any(offer.state in (OfferState.OPEN, OfferState.PICKED) for offer in self.offers)
        return not pending and (self.is_victor or self.may_rule)

    @property
    def may_answer_counter(self) -> bool:
        return access.may_answer_counter(self.member, self.defeat)

    @property
    def may_answer_claim(self) -> bool:
        return access.may_answer_claim(self.member, self.defeat)

    @property
    def may_impose(self) -> bool:
        return self.may_rule and bool(imposable(self.catalogue, self.defeat, self.offers, self.health))

    @property
    def may_end_in_death(self) -> bool:
        return defeats.may_end_in_death(self.defeat)

    @cached_property
    def against_coup_de_grace(self) -> str:
        return deaths.against_coup_de_grace(self.defeat, self.health)

    @cached_property
    def storytellers_present(self) -> list[Member]:
        seats = present_seats(self.member.campaign, self.defeat.scene) if self.defeat.scene else []
        return [seat.storyteller for seat in seats]

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        if not (self.member.is_storyteller and defeats.has_cause_for_death(self.defeat)):
            return ()
        return judge(deaths.case_for(self.member, self.defeat, self.offers, self.health))

    @property
    def may_approve_death(self) -> bool:
        return bool(self.checks) and all(check.met for check in self.checks)

    @property
    def may_hear_appeal(self) -> bool:
        return self.death is not None and self.death.under_appeal and deaths.may_hear_appeal(self.member, self.death)
