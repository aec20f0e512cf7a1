from datetime import datetime
from typing import Any

from django.http import HttpRequest
from pydantic import Field

from campaigns.models import Member
from characters.queries.health import read_holds
from combat.access.defeats import find_defeat, visible_defeats
from combat.actions.defeats import victory
from combat.actions.fights import endings
from combat.models import Death, Defeat, Ending, Grounds, Offer, OfferState, Turn
from combat.queries.defeat_screen import Screen
from combat.queries.options import Card, imposable
from nightledger.api import finding
from nightledger.api.gate import Resource
from nightledger.api.resources.campaigns import InjuryOut
from nightledger.api.shapes import Id, In, Listing, Out, StakesName, Who, stakes_name, who
from pages.paging import paged
from scenes.access import find_scene, may_see_scene

PAGE = 20

router = Resource("Defeats")


class DefeatOut(Out):
    id: int
    loser: Who
    victor: Who | None
    stakes: StakesName | None
    opened_at: datetime
    ending: Ending | None = Field(description="None while it is open.")
    turn: Turn | None = Field(description="What an open defeat waits for.")
    waits_on_me: bool
    deadline: datetime | None


class OptionOut(Out):
    number: int
    injuries: list[InjuryOut]
    derangement: str
    terms: str
    barred: str = Field(description="Why the loser cannot pick it, or empty.")


class OfferOut(Out):
    id: int
    by: str
    counter: bool
    state: OfferState
    options: list[OptionOut]
    picked: int | None
    reason: str = Field(description="Why it was sent back.")


class CheckOut(Out):
    text: str
    met: bool


class DeathOut(Out):
    at: datetime
    grounds: Grounds
    approver: str
    epitaph: str
    appeal: str | None = Field(description="Only for the player and the storytellers.")
    review: str
    reversed_at: datetime | None


class DefeatInFull(DefeatOut):
    headline: str
    scene_id: int | None
    cause: str
    extreme_circumstance: str
    claimant: Who | None
    surrendered: bool
    coup_de_grace: bool
    death_accepted: bool
    death_barred: bool
    may_end_in_death: bool | None = Field(description="Only for those who may see the loser's sheet.")
    storytellers_present: list[str]
    offers: list[OfferOut] = Field(description="The newest first.")
    imposable: list[str] = Field(description="The injuries that I may pick for the loser, as a storyteller.")
    checks: list[CheckOut] = Field(description="What a death needs, for a storyteller who is to rule on one.")
    death: DeathOut | None


class SurrenderIn(In):
    character_id: Id
    victor_id: Id | None = None


class ClaimIn(In):
    claimant_id: Id


class ClaimAnswerIn(In):
    confirmed: bool


def in_full(member: Member, defeat: Defeat) -> DefeatInFull:
    screen = Screen(member, defeat)
    is_open = not screen.ending
    may_rule = is_open and screen.may_rule
    return DefeatInFull(
        **dict(_defeat_out(screen)),
        headline=screen.headline,
        scene_id=defeat.scene_id if defeat.scene and may_see_scene(member, defeat.scene) else None,
        cause=defeat.cause,
        extreme_circumstance=defeat.extreme_circumstance,
        claimant=who(member, defeat.claimant) if defeat.claimant else None,
        surrendered=defeat.surrendered,
        coup_de_grace=defeat.coup_de_grace,
        death_accepted=bool(defeat.death_accepted_by_id),
        death_barred=defeat.death_barred,
        may_end_in_death=(is_open and screen.may_end_in_death) if screen.sheet else None,
        storytellers_present=[each.name for each in screen.storytellers_present] if is_open else [],
        offers=[_offer(offer, cards) for offer, cards in screen.table],
        imposable=imposable(screen.catalogue, defeat, screen.offers, screen.health) if may_rule else [],
        checks=[CheckOut.model_validate(check) for check in screen.checks] if is_open else [],
        death=_death(screen, screen.death) if screen.death else None,
    )


