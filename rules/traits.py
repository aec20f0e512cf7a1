"""What every game's sheet shares: nine attributes, 27 skills, two merits, and what a roll of them depends on."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from rules.rolls import RollRequest
from rules.schema import Flag, HouseRule, Input, Trait, Weapon
from rules.wording import label, menu


class Keyed(Protocol):
    @property
    def key(self) -> str: ...


Row = TypeVar("Row", bound=Keyed)


def table(*rows: Row) -> dict[str, Row]:
    return {row.key: row for row in rows}


ATTRIBUTE_GROUPS = {
    "physical": "strength dexterity stamina",
    "social": "charisma manipulation composure",
    "mental": "intelligence wits resolve",
}
SKILL_GROUPS = {
    "physical": "athletics brawl craft drive firearms larceny melee stealth survival",
    "social": "animal_ken etiquette insight intimidation leadership performance persuasion streetwise subterfuge",
    "mental": "academics awareness finance investigation medicine occult politics science technology",
}
ATTRIBUTES = {
    key: Trait(key, label(key), "attribute", group, lowest=1, default=2)
    for group, keys in ATTRIBUTE_GROUPS.items()
    for key in keys.split()
}
SKILLS = {
    key: Trait(key, label(key).title(), "skill", group) for group, keys in SKILL_GROUPS.items() for key in keys.split()
}


def bonus(key: str, name: str, lowest: int, highest: int) -> Trait:
    choices = tuple((points, f"{points:+}" if points else "None") for points in range(lowest, highest + 1))
    return Trait(key, name, "rating", lowest=lowest, highest=highest, choices=choices)


MERITS = table(
    Flag("blind_fighting", "Blind Fighting", "An eye injury would be no hardship, so it cannot be picked."),
    Flag("ambidextrous", "Ambidextrous", "An arm injury would be no hardship, so it cannot be picked."),
)
INJURIES_NEED_APPROVAL = HouseRule(
    "injuries_need_approval",
    "Injuries need approval",
    "A compromise waits for a storyteller before its injuries begin.",
    default=True,
)

ROLL_TAGS = {
    "physical": "A physical effort",
    "social": "A social effort",
    "mental": "A mental effort",
    "contested": "Opposed by someone",
    "sight": "Needs sight",
    "hearing": "Needs hearing",
    "communication": "Needs communication",
    "voice": "Needs a voice",
    "manual": "Needs nimble hands",
    "movement": "Needs moving about",
    "throwing": "Throwing something",
}
IMPLIED_TAGS = {
    "dexterity": {"dexterity"},
    "athletics": {"athletics", "movement"},
    "craft": {"manual"},
    "larceny": {"manual"},
    "etiquette": {"communication"},
    "leadership": {"communication"},
    "persuasion": {"communication"},
    "subterfuge": {"communication"},
}

ATTACK_INPUTS = (
    Input("attribute", "Attack attribute", "strength", menu(ATTRIBUTES)),
    Input("skill", "Attack skill", "melee", menu(SKILLS)),
)
STORYTELLER_ONLY = Input("storyteller_only", "Only a storyteller may use it", False)
DODGE = RollRequest(("dexterity", "athletics"), tags=frozenset({"defence"}))


def stocked(
    name: str, inputs: Iterable[Input], *, hazard: bool = False, innate: bool = False, **profile: object
) -> Weapon:
    """A weapon of a starting list, with the usual value for each input that it leaves out."""
    return Weapon(name, {each.key: each.default for each in inputs} | profile, hazard, innate)


def attack_with(weapon: Weapon) -> RollRequest:
    traits = tuple(weapon.profile.get(each.key) or each.default for each in ATTACK_INPUTS)
    thrown = {"throwing"} if "athletics" in traits else set()
    return RollRequest(tuple(map(str, traits)), tags=frozenset({"attack", *thrown}))


def tags_of(request: RollRequest) -> frozenset[str]:
    """A roll is physical, social or mental by its attribute, or by its skill if it has none."""
    groups = {ATTRIBUTES[key].group for key in request.traits if key in ATTRIBUTES}
    groups = groups or {SKILLS[key].group for key in request.traits if key in SKILLS}
    implied = {tag for key in request.traits for tag in IMPLIED_TAGS.get(key, ())}
    if "throwing" in request.tags:
        implied.discard("movement")
    if request.difficulty is None:
        implied.add("contested")
    return request.tags | groups | implied
