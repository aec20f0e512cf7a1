"""Doors, cages and walls: what they are made of, and what a blow does to them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from math import ceil
from typing import Any, Literal

from rules.explanation import Refused, Step
from rules.schema import Event
from rules.situation import Sheet
from rules.wording import label
from rules.wording import successes as said

BASE_DIFFICULTY = 12
MAGICAL = 6
MAGICAL_OWNERS = frozenset({"mage", "demon"})
THRALL = "earthbound_thrall"
# Strength: the weakest damage that tells on it, and its materials.
STRENGTHS = {
    1: ("bashing", "sand glass plywood cardboard clay"),
    2: ("bashing", "hardboard brick wood tin wrought_iron aluminium cold_iron"),
    3: ("lethal", "concrete steel bulletproof_glass stone gold silver"),
    4: ("lethal", "titanium tungsten diamond composite_metal"),
    5: ("aggravated", "graphene carbon_fiber"),
    MAGICAL: ("aggravated", "primium syir"),
}
FORCE = {"bashing": 1, "lethal": 2, "aggravated": 3, "necrotized": 3}

Owner = Literal["none", "present", "absent", "permits"]


@dataclass(frozen=True, slots=True)
class Material:
    key: str
    name: str
    strength: int


MATERIALS = {
    key: Material(key, label(key), strength) for strength, (_, keys) in STRENGTHS.items() for key in keys.split()
}


@dataclass(frozen=True, slots=True)
class Thing:
    material: str
    size: Decimal | Fraction | int = 1  # metres; never a float, whose error would round health up
    building: bool = False
    owner: Owner = "none"
    damage: Fraction = Fraction(0)  # a share of the whole, since attackers can face different health

    @property
    def condition(self) -> Literal["intact", "broken", "destroyed"]:
        return "destroyed" if self.damage >= 1 else "broken" if self.damage * 2 >= 1 else "intact"


@dataclass(frozen=True, slots=True)
class Faced:
    """An object as one attacker finds it. A bane changes the numbers, so they give the species away."""

    health: int
    difficulty: int
    needs: str
    bane: bool


@dataclass(frozen=True, slots=True)
class Struck:
    thing: Thing
    summary: str  # the only part for those who may not see the attacker's sheet
    steps: tuple[Step, ...]
    touch: Event | None = None  # for the attacker's own ledger, if they struck their bane
    dealt: int = 0


@dataclass(frozen=True, slots=True)
class Objects:
    banes: Mapping[str, str]  # by species

    @property
    def materials(self) -> Mapping[str, Material]:
        return MATERIALS

    def may_own(self, material: str, sheet: Sheet) -> bool:
        return MATERIALS[material].strength < MAGICAL or sheet.species in MAGICAL_OWNERS or THRALL in sheet.flags

    def faced(self, thing: Thing, species: str = "") -> Faced:
        bane = self.banes.get(species) == thing.material
        strength = MAGICAL if bane else MATERIALS[thing.material].strength
        return Faced(ceil(max(thing.size, 1) * strength), BASE_DIFFICULTY + strength, STRENGTHS[strength][0], bane)

    def strike(self, thing: Thing, profile: Mapping[str, Any], successes: int, species: str) -> Struck:
        """`profile` is the weapon's, and `species` the attacker's."""
        if thing.condition == "destroyed":
            raise Refused("It is already destroyed.", rule="objects")
        faced = self.faced(thing, species)
        steps = [Step(f"{said(max(successes, 0))} against health {faced.health}", "objects")]
        touch = None
        if faced.bane:
            touch = {"do": "touch", "source": thing.material}
            steps.append(Step(f"The attacker's bane counts as strength {MAGICAL}, and has been touched", "objects"))
        too_weak = FORCE.get(solid_type(profile), 0) < FORCE[faced.needs]
        if too_weak:
            steps.append(Step(f"It takes at least {faced.needs} damage to mark it", "objects"))
        if too_weak or successes <= 0:
            return Struck(thing, "No damage", tuple(steps), touch)
        after = replace(thing, damage=min(thing.damage + Fraction(successes, faced.health), Fraction(1)))
        if after.condition == "destroyed":
            protect(thing)
        # Not the running total, whose denominator would give away an earlier attacker's bane.
        steps.append(Step(f"This blow takes {successes}/{faced.health} of it. At half it breaks", "objects"))
        summary = "Damaged" if after.condition == "intact" else label(after.condition)
        return Struck(after, summary, tuple(steps), touch, successes)

    def repair(self, thing: Thing) -> Thing:
        if thing.condition == "destroyed":
            raise Refused("What is destroyed cannot be repaired.", rule="objects")
        if not thing.damage:
            raise Refused("It needs no repair.", rule="objects")
        return replace(thing, damage=Fraction(0))


def solid_type(profile: Mapping[str, Any]) -> str:
    """The attack's type in the waking world: wyrded chimerical damage is lethal, or what its cantrip names."""
    kind = profile.get("type", "bashing")
    return (profile.get("cantrip") or "lethal") if kind == "chimerical" and profile.get("wyrded") else kind


def protect(thing: Thing) -> None:
    if thing.building:
        raise Refused("That blow would destroy it, and a building is never destroyed.", rule="objects")
    if thing.owner == "absent":
        message = "That blow would destroy it, which needs its owner to be here or to give permission."
        raise Refused(message, rule="objects", offers="ask_owner")
