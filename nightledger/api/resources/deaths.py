from typing import Annotated, Any

from django.shortcuts import get_object_or_404

from campaigns.models import Member
from characters.access import find_character
from combat.access.defeats import find_defeat, visible_deaths
from combat.actions.defeats import death, review, victory
from combat.models import Death
from nightledger.api import finding
from nightledger.api.gate import Resource
from nightledger.api.resources.defeats import DefeatInFull, after, in_full
from nightledger.api.shapes import Id, In, ReasonIn, text_of

router = Resource("Deaths")


class CircumstanceIn(ReasonIn):
    scene_id: Id | None = None


class EpitaphIn(In):
    epitaph: Annotated[str, text_of(Death, "epitaph")]


@router.writes("/defeats/{defeat_id}/call")
def call_storyteller(member: Member, defeat_id: Id) -> DefeatInFull:
    """Call a storyteller for a coup de grâce, as the victor"""
    return after(victory.call_storyteller, member, defeat_id)


@router.writes("/defeats/{defeat_id}/coup-de-grace")
def declare_coup_de_grace(member: Member, defeat_id: Id) -> DefeatInFull:
    """Declare a coup de grâce, with a storyteller present"""
    return after(victory.declare_coup_de_grace, member, defeat_id)


@router.writes("/characters/{character_id}/accept-death")
def accept_death(member: Member, character_id: Id) -> DefeatInFull:
    """Accept my character's death, or ask for it

    A storyteller must still approve it. Until then it can be taken back.
    """
    return in_full(member, death.accept_death(member, character=find_character(member, character_id)))


@router.writes("/defeats/{defeat_id}/death/take-back")
def take_back_acceptance(member: Member, defeat_id: Id) -> DefeatInFull:
    """No longer accept it"""
    return after(death.take_back_acceptance, member, defeat_id)


@router.writes("/characters/{character_id}/extreme-circumstance")
def declare_extreme_circumstance(member: Member, character_id: Id, body: CircumstanceIn) -> DefeatInFull:
    """Declare that a character faces death, as a storyteller"""
    character, scene = find_character(member, character_id), finding.scene_if_any(member, body.scene_id)
    defeat = death.declare_extreme_circumstance(member, character=character, scene=scene, reason=body.reason)
    return in_full(member, defeat)


@router.writes("/defeats/{defeat_id}/seat")
def attend_defeat(member: Member, defeat_id: Id) -> DefeatInFull:
    """Take the storyteller's seat in its scene, opening one if it has none"""
    return after(death.attend, member, defeat_id)


@router.writes("/defeats/{defeat_id}/death/approve")
def approve_death(member: Member, defeat_id: Id) -> DefeatInFull:
    """Approve the death, as a storyteller who is present

    It is refused unless every one of the defeat's `checks` is met.
    """
    return after(death.approve_death, member, defeat_id)


@router.writes("/defeats/{defeat_id}/death/npc")
def kill_npc(member: Member, defeat_id: Id, body: ReasonIn) -> DefeatInFull:
    """Take the seat and rule an NPC dead, in one step"""
    return after(death.kill_npc, member, defeat_id, reason=body.reason)


@router.writes("/defeats/{defeat_id}/death/refuse")
def refuse_death(member: Member, defeat_id: Id, body: ReasonIn) -> DefeatInFull:
    """Refuse the death, as a storyteller"""
    return after(death.refuse_death, member, defeat_id, reason=body.reason)


@router.writes("/defeats/{defeat_id}/death/epitaph")
def write_epitaph(member: Member, defeat_id: Id, body: EpitaphIn) -> DefeatInFull:
    """Write the epitaph"""
    return _after_death(review.write_epitaph, member, defeat_id, body)


@router.writes("/defeats/{defeat_id}/death/appeal")
def appeal_death(member: Member, defeat_id: Id, body: ReasonIn) -> DefeatInFull:
    """Appeal against my character's death"""
    return _after_death(review.appeal_death, member, defeat_id, body)


@router.writes("/defeats/{defeat_id}/death/uphold")
def uphold_death(member: Member, defeat_id: Id, body: ReasonIn) -> DefeatInFull:
    """Uphold a death under appeal, as a storyteller"""
    return _after_death(review.uphold_death, member, defeat_id, body)


@router.writes("/defeats/{defeat_id}/death/reverse")
def reverse_death(member: Member, defeat_id: Id, body: ReasonIn) -> DefeatInFull:
    """Reverse a death, as a storyteller"""
    return _after_death(review.reverse_death, member, defeat_id, body)


def _after_death(act: Any, member: Member, defeat_id: int, body: In) -> DefeatInFull:
    defeat = find_defeat(member, defeat_id)
    act(member, death=get_object_or_404(visible_deaths(member), defeat=defeat), **dict(body))
    return in_full(member, defeat)
