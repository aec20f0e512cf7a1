"""Species, kinds of harm, Blood Potency, torpor terms, the sheet and experience."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.durations import DAY, MONTH, WEEK, YEAR
from rules.schema import HouseRule, Species, Trait
from rules.situation import Sheet
from rules.traits import ATTRIBUTES, INJURIES_NEED_APPROVAL, ROLL_TAGS, SKILLS, bonus, table

BASE_HEALTH = 3
MOST_HUNGER = 5
CALLED_SHOT = 2  # successes lost by a stake
STAKES_AT = 5  # damage, before halving
WAKING_DIFFICULTY = 2

KINDS = ("blunt", "sharp", "bullet", "stake", "fire", "supernatural", "sunlight")
STOPPED_BY_ARMOUR = ("sharp", "bullet")
BURNING = ("fire", "sunlight")

SUPERFICIAL, AGGRAVATED, HARMLESS = "superficial", "aggravated", "none"
TO_THE_LIVING = dict.fromkeys(KINDS, AGGRAVATED) | {"blunt": SUPERFICIAL, "sunlight": HARMLESS}
TO_THIN_BLOODS = TO_THE_LIVING | {"sunlight": SUPERFICIAL}
TO_VAMPIRES = dict.fromkeys(KINDS, SUPERFICIAL) | dict.fromkeys(("fire", "supernatural", "sunlight"), AGGRAVATED)


@dataclass(frozen=True, slots=True)
class Creature(Species):
    harm: Mapping[str, str] = field(default_factory=dict)  # by kind
    undead: bool = False  # halves superficial damage, hungers, mends, and falls into torpor
    stakeable: bool = False
    rest: int = 0  # times Stamina: the superficial damage healed at a new session


# fmt: off
SPECIES = table(
    Creature("mortal", "Mortal", "Edges", harm=TO_THE_LIVING, rest=1),
    Creature("ghoul", "Ghoul", "Disciplines", harm=TO_THE_LIVING, rest=2),
    Creature("vampire", "Vampire", "Disciplines", ("hunger",), heals_as_mortal=False, harm=TO_VAMPIRES, undead=True,
             stakeable=True),
    Creature("thin_blood", "Thin-blood", "Alchemy and Disciplines", ("hunger",), heals_as_mortal=False,
             harm=TO_THIN_BLOODS, undead=True),
)
# fmt: on
UNDEAD = frozenset(who.key for who in SPECIES.values() if who.undead)


def creature(sheet: Sheet) -> Creature:
    return SPECIES.get(sheet.species) or SPECIES["mortal"]


@dataclass(frozen=True, slots=True)
class Potency:
    mend: int
    bane_severity: int
    surge: int


# By Blood Potency, from 0 to 10.
POTENCIES = (
    Potency(mend=1, bane_severity=0, surge=1),
    Potency(mend=1, bane_severity=2, surge=2),
    Potency(mend=2, bane_severity=2, surge=2),
    Potency(mend=2, bane_severity=3, surge=3),
    Potency(mend=3, bane_severity=3, surge=3),
    Potency(mend=3, bane_severity=4, surge=4),
    Potency(mend=3, bane_severity=4, surge=4),
    Potency(mend=3, bane_severity=5, surge=5),
    Potency(mend=4, bane_severity=5, surge=5),
    Potency(mend=4, bane_severity=6, surge=6),
    Potency(mend=5, bane_severity=6, surge=6),
)


def potency(sheet: Sheet) -> Potency:
    return POTENCIES[min(sheet["blood_potency"], len(POTENCIES) - 1)]


# By Humanity.
TERMS = {
    10: ("1 day", DAY),
    9: ("3 days", 3 * DAY),
    8: ("1 week", WEEK),
    7: ("2 weeks", 2 * WEEK),
    6: ("1 month", MONTH),
    5: ("1 year", YEAR),
    4: ("10 years", 10 * YEAR),
    3: ("50 years", 50 * YEAR),
    2: ("100 years", 100 * YEAR),
    1: ("500 years", 500 * YEAR),
}


def term(sheet: Sheet) -> tuple[str, int]:
    return TERMS[min(max(sheet["humanity"], 1), 10)]


STATUSES = {
    "active": "Up",
    "sleeping": "In voluntary torpor",
    "torpor": "In torpor",
    "comatose": "Comatose",
    "incapacitated": "Incapacitated",
}
PROMPTS = {
    "frenzy": "The Beast takes over: play out the frenzy.",
    "hunger_frenzy": "You wake just enough to feed: test for hunger frenzy, then record the feeding.",
}
TAGS = ROLL_TAGS | {"weakened": "The storyteller says that wounds hinder it"}

ARMOURS = ((0, "None"), (2, "Heavy cloth or leather (2)"), (4, "Ballistic vest (4)"), (6, "Tactical armour (6)"))
TRAITS = (
    ATTRIBUTES
    | SKILLS
    | table(
        Trait("humanity", "Humanity", "rating", highest=10, default=7),
        Trait("blood_potency", "Blood Potency", "rating", highest=10, default=1, species=UNDEAD),
        # Below 0 too, since other tools let a track be any size.
        bonus("bonus_health", "Bonus Health", -5, 20),
        bonus("bonus_willpower", "Bonus Willpower", -9, 10),
        Trait("armour", "Armour", "rating", "armour", highest=6, choices=ARMOURS),
    )
)
HOUSE_RULES = table(
    HouseRule("everyone_halves", "Everyone halves", "Mortals and ghouls halve superficial damage too."),
    INJURIES_NEED_APPROVAL,
)

EXPERIENCE_PER_LEVEL = {"attribute": 5, "skill": 3, "power": 5, "blood_potency": 10}
EXPERIENCE_PER_DOT = {"specialty": 3, "merit": 3}
