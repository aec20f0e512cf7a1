from typing import Annotated

from pydantic import Field

from campaigns.models import Member
from combat.access.fights import find_attack
from combat.actions.fights import answers
from combat.actions.fights.strokes import HIGHEST_SCORE
from nightledger.api import finding
from nightledger.api.gate import Resource
from nightledger.api.resources.attacks import AttackInFull, DiceIn, ShownAs, in_full
from nightledger.api.shapes import LONGEST_KEY, Id, In, Inputs, ReasonIn, RerollIn, text

router = Resource("Answers")

Seen = Annotated[str, text(LONGEST_KEY), Field(description="From the attack's `threat`.")]
LookFirst = Annotated[bool, Field(description="A roll that loses waits for a re-roll, or to be let land.")]
AcceptLasting = Annotated[bool, Field(description="The player accepts lasting harm that the stakes hold back.")]


class LetLandIn(In):
    seen: Seen = ""
    accept_lasting: AcceptLasting = False


class DefenceIn(DiceIn, LetLandIn):
    look_first: LookFirst = False


class StrikeBackIn(DiceIn):
    weapon_id: Id
    shown_as: ShownAs = ""
    seen: Seen = ""
    look_first: LookFirst = False


class DefenceRerollIn(RerollIn):
    seen: Seen = ""


class OverrideIn(ReasonIn):
    changes: Inputs = Field({}, description="From the rule set's `blow_inputs`.")
    amount: int | None = Field(None, ge=0, le=HIGHEST_SCORE, description="Exact damage, which nothing modifies.")


@router.writes("/attacks/{attack_id}/let-land")
def let_land(member: Member, attack_id: Id, body: LetLandIn) -> AttackInFull:
    """Take it undefended, or as the dice already lie"""
    return in_full(member, answers.let_land(member, attack=find_attack(member, attack_id), **dict(body)))


@router.writes("/attacks/{attack_id}/defend")
def defend(member: Member, attack_id: Id, body: DefenceIn) -> AttackInFull:
    """Defend"""
    options = body.model_dump(include={"seen", "accept_lasting", "look_first"})
    return in_full(member, answers.defend(member, attack=find_attack(member, attack_id), dice=body.dice, **options))


@router.writes("/attacks/{attack_id}/strike-back")
def strike_back(member: Member, attack_id: Id, body: StrikeBackIn) -> AttackInFull:
    """Meet it with an attack of my own, where the rules have two-sided contests"""
    attack, weapon = find_attack(member, attack_id), finding.weapon(member, body.weapon_id)
    options = body.model_dump(include={"shown_as", "seen", "look_first"})
    return in_full(member, answers.strike_back(member, attack=attack, weapon=weapon, dice=body.dice, **options))


@router.writes("/attacks/{attack_id}/reroll-defence")
def reroll_defence(member: Member, attack_id: Id, body: DefenceRerollIn) -> AttackInFull:
    """Spend Willpower on an answer that I chose to look at first"""
    attack = find_attack(member, attack_id)
    return in_full(member, answers.reroll_defence(member, attack=attack, positions=body.dice, seen=body.seen))


@router.writes("/attacks/{attack_id}/override")
def override_blow(member: Member, attack_id: Id, body: OverrideIn) -> AttackInFull:
    """Land it changed, or for an exact amount, as a storyteller"""
    return in_full(member, answers.override_blow(member, attack=find_attack(member, attack_id), **dict(body)))
