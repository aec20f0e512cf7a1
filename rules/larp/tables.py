"""Levels by Stamina, armour, the sheet and the starting weapons."""

from dataclasses import dataclass, replace
from functools import partial

from rules.schema import Flag, Input, Species, Trait
from rules.traits import ATTRIBUTES, INJURIES_NEED_APPROVAL, MERITS, SKILLS, STORYTELLER_ONLY, stocked, table
from rules.wording import menu

COLUMNS = ("bashing", "lethal")
# By Stamina, from 0 to 5.
LEVELS = {"bashing": (1, 2, 3, 4, 5, 6), "lethal": (1, 2, 2, 3, 3, 4)}
KILLS_A_NORMAL_HUMAN = 2


@dataclass(frozen=True, slots=True)
class Armour:
    key: str
    name: str
    columns: tuple[str, ...] = ()  # it adds one level to each


# The sheet's `armour` is a position in this table.
ARMOURS = (
    Armour("none", "None"),
    Armour("light", "Light", ("bashing",)),
    Armour("moderate", "Moderate", ("lethal",)),
    Armour("heavy", "Heavy", COLUMNS),
)
SOURCES = {
    "weapon": "A weapon or a fist",
    "forces": "The Sphere of Forces",
    "sphere": "Any other Sphere",
    "paradox": "Paradox",
    "extreme": "Heavy ordnance or a disaster",
}
IGNORES_ARMOUR = ("sphere", "paradox")
STATUSES = {"active": "Up", "unconscious": "Unconscious", "incapacitated": "Incapacitated"}

SPECIES = table(
    Species("mortal", "Mortal", "Numina"),
    Species("mage", "Mage", "Spheres", ("quintessence", "paradox")),
    Species("sorcerer", "Sorcerer", "Paths"),
    Species("other", "Other"),
)
TRAITS = (
    ATTRIBUTES
    | SKILLS
    | table(
        replace(ATTRIBUTES["stamina"], lowest=0),
        Trait(
            "armour", "Armour", "rating", "armour", highest=3, choices=tuple(enumerate(each.name for each in ARMOURS))
        ),
        Trait("bonus_bashing", "Bashing levels from magic", "rating", highest=10),
        Trait("bonus_lethal", "Lethal levels from magic", "rating", highest=10),
    )
)
FLAGS = MERITS | table(Flag("normal_human", "Normal human", "Faces death after two lethal levels.", npc_only=True))
HOUSE_RULES = table(INJURIES_NEED_APPROVAL)

TYPE = Input("type", "Column", "bashing", menu(COLUMNS))
SOURCE = Input("source", "Dealt by", "weapon", tuple(SOURCES.items()))
INPUTS = (TYPE, SOURCE, replace(STORYTELLER_ONLY, help="Only such magic may do more than one level at a time."))

weapon = partial(stocked, inputs=INPUTS)
ruled = partial(weapon, hazard=True, storyteller_only=True)

WEAPONS = (
    weapon("Fists and feet", innate=True),
    weapon("Club"),
    weapon("Blade", type="lethal"),
    weapon("Gun", type="lethal"),
    weapon("Forces, bashing", source="forces"),
    weapon("Forces, lethal", type="lethal", source="forces"),
    weapon("Other Sphere, bashing", source="sphere"),
    weapon("Other Sphere, lethal", type="lethal", source="sphere"),
    weapon("Paradox, bashing", hazard=True, source="paradox"),
    weapon("Paradox, lethal", hazard=True, type="lethal", source="paradox"),
    ruled("Great working of Forces", type="lethal", source="forces"),
    ruled("Great working of another Sphere", type="lethal", source="sphere"),
    ruled("Paradox backlash", type="lethal", source="paradox"),
    ruled("Heavy ordnance", type="lethal", source="extreme"),
    ruled("Explosion or long fall", type="lethal", source="extreme"),
)
