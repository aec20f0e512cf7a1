"""What may be attacked with, and what a blow would do."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaigns.models import Member, Weapon
from characters.models import Character
from characters.queries.health import Health
from combat.models import Attack, Means
from combat.queries.stakes import lesser
from pages.prepared import prepared
from rules import schema
from rules.explanation import Refused, Step
from rules.interface import RuleSet
from rules.schema import Event, Input
from rules.traits import ATTACK_INPUTS, STORYTELLER_ONLY
from scenes.models import Scene, Stakes

NOT_OF_THE_HARM = {each.key for each in (*ATTACK_INPUTS, STORYTELLER_ONLY)}


def unanswered(now: datetime | None = None) -> QuerySet[Attack]:
    running = Q(fight=None) | Q(fight__lapses_at__gt=now or timezone.now())
    return Attack.objects.filter(running, result="", target__died_at=None, scene__closed_at=None)


def weapons_for(member: Member, character: Character) -> list[Weapon]:
    """A player's character uses what it carries. An NPC may have picked up anything, its own weapons first."""
    weapons = (
        each
        for each in _armoury(character.campaign_id, character.pk)
        if each.carried or each.innate or character.is_npc
    )
    return sorted(_allowed(member, weapons), key=lambda each: not each.carried)


def hazards_for(member: Member) -> list[Weapon]:
    return _allowed(member, member.campaign.weapons.filter(hazard=True))


def _allowed(member: Member, weapons: Iterable[Any]) -> list[Any]:
    rules = member.campaign.rules
    return [each for each in weapons if member.is_storyteller or not rules.storyteller_only(each.for_rules)]


@prepared
def _armoury(campaign_id: int, character_id: int) -> QuerySet[Any]:
    """Each says whether it is `carried`."""
    carried = Exists(Character.weapons.through.objects.filter(weapon=OuterRef("pk"), character=character_id))
    return Weapon.objects.filter(campaign=campaign_id, hazard=False).annotate(carried=carried)


@prepared
def awaiting_answer(scene: Scene) -> QuerySet[Attack]:
    return scene.attacks.filter(result="").order_by("id")


def means_of(member: Member, weapon: Weapon, shown_as: str = "") -> Means:
    """In an ST's hands, anything may do what the rules keep for STs, such as magic of several levels."""
    profile = weapon.profile | {STORYTELLER_ONLY.key: member.is_storyteller}
    return {"name": weapon.name, "profile": profile, "shown_as": " ".join(shown_as.split())}


def weapon_of(means: Means) -> schema.Weapon:
    """Under its public name, since the rules' explanation goes to the target."""
    return schema.Weapon(means["shown_as"], means["profile"])


def stakes_of(attack: Attack, targets_own: int | None) -> int | None:
    return lesser(targets_own, attack.stakes) if attack.attacker_id else targets_own


def may_last(stakes: int | None) -> bool:
    return stakes in (Stakes.INJURY, Stakes.KILL)


def gist(attack: Attack, targets_own: int | None) -> str:
    """What an answer is an answer to. If it has changed since the card was drawn, the player must look again."""
    return f"{attack.score}/{targets_own or 0}"


def blow_of(rules: RuleSet[object], attack: Attack, *, lasting: bool) -> Event:
    weapon = weapon_of(attack.means)
    if attack.attacker_id is None:
        return rules.exposure(weapon, attack.score, lasting=lasting)
    return rules.blow(weapon, attack.score, attack.defence or 0, two_sided=attack.two_sided, lasting=lasting)


@dataclass(frozen=True, slots=True)
class Preview:
    """Only for those who may see the target's sheet."""

    summary: str
    steps: tuple[Step, ...] = ()
    leaves: str = ""  # the status, if the blow would bring them down


def preview(health: Health, event: Event) -> Preview:
    try:
        outcome = health.preview(event)
    except Refused as refusal:
        return Preview("Nothing", (Step(refusal.message, refusal.rule),))
    before, after = health.condition, health.rules.condition(outcome.state, health.situation)
    leaves = after.status_name if after.down and not before.down else ""
    if after.faces_death and not before.faces_death:
        leaves = f"{after.status_name}, and facing death"
    return Preview(outcome.summary, outcome.steps, leaves)


def meets_site_dice(rules: RuleSet[object], attack: Attack) -> bool:
    return rules.uses_dice and (attack.roll is not None or rules.typed_meets_rolled)


def is_a_total(rules: RuleSet[object], attack: Attack) -> bool:
    """Where the site's dice and other tools' differ, the site's give a total and not successes."""
    return attack.roll is not None and not rules.typed_meets_rolled


def harm_inputs(rules: RuleSet[object]) -> list[Input]:
    """What about a weapon decides its harm, as against how it is rolled and by whom."""
    return [each for each in rules.weapon_inputs if each.key not in NOT_OF_THE_HARM]


def prompts_of(rules: RuleSet[object], attack: Attack) -> str:
    """What the target's player should now play out. Only for those who may see the sheet."""
    return " ".join(rules.prompts[key] for key in attack.wound.prompts) if attack.wound else ""
