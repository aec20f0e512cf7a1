from contextlib import suppress
from typing import Annotated

from pydantic import Field

from campaigns.models import Member
from characters.access import controls, may_see_sheet
from combat.access.fights import find_attack
from combat.actions.fights import attacks, hazards, landing
from combat.actions.fights.strokes import HIGHEST_SCORE, LARGEST_BONUS, LONGEST_DESCRIPTION, Dice
from combat.models import Attack, Result
from nightledger.api import finding
from nightledger.api.gate import Resource
from nightledger.api.resources.scenes import CharacterIds
from nightledger.api.shapes import (
    Detail,
    Id,
    In,
    Keys,
    Out,
    RerollIn,
    StakesName,
    Steps,
    Who,
    detail_out,
    stakes_name,
    text,
    who,
)
from rules.explanation import Refused
from scenes.access import find_scene
from scenes.actions.log import detail_of

router = Resource("Attacks")

ShownAs = Annotated[str, text(LONGEST_DESCRIPTION), Field(description="All that others learn of it: “a knife”.")]


class AttackOut(Out):
    id: int
    scene_id: int
    attacker: Who | None = Field(description="None for a hazard.")
    target: Who
    at_mine: bool = Field(description="Whether I speak for its target.")
    shown_as: str
    summary: str = Field(description="The attacker's score, in words.")
    result: Result | None = Field(description="None until it is answered.")
    roll: Detail | None = Field(description="Only for those who may see the attacker's sheet.")
    defence_roll: Detail | None = Field(description="Only for those who may see the target's sheet, as is the wound.")
    wound: Detail | None


class PreviewOut(Out):
    summary: str
    steps: Steps
    leaves: str = Field(description="The status that it would bring them down to, or empty.")


class ThreatOut(Out):
    seen: str = Field(description="Send it with the answer, which is refused if the attack or the stakes have changed.")
    stakes: StakesName | None
    preview: PreviewOut = Field(description="What it does if it lands as it stands.")
    can_contest: bool
    can_roll: bool = Field(description="If not, a defence must be typed in.")
    can_strike_back: bool
    can_reroll: bool
    could_last: bool = Field(description="The stakes hold back lasting harm, which the player may accept.")


class AttackInFull(AttackOut):
    threat: ThreatOut | None = Field(description="While it waits, for those who may answer it.")


class Attacks(Out):
    attacks: list[AttackOut]


class DiceIn(In):
    typed: int | None = Field(None, ge=0, le=HIGHEST_SCORE, description="A result from elsewhere. Else the site rolls.")
    bonus: int = Field(0, ge=-LARGEST_BONUS, le=LARGEST_BONUS)
    boosts: Keys = []

    @property
    def dice(self) -> Dice:
        return Dice(self.typed, self.bonus, frozenset(self.boosts))


class AttackIn(DiceIn):
    attacker_id: Id
    target_id: Id
    weapon_id: Id = Field(description="From `attacks_with` on the attacker's sheet.")
    shown_as: ShownAs = ""


class HazardIn(In):
    hazard_id: Id = Field(description="From the campaign's weapons.")
    target_ids: CharacterIds
    amount: int = Field(ge=1, le=HIGHEST_SCORE)
    shown_as: ShownAs = ""
    at_once: bool = Field(False, description="A storyteller resolves it, without waiting for each player.")


def attack_out(member: Member, attack: Attack) -> AttackOut:
    attacker, knows_target = attack.attacker, may_see_sheet(member, attack.target)
    return AttackOut(
        id=attack.pk,
        scene_id=attack.scene_id,
        attacker=who(member, attacker) if attacker else None,
        target=who(member, attack.target),
        at_mine=controls(member, attack.target),
        shown_as=attack.means["shown_as"],
        summary=attack.summary,
        result=Result(attack.result) if attack.result else None,
        roll=detail_out(attack.roll) if attacker and may_see_sheet(member, attacker) else None,
        defence_roll=detail_out(attack.defence_roll) if knows_target else None,
        wound=detail_out(detail_of(member.campaign, attack.wound)) if knows_target and attack.wound else None,
    )


def in_full(member: Member, attack: Attack) -> AttackInFull:
    return AttackInFull(**dict(attack_out(member, attack)), threat=_threat(member, attack))


@router.writes("/scenes/{scene_id}/attacks")
def make_attack(member: Member, scene_id: Id, body: AttackIn) -> AttackInFull:
    """Attack

    It does nothing until the target's player, or a storyteller, answers it.
    """
    attack = attacks.make_attack(
        member,
        scene=find_scene(member, scene_id),
        attacker=finding.character(member, body.attacker_id, "attacker_id"),
        target=finding.character(member, body.target_id, "target_id"),
        weapon=finding.weapon(member, body.weapon_id),
        shown_as=body.shown_as,
        dice=body.dice,
    )
    return in_full(member, attack)


@router.writes("/scenes/{scene_id}/hazards")
def apply_hazard(member: Member, scene_id: Id, body: HazardIn) -> Attacks:
    """Apply a hazard, as a storyteller or a narrator

    It reaches NPCs at once. Players answer it as they do an attack.
    """
    made = hazards.apply_hazard(
        member,
        scene=find_scene(member, scene_id),
        hazard=finding.weapon(member, body.hazard_id, "hazard_id"),
        targets=finding.characters(member, body.target_ids, "target_ids"),
        amount=body.amount,
        shown_as=body.shown_as,
        at_once=body.at_once,
    )
    return Attacks(attacks=[attack_out(member, each) for each in made])


@router.reads("/attacks/{attack_id}")
def get_attack(member: Member, attack_id: Id) -> AttackInFull:
    """An attack, and what it would do if it is mine to answer"""
    return in_full(member, find_attack(member, attack_id))


@router.writes("/attacks/{attack_id}/reroll")
def reroll_attack(member: Member, attack_id: Id, body: RerollIn) -> AttackInFull:
    """Spend Willpower on my attack, before it is answered"""
    attack = find_attack(member, attack_id)
    attacks.reroll_attack(member, attack=attack, positions=body.dice)
    return in_full(member, attack)


@router.writes("/attacks/{attack_id}/withdraw")
def withdraw_attack(member: Member, attack_id: Id) -> AttackInFull:
    """Withdraw it"""
    attack = find_attack(member, attack_id)
    attacks.withdraw_attack(member, attack=attack)
    return in_full(member, attack)


def _threat(member: Member, attack: Attack) -> ThreatOut | None:
    with suppress(Refused):
        threat = landing.threat_to(member, attack)
        facts = {name: getattr(threat, name) for name in ThreatOut.model_fields}
        return ThreatOut.model_validate(facts | {"stakes": stakes_name(threat.stakes)})
    return None