def after(act: Any, member: Member, defeat_id: int, **arguments: Any) -> DefeatInFull:
    defeat = find_defeat(member, defeat_id)
    act(member, defeat=defeat, **arguments)
    return in_full(member, defeat)


@router.reads("/defeats")
def list_defeats(
    member: Member, request: HttpRequest, ended: bool = False, scene_id: Id | None = None
) -> Listing[DefeatOut]:
    """The open defeats that I can see, or the ended ones, the newest first"""
    defeats = visible_defeats(member).select_related("loser", "victor")
    defeats = defeats.exclude(ending="") if ended else defeats.filter(ending="")
    if scene := finding.scene_if_any(member, scene_id):
        defeats = defeats.filter(scene=scene)
    page = paged(request, defeats, size=PAGE)
    read_holds([defeat.loser for defeat in page])
    return Listing[DefeatOut].of(page, (_defeat_out(Screen(member, defeat)) for defeat in page))


@router.reads("/defeats/{defeat_id}")
def get_defeat(member: Member, defeat_id: Id) -> DefeatInFull:
    """A defeat: where it stands, who must act, and every offer"""
    return in_full(member, find_defeat(member, defeat_id))


@router.writes("/scenes/{scene_id}/surrender")
def surrender(member: Member, scene_id: Id, body: SurrenderIn) -> DefeatInFull:
    """Surrender, which opens a defeat and cannot be taken back"""
    scene, character = find_scene(member, scene_id), finding.character(member, body.character_id)
    victor = finding.character(member, body.victor_id, "victor_id") if body.victor_id else None
    return in_full(member, endings.surrender(member, scene=scene, character=character, victor=victor))


@router.writes("/defeats/{defeat_id}/spare")
def spare(member: Member, defeat_id: Id) -> DefeatInFull:
    """Spare the loser, as the victor or a storyteller"""
    return after(victory.spare, member, defeat_id)


@router.writes("/defeats/{defeat_id}/claim")
def claim_victory(member: Member, defeat_id: Id, body: ClaimIn) -> DefeatInFull:
    """Claim a defeat that has no victor on record"""
    defeat = find_defeat(member, defeat_id)
    victory.claim_victory(member, defeat=defeat, claimant=finding.character(member, body.claimant_id, "claimant_id"))
    return in_full(member, defeat)


@router.writes("/defeats/{defeat_id}/claim/answer")
def answer_claim(member: Member, defeat_id: Id, body: ClaimAnswerIn) -> DefeatInFull:
    """Confirm or deny that claim, as the loser or a storyteller"""
    return after(victory.answer_claim, member, defeat_id, confirmed=body.confirmed)


def _defeat_out(screen: Screen) -> DefeatOut:
    member, defeat, ending = screen.member, screen.defeat, screen.ending
    return DefeatOut(
        id=defeat.pk,
        loser=who(member, defeat.loser),
        victor=who(member, defeat.victor) if defeat.victor else None,
        stakes=stakes_name(defeat.stakes),
        opened_at=defeat.opened_at,
        ending=Ending(ending) if ending else None,
        turn=None if ending else screen.turn,
        waits_on_me=not ending and screen.waits_on_me,
        deadline=None if ending else screen.deadline,
    )


def _offer(offer: Offer, cards: list[Card]) -> OfferOut:
    return OfferOut.model_validate(vars(offer) | {"by": offer.by.name, "options": [_option(card) for card in cards]})


def _option(card: Card) -> OptionOut:
    injuries = [InjuryOut(key=each.key, name=name, effects=list(each.effects)) for name, each in card.injuries]
    return OptionOut.model_validate(vars(card) | {"injuries": injuries})


def _death(screen: Screen, death: Death) -> DeathOut:
    appeal = death.appeal if screen.is_owner or screen.member.is_storyteller else None
    return DeathOut.model_validate(vars(death) | {"approver": death.approver.name, "appeal": appeal})
