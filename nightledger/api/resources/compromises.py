from typing import Annotated

from pydantic import Field

from campaigns.models import Member
from combat.actions.defeats import compromise
from combat.actions.defeats.compromise import LONGEST_DERANGEMENT, LONGEST_TERMS
from nightledger.api.gate import Resource
from nightledger.api.resources.defeats import DefeatInFull, after
from nightledger.api.shapes import Id, In, Key, Keys, ReasonIn, text

router = Resource("Compromises")


class OptionIn(In):
    injuries: Keys = Field([], description="From the campaign's injuries. The loser takes them all.")
    terms: Annotated[str, text(LONGEST_TERMS)] = Field("", description="Exile, a debt, a service.")
    derangement: Annotated[str, text(LONGEST_DERANGEMENT)] = Field("", description="Only with disfigurement.")


class OfferIn(In):
    options: list[OptionIn] = Field(min_length=1, max_length=compromise.MOST_OPTIONS)


class PickIn(In):
    number: int = Field(ge=0, lt=compromise.MOST_OPTIONS)


class DeclineIn(In):
    knowing_it_may_kill: bool = Field(False, description="Needed where it may. Send it only once the player is warned.")


class CounterAnswerIn(In):
    accepted: bool


class ImposeIn(In):
    injury: Key


@router.writes("/defeats/{defeat_id}/offers")
def offer_compromise(member: Member, defeat_id: Id, body: OfferIn) -> DefeatInFull:
    """Offer options to pick from, as the victor or a storyteller"""
    return after(compromise.offer_compromise, member, defeat_id, **body.model_dump())


@router.writes("/defeats/{defeat_id}/offers/{offer_id}/pick")
def pick_option(member: Member, defeat_id: Id, offer_id: Id, body: PickIn) -> DefeatInFull:
    """Pick one, as the loser, which bars death and cannot be taken back"""
    return after(compromise.pick_option, member, defeat_id, offer_id=offer_id, number=body.number)


@router.writes("/defeats/{defeat_id}/offers/{offer_id}/decline")
def decline_offer(member: Member, defeat_id: Id, offer_id: Id, body: DeclineIn) -> DefeatInFull:
    """Decline them all, as the loser"""
    return after(compromise.decline_offer, member, defeat_id, offer_id=offer_id, **dict(body))


@router.writes("/defeats/{defeat_id}/counter")
def counter_offer(member: Member, defeat_id: Id, body: OptionIn) -> DefeatInFull:
    """Counter with an option of my own, once"""
    return after(compromise.counter_offer, member, defeat_id, option=body.model_dump())


@router.writes("/defeats/{defeat_id}/counter/answer")
def answer_counter(member: Member, defeat_id: Id, body: CounterAnswerIn) -> DefeatInFull:
    """Accept the counter or turn it down, as the victor"""
    return after(compromise.answer_counter, member, defeat_id, accepted=body.accepted)


@router.writes("/defeats/{defeat_id}/compromise/approve")
def approve_compromise(member: Member, defeat_id: Id) -> DefeatInFull:
    """Approve what was picked, as a storyteller"""
    return after(compromise.approve_compromise, member, defeat_id)


@router.writes("/defeats/{defeat_id}/compromise/send-back")
def send_back(member: Member, defeat_id: Id, body: ReasonIn) -> DefeatInFull:
    """Send it back, as a storyteller"""
    return after(compromise.send_back, member, defeat_id, reason=body.reason)


@router.writes("/defeats/{defeat_id}/compromise/impose")
def impose_injury(member: Member, defeat_id: Id, body: ImposeIn) -> DefeatInFull:
    """Pick for an NPC, or for a loser who declined or stayed silent, as a storyteller"""
    return after(compromise.impose_injury, member, defeat_id, injury=body.injury)
